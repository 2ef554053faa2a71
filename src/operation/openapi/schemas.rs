//! Reshapes derived schemas, so that they state our limits and stock generators can read them.

use schemars::transform::transform_subschemas;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::set;
use crate::operation::Operation;
use crate::primitives::text::MAX_TEXT;

/// The schema of the operation's arguments, with the limit that every text has.
pub fn input_schema(operation: &Operation, generator: &mut SchemaGenerator) -> Schema {
    let mut schema = (operation.input_schema)(generator);
    if !operation.takes_document {
        limit_text(&mut schema);
    }
    schema
}

fn limit_text(schema: &mut Schema) {
    let is_text = [json!("string"), json!(["string", "null"])]
        .iter()
        .any(|it| schema.get("type") == Some(it));
    let is_bounded = ["maxLength", "enum", "const", "format"]
        .iter()
        .any(|&it| schema.get(it).is_some());
    if is_text && !is_bounded {
        schema.insert("maxLength".to_owned(), MAX_TEXT.into());
    }
    transform_subschemas(&mut limit_text, schema);
}

/// The named types of both sides. One that is on both, such as a status, is the same on both.
pub fn named(requests: &mut SchemaGenerator, answers: &mut SchemaGenerator) -> Map<String, Value> {
    let mut schemas = answers.take_definitions(true);
    for (name, mut schema) in requests.take_definitions(true) {
        if let Ok(schema) = (&mut schema).try_into() {
            limit_text(schema);
        }
        let kept = schemas.entry(&name).or_insert_with(|| schema.clone());
        debug_assert_eq!(*kept, schema, "`{name}` needs two names");
    }
    schemas
}

/// Documented variants derive as a `oneOf` of constants, which generators do not take for an enum.
pub fn plain_enum(schema: &mut Schema) {
    let text = |schema: &Value, name| Some(schema.get(name)?.as_str()?.to_owned());
    let variant = |it| Some((text(it, "const")?, text(it, "description")?));
    let choices = schema.get("oneOf").and_then(Value::as_array);
    let Some(variants) = choices.and_then(|it| it.iter().map(variant).collect::<Option<Vec<_>>>())
    else {
        return;
    };
    let meanings = variants
        .iter()
        .map(|(word, about)| format!("`{word}`: {about}"));
    let about = text(schema.as_value(), "description")
        .into_iter()
        .chain(meanings);
    *schema = schemars::json_schema!({
        "description": about.collect::<Vec<_>>().join("\n\n"),
        "type": "string",
        "enum": variants.iter().map(|(word, _)| word).collect::<Vec<_>>(),
    });
}

/// A query has no null: an optional parameter is simply left out.
pub fn without_null(mut schema: Value) -> Value {
    if let Some(kind) = schema.pointer("/type/0").cloned() {
        set(&mut schema, "type", kind);
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(members) = schema.as_object_mut()
        && let Some(Value::Array(choices)) = members.shift_remove("anyOf")
        && let Some(Value::Object(only)) = choices.into_iter().next()
    {
        members.extend(only);
    }
    schema
}
