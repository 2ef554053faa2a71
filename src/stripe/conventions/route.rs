//! Makes an operation from a route's table: it checks the parameters, runs, and expands the answer.

use futures_util::future::LocalBoxFuture;
use schemars::SchemaGenerator;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use super::params::{self, Params, Shape};
use super::{errors, expand, lists, schemas, search};
use crate::engine::books::Books;
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::{Method, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::path;
use crate::stripe::objects::kinds::Kind;
use crate::stripe::objects::{Members, Object};

pub const DECLINES: &[Code] = &[Code::CardDeclined];

const EXPAND: Params = &[("expand", Shape::List(&Shape::Text))];

pub struct Route {
    name: &'static str,
    method: Method,
    path: &'static str,
    params: Vec<Params>,
    /// None for an answer that is no stored object.
    kind: Option<&'static Kind>,
    is_list: bool,
}

/// What a handler returns.
pub struct Reply {
    body: Result<Value>,
    location: Option<String>,
    moved_nothing: bool,
}

impl Reply {
    /// The end of an attempt on a card. A decline is answered as an error, and its effects are kept.
    pub fn of_attempt(object: &Object, decline: Option<Error>) -> Self {
        Self {
            body: decline.map_or_else(|| Ok(object.show()), Err),
            location: object.is_new().then(|| object.location()),
            moved_nothing: false,
        }
    }

    /// The same for a payment, which the journal names even if an earlier call created it.
    pub fn of_payment(object: &Object, decline: Option<Error>) -> Self {
        Self {
            location: Some(object.location()),
            moved_nothing: !matches!(
                object.text("status"),
                Some("succeeded" | "requires_capture")
            ),
            ..Self::of_attempt(object, decline)
        }
    }

    /// With a field that only this answer shows.
    pub fn adding(mut self, name: &str, value: impl Into<Value>) -> Self {
        if let Ok(Value::Object(members)) = &mut self.body {
            members.insert(name.to_owned(), value.into());
        }
        self
    }
}

impl From<Object> for Reply {
    fn from(object: Object) -> Self {
        Self::of_attempt(&object, None)
    }
}

impl From<Value> for Reply {
    fn from(body: Value) -> Self {
        Self {
            body: Ok(body),
            location: None,
            moved_nothing: false,
        }
    }
}

type Handler =
    dyn for<'a> Fn(&'a mut Books, &'a Value) -> LocalBoxFuture<'a, Result<Reply>> + Send + Sync;

pub fn get(name: &'static str, path: &'static str) -> Route {
    Route {
        name,
        method: Method::Get,
        path,
        params: vec![EXPAND],
        kind: None,
        is_list: false,
    }
}

pub fn post(name: &'static str, path: &'static str) -> Route {
    Route {
        method: Method::Post,
        ..get(name, path)
    }
}

pub fn delete(name: &'static str, path: &'static str) -> Route {
    Route {
        method: Method::Delete,
        ..get(name, path)
    }
}

impl Route {
    pub fn takes(mut self, params: &[Params]) -> Self {
        self.params.splice(..0, params.iter().copied());
        self
    }

    /// It answers with a page, and takes the parameters that choose one.
    pub fn paged(mut self) -> Self {
        self.is_list = true;
        self.params.push(lists::PAGING);
        self
    }

    /// Gets the object that the path names.
    pub fn reads(self, kind: &'static Kind) -> Operation {
        self.runs(kind, async move |books: &mut Books, input: &Value| {
            Object::named(books, kind, input).await
        })
    }

    /// Changes only fields that are echoed.
    pub fn updates(self, kind: &'static Kind) -> Operation {
        self.runs(kind, async move |books: &mut Books, input: &Value| {
            let mut object = Object::named(books, kind, input).await?;
            object.apply(input, "")?;
            object.save_as(books, "updated")?;
            Ok(object)
        })
    }

    /// Each of its own parameters is a filter on the field of that name.
    pub fn lists(self, kind: &'static Kind) -> Operation {
        let path = self.path;
        self.paged()
            .runs(kind, async move |books: &mut Books, input: &Value| {
                lists::of_objects(books, kind, input, &fill(path, input)).await
            })
    }

    pub fn searches(mut self, kind: &'static Kind, fields: &'static str) -> Operation {
        self.is_list = true;
        self.takes(&[search::PARAMS])
            .runs(kind, async move |books: &mut Books, input: &Value| {
                search::run(books, kind, fields, input).await
            })
    }

    /// `run` answers with this kind of object.
    pub fn runs<R: Into<Reply>>(
        self,
        kind: impl Into<Option<&'static Kind>>,
        run: impl AsyncFn(&mut Books, &Value) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation {
        let kind = kind.into();
        Self { kind, ..self }.into_operation(Box::new(move |books, input| {
            Box::pin(async move { run(books, input).await.map(Into::into) })
        }))
    }

    fn into_operation(self, handler: Box<Handler>) -> Operation {
        let Self {
            name,
            method,
            path,
            kind,
            is_list,
            ..
        } = self;
        let shared = std::sync::Arc::new((self, handler));
        let for_input = shared.clone();
        let input = move |_: &mut SchemaGenerator| for_input.0.input_schema();
        let output = move |generator: &mut SchemaGenerator| {
            let other = || schemas::schema(json!({"type": "object"}));
            let one = kind.map_or_else(other, |kind| schemas::of_kind(kind, generator));
            Some(if is_list { schemas::of_list(&one) } else { one })
        };
        let schemas = (Box::new(input) as _, Box::new(output) as _);
        let operation = Operation::untyped(
            name,
            method,
            path,
            schemas,
            Box::new(move |books, arguments| {
                let shared = shared.clone();
                Box::pin(async move { shared.0.answer(&shared.1, books, arguments).await })
            }),
        );
        match method {
            Method::Post => operation.key(KeyUse::Optional),
            _ => operation,
        }
    }

    fn input_schema(&self) -> schemars::Schema {
        let mut schema = schemas::schema(schemas::of_params(&self.params));
        for name in path::parameters(self.path) {
            let members = schema.ensure_object();
            if let Some(Value::Object(properties)) = members.get_mut("properties") {
                properties.shift_insert(0, name.to_owned(), json!({"type": "string"}));
            }
            if let Value::Array(required) = members.entry("required").or_insert(json!([])) {
                required.push(name.into());
            }
        }
        schema
    }

    async fn answer(
        &self,
        handler: &Handler,
        books: &mut Books,
        arguments: &Value,
    ) -> Result<Answer> {
        let mut given = arguments.as_object().cloned().unwrap_or_default();
        let in_path: Vec<_> = path::parameters(self.path)
            .filter_map(|it| given.shift_remove_entry(it))
            .collect();
        let mut input = params::check(&self.params, &given, "")?;
        input.extend(in_path);
        let input = Value::Object(input);

        let reply = handler(books, &input).await.map_err(|it| self.placed(it))?;
        let answer = match reply.body {
            Ok(mut body) => {
                expand::all(books, &mut body, input.items("expand")).await?;
                Answer::success(200, Some(to_raw_value(&body)?), None)
            }
            Err(decline) => errors::SHAPE.answer(decline),
        };
        Ok(Answer {
            location: reply.location.filter(|_| self.method == Method::Post),
            moved_nothing: reply.moved_nothing,
            ..answer
        })
    }

    /// An id that names nothing is a 404 in the path, and a 400 elsewhere.
    fn placed(&self, mut error: Error) -> Error {
        if error.code_name() == "resource_missing"
            && let Some(detail) = error.details.first_mut()
            && path::parameters(self.path).any(|it| it == detail.field)
        {
            let param = match detail.field.as_str() {
                "payment_intent" | "setup_intent" => "intent",
                "payment_method" => "payment_method",
                _ => "id",
            };
            param.clone_into(&mut detail.field);
            (error.code, error.status) = (Code::NotFound, 404);
        }
        error
    }
}

fn fill(template: &str, input: &Value) -> String {
    let segment = |it| {
        path::parameter(it)
            .and_then(|name| input.text(name))
            .unwrap_or(it)
    };
    template
        .split('/')
        .map(segment)
        .collect::<Vec<_>>()
        .join("/")
}
