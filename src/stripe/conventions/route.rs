//! Makes an operation from a route's table: it checks the parameters, runs, and expands the answer.

use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use schemars::SchemaGenerator;

use super::{expand, lists, params, schemas, search};
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::{Method, Untyped};
use crate::primitives::error::Code;
use crate::primitives::path;
use crate::stripe::prelude::*;

pub const DECLINES: &[Code] = &[Code::CardDeclined];

const EXPAND: Params = &[("expand", List(&Text))];

pub struct Route {
    /// Its name, its method and its path.
    address: (&'static str, Method, &'static str),
    params: Vec<Params>,
    is_list: bool,
}

/// What a handler returns.
#[derive(Default)]
pub struct Reply {
    pub body: Value,
    /// It is answered in place of the body, and the effects are kept all the same.
    decline: Option<Error>,
    location: Option<String>,
    moved_nothing: bool,
}

impl Reply {
    pub fn of_attempt(object: &Object, decline: Option<Error>) -> Self {
        let mut reply = Self::from(object.show());
        (reply.decline, reply.location) = (decline, object.is_new.then(|| object.location()));
        reply
    }

    /// The journal names a payment even if an earlier call created it.
    pub fn of_payment(object: &Object, decline: Option<Error>) -> Self {
        let mut reply = Self::of_attempt(object, decline);
        reply.moved_nothing = !is_among("succeeded requires_capture", object.string("status"));
        reply.location = Some(object.location());
        reply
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
            body,
            ..Self::default()
        }
    }
}

type Running<'a> = LocalBoxFuture<'a, Result<Reply>>;
type Handler = dyn for<'a> Fn(&'a mut Books, &'a Value) -> Running<'a> + Send + Sync;

pub fn get(name: &'static str, path: &'static str) -> Route {
    Route::new((name, Method::Get, path))
}

pub fn post(name: &'static str, path: &'static str) -> Route {
    Route::new((name, Method::Post, path))
}

pub fn delete(name: &'static str, path: &'static str) -> Route {
    Route::new((name, Method::Delete, path))
}

impl Route {
    fn new(address: (&'static str, Method, &'static str)) -> Self {
        Self {
            address,
            params: vec![EXPAND],
            is_list: false,
        }
    }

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
        self.changes(
            kind,
            async |_: &mut Books, _: &mut Object, _: &Value| Ok(()),
        )
    }

    /// Changes only fields that are echoed.
    pub fn updates(self, kind: &'static Kind) -> Operation {
        self.changes(
            kind,
            async |books: &mut Books, it: &mut Object, input: &Value| {
                it.apply(input, "")
                    .and_then(|()| it.save_as(books, "updated"))
            },
        )
    }

    /// Runs `change` on the object that the path names, and answers with that object.
    pub fn changes<F>(self, kind: &'static Kind, change: F) -> Operation
    where
        F: AsyncFn(&mut Books, &mut Object, &Value) -> Result<()> + Copy + Send + Sync + 'static,
    {
        self.runs(kind, async move |books: &mut Books, input: &Value| {
            let mut object = kind.named(books, input).await?;
            change(books, &mut object, input).await.map(|()| object)
        })
    }

    /// Each of its own parameters is a filter on the field of that name.
    pub fn lists(self, kind: &'static Kind) -> Operation {
        let (template, route) = (self.address.2, self.paged());
        route.runs(kind, async move |books: &mut Books, input: &Value| {
            CUSTOMER.given(books, input).await?;
            if template.contains("{charge}") {
                CHARGE.named(books, input).await?;
            }
            let segment = |it| path::parameter(it).map_or(it, |name| input.string(name));
            let url = template.split('/').map(segment).collect::<Vec<_>>();
            let page = lists::objects(books, kind, input, |it| Some(it.show()));
            Ok(page.await?.at(&url.join("/")))
        })
    }

    pub fn searches(mut self, kind: &'static Kind, fields: &'static str) -> Operation {
        (self.is_list, self.params) = (true, vec![search::PARAMS, EXPAND]);
        self.runs(kind, async move |books: &mut Books, input: &Value| {
            search::run(books, kind, fields, input).await
        })
    }

    /// `run` answers with this kind of object, or with something that is not stored.
    pub fn runs<R: Into<Reply>>(
        self,
        kind: impl Into<Option<&'static Kind>>,
        run: impl AsyncFn(&mut Books, &Value) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation {
        let handler: Box<Handler> = Box::new(move |books, input| {
            Box::pin(async move { run(books, input).await.map(Into::into) })
        });
        self.into_operation(kind.into(), handler)
    }

    fn into_operation(self, kind: Option<&'static Kind>, handler: Box<Handler>) -> Operation {
        let ((name, method, path), is_list) = (self.address, self.is_list);
        let (rows, shared) = (self.params.clone(), Arc::new((self, handler)));
        let in_path = move || path::parameters(path).map(|name| (name, &Text, true));
        let parts = Untyped {
            input: Box::new(move |_| schemas::of_params(in_path().chain(params::each(&rows)))),
            output: Box::new(move |generator: &mut SchemaGenerator| {
                let one = schemas::of_kind(kind, generator);
                Some(if is_list { schemas::of_list(&one) } else { one })
            }),
            run: Box::new(move |books, arguments| {
                let shared = shared.clone();
                Box::pin(async move { shared.0.answer(&shared.1, books, arguments).await })
            }),
        };
        let key = (method == Method::Post).then_some(KeyUse::Optional);
        Operation::untyped(name, method, path, parts).key(key.unwrap_or(KeyUse::Ignored))
    }

    async fn answer(&self, handler: &Handler, books: &mut Books, given: &Value) -> Result<Answer> {
        let ((_, method, path), mut given) = (self.address, given.clone());
        let take = |name: &str| Some((name.to_owned(), given.get_mut(name)?.take()));
        let in_path: Vec<_> = path::parameters(path).filter_map(take).collect();
        let checked = params::check(&self.params, &given, "")?;
        let input: Value = in_path.into_iter().chain(checked).collect();

        let mut reply = handler(books, &input)
            .await
            .map_err(|it| placed(path, it))?;
        expand::all(books, &mut reply.body, input.items("expand")).await?;
        let mut answer = match reply.decline {
            Some(decline) => errors::SHAPE.answer(decline),
            None => Answer::success(
                200,
                Some(serde_json::value::to_raw_value(&reply.body)?),
                None,
            ),
        };
        answer.location = reply.location.filter(|_| method == Method::Post);
        answer.moved_nothing = reply.moved_nothing;
        Ok(answer)
    }
}

/// An id that names nothing is a 404 in the path, and a 400 elsewhere.
fn placed(template: &str, mut error: Error) -> Error {
    if error.code_name() == "resource_missing"
        && let Some(detail) = error.details.first_mut()
        && let Some(name) = path::parameters(template).find(|it| *it == detail.field)
    {
        detail.field = String::from(match name {
            "payment_intent" | "setup_intent" => "intent",
            "payment_method" => name,
            _ => "id",
        });
        (error.code, error.status) = (Code::NotFound, 404);
    }
    error
}
