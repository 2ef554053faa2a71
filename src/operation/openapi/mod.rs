//! The OpenAPI document, made from the catalog.

mod schemas;

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

pub use self::schemas::input_schema;
use self::schemas::{named, plain_enum, without_null};
use super::catalog::EventFamily;
use super::{Catalog, Operation};
use crate::engine::faults;
use crate::engine::requests::answer::{ErrorShape, Problem};
use crate::engine::requests::journal;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::path;

pub fn yaml(document: &Value) -> Result<String> {
    serde_saphyr::to_string(document).map_err(Error::internal)
}

pub fn document(catalog: &Catalog) -> Value {
    let mut writer = Writer::new();
    let mut paths = Map::new();
    for operation in &catalog.operations {
        // A path has room for one dialect: the one that any token gets there.
        let first = catalog.routes(operation.path, None).next();
        if first.is_some_and(|it| it.dialect != operation.dialect) {
            continue;
        }
        let methods = paths.entry(operation.path).or_insert_with(|| json!({}));
        let method = operation.method.to_string().to_lowercase();
        set(methods, &method, writer.operation(operation));
    }
    let webhooks = writer.webhooks(catalog);
    let mut tags: Vec<_> = catalog
        .operations
        .iter()
        .map(|it| json!({"name": it.tag}))
        .collect();
    tags.dedup();
    json!({
        "openapi": "3.1.0",
        "info": {"title": "playmoney", "version": env!("CARGO_PKG_VERSION"), "description": catalog.introduction},
        "servers": [{"url": "/"}],
        "security": [{"token": []}],
        "tags": tags,
        "paths": paths,
        "webhooks": webhooks,
        "components": writer.components(catalog),
    })
}

/// Every code that the operation can answer with, faults aside.
fn error_codes(operation: &Operation) -> Vec<Code> {
    let mut codes = vec![Code::ValidationError, Code::Unauthorized, Code::Forbidden];
    codes.extend(operation.path.contains('{').then_some(Code::NotFound));
    if operation.is_write() {
        codes.extend([Code::PayloadTooLarge, Code::UnsupportedMediaType]);
    }
    codes.extend(operation.refusals);
    if let Some(dialect) = operation.dialect {
        codes.push(Code::RateLimited);
        if operation.takes_key() {
            codes.extend([Code::IdempotencyConflict, dialect.keys.mismatch]);
        }
        codes.extend(operation.unconfirmed().and(Some(Code::PaymentUnconfirmed)));
    }
    codes.sort_by_key(|&code| code as u8);
    codes.dedup();
    codes
}

struct Writer {
    /// A type can differ between the two: what may be left out of a request is always in an answer.
    requests: SchemaGenerator,
    answers: SchemaGenerator,
    responses: BTreeMap<String, Value>,
    examples: Map<String, Value>,
}

impl Writer {
    fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into())
            .with_transform(plain_enum);
        let mut writer = Self {
            requests: settings.clone().into_generator(),
            answers: settings.for_serialize().into_generator(),
            responses: BTreeMap::new(),
            examples: Map::new(),
        };
        for &code in <Code as strum::VariantArray>::VARIANTS {
            writer.example(code, &ErrorShape::OURS);
        }
        writer
    }

    /// A reference to the shared example of this error.
    fn example(&mut self, code: Code, shape: &ErrorShape) -> Value {
        let name = format!("{}{code}", shape.spec_prefix);
        let problem = Problem {
            code: code.to_string(),
            message: code.meaning().to_owned(),
            details: Vec::new(),
            members: Map::new(),
        };
        let example = json!({"value": (shape.write)((shape.status)(code), problem)});
        self.examples.insert(name.clone(), example);
        reference("examples", &name)
    }

    fn operation(&mut self, operation: &Operation) -> Value {
        let (summary, description) = operation
            .about
            .split_once(". ")
            .unwrap_or((operation.about, ""));
        let mut entry = json!({
            "operationId": operation.name,
            "tags": [operation.tag],
            "summary": summary.trim_end_matches('.'),
        });
        if !description.is_empty() {
            set(&mut entry, "description", json!(description));
        }
        if operation.is_deprecated {
            set(&mut entry, "deprecated", json!(true));
        }

        let mut input = input_schema(operation, &mut self.requests);
        let mut parameters = take_parameters(operation, &mut input);
        parameters.extend(header_parameters(operation));
        if !parameters.is_empty() {
            set(&mut entry, "parameters", parameters.into());
        }
        if let Some(body) = request_body(operation, &input) {
            set(&mut entry, "requestBody", body);
        }
        set(&mut entry, "responses", self.responses(operation));
        entry
    }

    fn responses(&mut self, operation: &Operation) -> Value {
        let mut headers = json!({"Request-Id": reference("headers", "Request-Id")});
        let wire = operation.wire();
        if operation.status == 201 {
            set(&mut headers, "Location", reference("headers", "Location"));
        }
        if operation.takes_key() {
            let replayed = reference("headers", "Idempotent-Replayed");
            set(&mut headers, wire.replayed_header, replayed);
        }
        if operation.is_deprecated {
            set(
                &mut headers,
                "Deprecation",
                reference("headers", "Deprecation"),
            );
        }
        let mut success = json!({"description": "Success.", "headers": headers});
        if let Some(schema) = (operation.output_schema)(&mut self.answers) {
            set(
                &mut success,
                "content",
                json!({"application/json": {"schema": schema}}),
            );
        }

        let mut responses = json!({operation.status.to_string(): success});
        let mut by_status = BTreeMap::<_, Vec<_>>::new();
        for code in error_codes(operation) {
            by_status
                .entry((wire.errors.status)(code).to_string())
                .or_default()
                .push(code);
        }
        let failures = by_status.entry("5XX".to_owned()).or_default();
        failures.extend(operation.unconfirmed().and(Some(Code::PaymentUnconfirmed)));
        failures.push(Code::InternalError);
        for (status, codes) in by_status {
            set(
                &mut responses,
                &status,
                self.error_response(&codes, &wire.errors),
            );
        }
        responses
    }

    /// A reference to the shared response that has these codes.
    fn error_response(&mut self, codes: &[Code], shape: &ErrorShape) -> Value {
        let names: Vec<_> = codes.iter().map(Code::to_string).collect();
        let name = format!("{}{}", shape.spec_prefix, names.join("-"));
        let lines: Vec<_> = codes.iter().map(|&code| (shape.meaning)(code)).collect();
        let examples: Map<_, _> = codes
            .iter()
            .map(|&code| (code.to_string(), self.example(code, shape)))
            .collect();
        let mut response = json!({
            "description": lines.join("\n\n"),
            "headers": {"Request-Id": reference("headers", "Request-Id")},
            "content": {"application/json": {
                "schema": (shape.schema)(&mut self.answers),
                "examples": examples,
            }},
        });
        if codes
            .iter()
            .any(|code| [Code::RateLimited, Code::IdempotencyConflict].contains(code))
            && let Some(headers) = response.get_mut("headers")
        {
            set(headers, "Retry-After", reference("headers", "Retry-After"));
        }
        self.responses.insert(name.clone(), response);
        reference("responses", &name)
    }

    fn webhooks(&mut self, catalog: &Catalog) -> Map<String, Value> {
        let describe = |family: &EventFamily| {
            let resource = family
                .types
                .first()
                .and_then(|kind| Some(kind.rsplit_once('.')?.0));
            let format = &family.dialect.webhooks;
            let schema = (format.schema)(&family.types, &(family.data_schema)(&mut self.answers));
            let headers = format.signed_headers.iter();
            let headers: Vec<_> = headers
                .map(|(name, _)| reference("parameters", name))
                .collect();
            let post = json!({
                "summary": family.types.join(", "),
                "security": [],
                "parameters": headers,
                "requestBody": {"required": true, "content": {"application/json": {"schema": schema}}},
                "responses": {
                    "2XX": {"description": "Received. Any other answer is retried."},
                    "410": {"description": "Disables the endpoint."},
                },
            });
            (
                format!("{}.*", resource.unwrap_or_default()),
                json!({"post": post}),
            )
        };
        catalog.events.iter().map(describe).collect()
    }

    fn components(mut self, catalog: &Catalog) -> Value {
        let mut schemas = named(&mut self.requests, &mut self.answers);
        schemas.insert(
            "Role".to_owned(),
            json!({"type": "string", "enum": ["test"]}),
        );
        schemas.sort_keys();
        let text = |about: &str| json!({"description": about, "schema": {"type": "string"}});
        let mut parameters = json!({
            faults::HEADER: header(faults::HEADER, false, "Faults this one request, as in `after_commit:drop` or `after_commit:error:502`.", &json!({"type": "string"})),
            (journal::ROLE_HEADER): header(journal::ROLE_HEADER, false, "Marks the test's own call, which rules do not fault and the audit passes over.", &reference("schemas", "Role")),
        });
        let formats = catalog.dialects.iter().map(|it| &it.webhooks);
        for (name, about) in formats.flat_map(|it| it.signed_headers) {
            set(
                &mut parameters,
                name,
                header(name, true, about, &json!({"type": "string"})),
            );
        }
        json!({
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Any text. Its first use opens a business."}},
            "parameters": parameters,
            "headers": {
                "Request-Id": text("This request's id in the journal."),
                "Location": text("Where the new resource can be read."),
                "Idempotent-Replayed": text("`true` if this is the stored answer to an earlier request."),
                "Deprecation": text("When the route was deprecated."),
                "Retry-After": text("Seconds to wait. A 409 has it only while the first request is still running."),
            },
            "responses": self.responses,
            "examples": self.examples,
            "schemas": schemas,
        })
    }
}

/// Moves the path's fields, and a read's other fields, out of the input.
fn take_parameters(operation: &Operation, input: &mut Schema) -> Vec<Value> {
    let is_in_path = |name: &str| path::parameters(operation.path).any(|it| it == name);
    let is_parameter = |name: &str| is_in_path(name) || !operation.is_write();
    let mut required = match input.remove("required") {
        Some(Value::Array(names)) => names,
        _ => Vec::new(),
    };
    let mut parameters = Vec::new();
    if let Some(Value::Object(fields)) = input.get_mut("properties") {
        for (name, schema) in fields.iter().filter(|(name, _)| is_parameter(name)) {
            let mut schema = without_null(schema.clone());
            let mut parameter = json!({
                "name": name,
                "in": if is_in_path(name) { "path" } else { "query" },
                "required": required.contains(&json!(name)),
            });
            if let Some(about) = schema
                .as_object_mut()
                .and_then(|it| it.shift_remove("description"))
            {
                set(&mut parameter, "description", about);
            }
            if is_bracketed(operation, &schema) {
                set(&mut parameter, "style", json!("deepObject"));
                set(&mut parameter, "explode", json!(true));
            }
            set(&mut parameter, "schema", schema);
            parameters.push(parameter);
        }
        fields.retain(|name, _| !is_parameter(name));
    }
    required.retain(|name| !name.as_str().is_some_and(is_parameter));
    if !required.is_empty() {
        input.insert("required".to_owned(), required.into());
    }
    parameters
}

fn header_parameters(operation: &Operation) -> Vec<Value> {
    let Some(dialect) = operation.dialect else {
        return Vec::new();
    };
    let policy = &dialect.keys;
    let schema = json!({"type": "string", "minLength": 1, "maxLength": policy.longest_key});
    let key = operation.takes_key().then(|| {
        header(
            dialect.wire.key_header,
            operation.requires_key(),
            policy.about_key,
            &schema,
        )
    });
    let sandbox = [faults::HEADER, journal::ROLE_HEADER].map(|name| reference("parameters", name));
    key.into_iter().chain(sandbox).collect()
}

fn request_body(operation: &Operation, input: &Schema) -> Option<Value> {
    let (is_required, schema) = if operation.takes_document {
        (true, json!({"type": "object"}))
    } else {
        let fields = input.get("properties")?.as_object()?;
        if fields.is_empty() {
            return None;
        }
        (input.get("required").is_some(), json!(input))
    };
    let mut content = json!({"schema": schema});
    let fields = input.get("properties").and_then(Value::as_object);
    let bracketed = fields
        .into_iter()
        .flatten()
        .filter(|(_, it)| is_bracketed(operation, it));
    let encoding: Map<_, _> = bracketed
        .map(|(name, _)| {
            (
                name.clone(),
                json!({"style": "deepObject", "explode": true}),
            )
        })
        .collect();
    if !encoding.is_empty() {
        set(&mut content, "encoding", encoding.into());
    }
    if let Some(Ok(example)) = operation.example.map(serde_json::from_str) {
        set(&mut content, "example", example);
    }
    Some(json!({"required": is_required, "content": {(operation.wire().media_type): content}}))
}

/// Whether a form writes this field's parts as `name[part]`.
fn is_bracketed(operation: &Operation, field: &Value) -> bool {
    let kind = field.get("type").and_then(Value::as_str);
    operation.wire().has_form_queries && matches!(kind, Some("object" | "array"))
}

fn header(name: &str, required: bool, about: &str, schema: &Value) -> Value {
    json!({"name": name, "in": "header", "required": required, "description": about, "schema": schema})
}

fn reference(section: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{section}/{name}")})
}

fn set(object: &mut Value, name: &str, value: Value) {
    object
        .as_object_mut()
        .map(|members| members.insert(name.to_owned(), value));
}
