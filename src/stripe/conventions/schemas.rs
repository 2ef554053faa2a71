//! The JSON Schemas of parameters and objects, made from their tables.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::params::{self, BOUNDS};
use crate::stripe::objects::kind::{Fields, Start, Type};
use crate::stripe::prelude::*;

/// A reference to a shared schema, or the schema itself for a reader that follows none.
fn shared(name: &str, schema: Schema, generator: &mut SchemaGenerator) -> Schema {
    if generator.settings().inline_subschemas {
        return schema;
    }
    let definitions = generator.definitions_mut();
    definitions.insert(name.to_owned(), schema.to_value());
    Schema::new_ref(format!("#{}/{name}", generator.settings().definitions_path))
}

/// It leaves out the parameters that do nothing here.
pub fn of_params<'a>(rows: impl Iterator<Item = (&'a str, &'a Shape, bool)>) -> Schema {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, shape, is_required) in rows {
        properties.extend(of_shape(shape).map(|it| (name.to_owned(), it)));
        required.extend(is_required.then_some(name));
    }
    match required[..] {
        [] => json_schema!({"type": "object", "properties": properties}),
        _ => json_schema!({"type": "object", "properties": properties, "required": required}),
    }
}

fn of_shape(shape: &Shape) -> Option<Value> {
    let hash = |rows| of_params(params::each(&[rows]).map(|it| it as (&str, &Shape, _))).to_value();
    Some(match shape {
        Text | Url | Email | CurrencyCode => json!({"type": "string"}),
        Int(i64::MIN) => json!({"type": "integer"}),
        Int(least) => json!({"type": "integer", "minimum": least}),
        Bool | BoolOr(_) => json!({"type": "boolean"}),
        Word(words) => json!({"type": "string", "enum": words.split(' ').collect::<Vec<_>>()}),
        Metadata => json!({"type": "object", "additionalProperties": {"type": "string"}}),
        Range => hash(BOUNDS),
        List(item) => json!({"type": "array", "items": of_shape(item)?}),
        Hash(rows) | Whole(rows) => hash(rows),
        Echoed => json!({"type": "object"}),
        Ignored | Lacking(_) => return None,
    })
}

/// Only its id and its kind are required, since a deleted object shows no more.
pub fn of_kind(kind: Option<&Kind>, generator: &mut SchemaGenerator) -> Schema {
    let Some(kind) = kind else {
        return json_schema!({"type": "object"});
    };
    let field = |(name, of_type, start): Fields| {
        let mut types = match of_type {
            Type::Text => vec!["string"],
            Type::Int => vec!["integer"],
            Type::Bool => vec!["boolean"],
            Type::Hash => vec!["object"],
            Type::List => vec!["array"],
            Type::Link => vec!["string", "object"],
        };
        types.extend(matches!(start, Start::Null | Start::WhenExpanded).then_some("null"));
        match of_type {
            Type::List => (name, json!({"type": types, "items": {}})),
            _ => (name, json!({"type": types})),
        }
    };
    let fields: Value = kind.each_field().map(field).collect();
    let schema =
        json_schema!({"type": "object", "properties": fields, "required": ["id", "object"]});
    let name = format!("Stripe{}", kind.title);
    shared(&name, schema, generator)
}

pub fn of_list(item: &Schema) -> Schema {
    json_schema!({"type": "object", "required": ["object", "data", "has_more", "url"], "properties": {
        "object": {"type": "string"}, "data": {"type": "array", "items": item},
        "has_more": {"type": "boolean"}, "url": {"type": "string"},
    }})
}

pub fn of_error(generator: &mut SchemaGenerator) -> Schema {
    let error = of_shape(&Hash(&[("type! message! code decline_code param", Text)]));
    let body =
        json_schema!({"type": "object", "required": ["error"], "properties": {"error": error}});
    shared("StripeError", body, generator)
}

pub fn of_event(types: &[String], object: &Schema) -> Value {
    json!({"type": "object", "required": ["id", "type", "created", "data"], "properties": {
        "id": {"type": "string"}, "type": {"type": "string", "enum": types}, "created": {"type": "integer"},
        "data": {"type": "object", "properties": {"object": object}},
    }})
}
