//! The JSON Schemas of parameters and objects, made from their tables.

use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::params::{self, Params, Shape};
use crate::stripe::objects::kinds::{Kind, Start, Type};

pub fn schema(value: Value) -> Schema {
    value.try_into().unwrap_or_default()
}

/// A reference to a shared schema, or the schema itself for a reader that follows none.
pub fn named(name: &str, value: Value, generator: &mut SchemaGenerator) -> Schema {
    if generator.settings().inline_subschemas {
        return schema(value);
    }
    generator.definitions_mut().insert(name.to_owned(), value);
    Schema::new_ref(format!("#{}/{name}", generator.settings().definitions_path))
}

fn object(properties: &Map<String, Value>, required: &[&str]) -> Value {
    if required.is_empty() {
        return json!({"type": "object", "properties": properties});
    }
    json!({"type": "object", "properties": properties, "required": required})
}

/// It leaves out the parameters that do nothing here.
pub fn of_params(groups: &[Params]) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, shape, is_required) in params::each(groups) {
        properties.extend(of_shape(shape).map(|it| (name.to_owned(), it)));
        required.extend(is_required.then_some(name));
    }
    object(&properties, &required)
}

fn of_shape(shape: &Shape) -> Option<Value> {
    Some(match shape {
        Shape::Text | Shape::Address => json!({"type": "string"}),
        Shape::Currency => json!({"type": "string", "examples": ["usd"]}),
        Shape::Int(i64::MIN) => json!({"type": "integer"}),
        Shape::Int(least) => json!({"type": "integer", "minimum": least}),
        Shape::Bool | Shape::BoolOr(_) => json!({"type": "boolean"}),
        Shape::Word(words) => {
            json!({"type": "string", "enum": words.split(' ').collect::<Vec<_>>()})
        }
        Shape::Metadata => json!({"type": "object", "additionalProperties": {"type": "string"}}),
        Shape::Range => of_params(&[params::BOUNDS]),
        Shape::List(item) => json!({"type": "array", "items": of_shape(item)?}),
        Shape::Hash(params) | Shape::Whole(params) => of_params(&[params]),
        Shape::Echoed => json!({"type": "object"}),
        Shape::Ignored | Shape::Missing(_) => return None,
    })
}

/// Only its id and its kind are required, since a deleted object shows no more.
pub fn of_kind(kind: &Kind, generator: &mut SchemaGenerator) -> Schema {
    let mut properties = Map::new();
    for (name, of_type, start) in kind.each_field() {
        let mut types = match of_type {
            Type::Text => vec!["string"],
            Type::Int => vec!["integer"],
            Type::Bool => vec!["boolean"],
            Type::Hash => vec!["object"],
            Type::List => vec!["array"],
            Type::Link => vec!["string", "object"],
        };
        types.extend(matches!(start, Start::Null | Start::WhenExpanded).then_some("null"));
        let types = types
            .first()
            .filter(|_| types.len() == 1)
            .map_or(json!(types), |it| json!(it));
        let field = match of_type {
            Type::List => json!({"type": types, "items": {}}),
            _ => json!({"type": types}),
        };
        properties.insert(name.to_owned(), field);
    }
    let name = format!("Stripe{}", kind.title.replace(' ', ""));
    named(&name, object(&properties, &["id", "object"]), generator)
}

pub fn of_list(item: &Schema) -> Schema {
    schema(json!({
        "type": "object",
        "required": ["object", "data", "has_more", "url"],
        "properties": {
            "object": {"type": "string"}, "data": {"type": "array", "items": item},
            "has_more": {"type": "boolean"}, "url": {"type": "string"},
        },
    }))
}
