//! An operation, described as a tool.

use std::sync::Arc;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use crate::engine::requests::idempotency::{ARGUMENT, KeyUse};
use crate::operation::{Method, Operation, openapi};

pub fn describe(operation: &Operation) -> Tool {
    // Not every client follows a `$ref`.
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let mut input = openapi::input_schema(operation, &mut settings.clone().into_generator());
    add_key(operation, &mut input);
    let output = (operation.output_schema)(&mut settings.for_serialize().into_generator());

    let mut tool = Tool::new(operation.name, description(operation), portable(input));
    tool.output_schema = output.map(portable);
    tool.with_annotations(hints(operation))
}

fn description(operation: &Operation) -> String {
    let retrying = match operation.key {
        KeyUse::Required => {
            "If no answer arrives, call again with the same `idempotencyKey` and arguments: that \
             cannot move money twice, and a new key can."
        }
        KeyUse::Optional => {
            "Send an `idempotencyKey`, so that you can safely repeat the call if no answer arrives."
        }
        KeyUse::Refused | KeyUse::Ignored
            if operation.is_write() && operation.dialect.is_some() =>
        {
            "It takes no `idempotencyKey`, so a repeat runs again. If no answer arrives, look \
             before you repeat it."
        }
        KeyUse::Refused | KeyUse::Ignored => return operation.about.to_owned(),
    };
    format!("{} {retrying}", operation.about)
}

fn add_key(operation: &Operation, input: &mut Schema) {
    let members = input.ensure_object();
    let fields = members.entry("properties").or_insert_with(|| json!({}));
    if let (Some(dialect), Value::Object(fields)) = (operation.dialect, fields)
        && operation.takes_key()
    {
        let key = json_schema!({
            "description": "A new one, such as a UUID, for each action. The same one, with the \
                            same arguments, for every retry of that action.",
            "type": "string",
            "minLength": 1,
            "maxLength": dialect.keys.longest_key,
        });
        fields.insert(ARGUMENT.to_owned(), key.into());
    }
    if operation.requires_key()
        && let Value::Array(names) = members.entry("required").or_insert_with(|| json!([]))
    {
        names.push(ARGUMENT.into());
    }
}

/// Takes out formats such as `uint32`, which are Rust's and make validators complain.
fn portable(mut schema: Schema) -> Arc<JsonObject> {
    let mut drop_number_format = RecursiveTransform(|schema: &mut Schema| {
        let format = schema.get("format").and_then(Value::as_str);
        if format.is_some_and(|it| it.contains("int") || it == "double") {
            schema.remove("format");
        }
    });
    drop_number_format.transform(&mut schema);
    Arc::new(std::mem::take(schema.ensure_object()))
}

fn hints(operation: &Operation) -> ToolAnnotations {
    let only_adds = operation.status == 201 && operation.money.is_none();
    // A required key is among the arguments, so the same arguments are the same key.
    let is_idempotent =
        operation.requires_key() || matches!(operation.method, Method::Get | Method::Delete);
    ToolAnnotations::new()
        .read_only(!operation.is_write())
        .destructive(operation.is_write() && !only_adds)
        .idempotent(is_idempotent)
        .open_world(false)
}
