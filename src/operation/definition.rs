//! An operation: a few facts, and one function whose types are erased here, once.

use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::dialect::{Dialect, Wire};
use super::reply::Reply;
use super::{Catalog, input};
use crate::engine::books::Books;
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::{KeyUse, Unconfirmed};
use crate::engine::server::tenant::Tenant;
use crate::primitives::error::{Code, Error, Result};

const MAX_BODY: usize = 1 << 20;
pub const MAX_DOCUMENT: usize = 32 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Method {
    Get,
    Post,
    Put,
    Patch,
    Delete,
}

/// What a control gets if it needs more than one transaction, or the catalog.
#[derive(Clone)]
pub struct Context {
    pub tenant: Tenant,
    pub catalog: Arc<Catalog>,
    /// The dialect whose own token the caller sent.
    pub dialect_of_token: Option<&'static Dialect>,
    /// Where the caller reaches this server.
    pub url: String,
    /// Cancelled once the client has hung up. It ends a wait, and never a write.
    pub caller_left: CancellationToken,
}

/// What an operation that moves money declares. The audit, the drill and MCP all go by it.
#[derive(Debug, Clone, Copy)]
pub struct MoneyFields {
    /// What to call one such movement.
    pub noun: &'static str,
    /// The body's fields that say between whom, beside any id in the path.
    pub parties: &'static [&'static str],
    /// The field that says how much, in the body or else in the answer.
    pub amount: &'static str,
    /// The field or path parameter that names a resource whose status refuses a second such call.
    pub once_for: Option<&'static str>,
    /// Whether a call that names an amount moves only a part, so that `once_for` does not guard it.
    pub in_parts: bool,
    /// A field of the body that must be `true`, or the call only prepares a movement.
    pub only_if: Option<&'static str>,
    /// Whether it completes the movement that `once_for` names, as a capture does.
    pub completes: bool,
}

pub type SchemaFn<T> = Box<dyn Fn(&mut SchemaGenerator) -> T + Send + Sync>;

type Answering<'a> = LocalBoxFuture<'a, Result<Answer>>;
type AtomicFn = dyn for<'a> Fn(&'a mut Books, &'a Value) -> Answering<'a> + Send + Sync;
type StagedFn = dyn for<'a> Fn(&'a Context, &'a Value) -> Answering<'a> + Send + Sync;

pub struct Untyped {
    pub input: SchemaFn<Schema>,
    pub output: SchemaFn<Option<Schema>>,
    pub run: Box<AtomicFn>,
}

pub(super) enum Handler {
    Atomic(Box<AtomicFn>),
    Staged(Box<StagedFn>),
}

#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Operation {
    /// The `operationId` in the spec, and the name of the MCP tool.
    pub name: &'static str,
    pub method: Method,
    pub path: &'static str,
    /// Controls have none, and are never faulted, journaled or limited.
    pub dialect: Option<&'static Dialect>,
    pub tag: &'static str,
    /// The first sentence is the summary.
    pub about: &'static str,
    /// A body, as JSON.
    pub example: Option<&'static str>,
    pub key: KeyUse,
    pub money: Option<MoneyFields>,
    /// The errors that are its own, beyond those that any call can get.
    pub refusals: &'static [Code],
    pub status: u16,
    pub is_deprecated: bool,
    /// Whether it answers only after the first attempts at the webhooks that it caused.
    pub awaits_webhooks: bool,
    /// Whether its body is not JSON but one text, which it gets as the argument `document`.
    pub takes_document: bool,
    /// In bytes.
    pub(super) body_limit: usize,
    /// Whether only the admin token may call it. It then runs in a business opened for it.
    pub is_for_admin: bool,
    /// Of its path, query and body fields, side by side.
    pub input_schema: SchemaFn<Schema>,
    pub output_schema: SchemaFn<Option<Schema>>,
    pub(super) handler: Handler,
}

impl Operation {
    /// An operation that runs inside the pipeline's transaction.
    pub fn new<I, O>(
        name: &'static str,
        method: Method,
        path: &'static str,
        run: impl AsyncFn(&mut Books, I) -> Result<O> + Copy + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned + JsonSchema,
        O: Reply,
    {
        let handler = Handler::Atomic(Box::new(move |books, arguments| {
            Box::pin(async move { run(books, input::parse(arguments)?).await?.into_answer() })
        }));
        Self::with_handler::<I, O>(name, method, path, handler)
    }

    /// A control that opens its own transactions, so that it can wait between them.
    pub fn staged<I, O>(
        name: &'static str,
        method: Method,
        path: &'static str,
        run: impl AsyncFn(&Context, I) -> Result<O> + Copy + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned + JsonSchema,
        O: Reply,
    {
        let handler = Handler::Staged(Box::new(move |context, arguments| {
            Box::pin(async move { run(context, input::parse(arguments)?).await?.into_answer() })
        }));
        Self::with_handler::<I, O>(name, method, path, handler)
    }

    /// An operation that reads its own arguments, for an API whose routes are tables and not types.
    pub fn untyped(name: &'static str, method: Method, path: &'static str, parts: Untyped) -> Self {
        let handler = Handler::Atomic(parts.run);
        let mut operation = Self::with_handler::<Value, Value>(name, method, path, handler);
        (operation.input_schema, operation.output_schema) = (parts.input, parts.output);
        operation
    }

    fn with_handler<I: JsonSchema, O: Reply>(
        name: &'static str,
        method: Method,
        path: &'static str,
        handler: Handler,
    ) -> Self {
        Self {
            name,
            method,
            path,
            dialect: None,
            tag: "",
            about: "",
            example: None,
            key: KeyUse::Ignored,
            money: None,
            refusals: &[],
            status: O::STATUS,
            is_deprecated: false,
            awaits_webhooks: false,
            takes_document: false,
            body_limit: MAX_BODY,
            is_for_admin: false,
            input_schema: Box::new(I::json_schema as fn(&mut SchemaGenerator) -> _),
            output_schema: Box::new(O::schema as fn(&mut SchemaGenerator) -> _),
            handler,
        }
    }

    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub fn example(self, body: &'static str) -> Self {
        let example = Some(body);
        Self { example, ..self }
    }

    pub fn key(self, key: KeyUse) -> Self {
        Self { key, ..self }
    }

    pub fn moves_money(
        self,
        noun: &'static str,
        parties: &'static [&'static str],
        amount: &'static str,
    ) -> Self {
        let money = Some(MoneyFields {
            noun,
            parties,
            amount,
            once_for: None,
            in_parts: false,
            only_if: None,
            completes: false,
        });
        Self { money, ..self }
    }

    /// Goes after [`Self::moves_money`].
    pub fn once_for(mut self, field: &'static str) -> Self {
        if let Some(money) = &mut self.money {
            money.once_for = Some(field);
        }
        self
    }

    /// Goes after [`Self::moves_money`].
    pub fn in_parts(mut self) -> Self {
        if let Some(money) = &mut self.money {
            money.in_parts = true;
        }
        self
    }

    /// Goes after [`Self::moves_money`].
    pub fn only_if(mut self, field: &'static str) -> Self {
        if let Some(money) = &mut self.money {
            money.only_if = Some(field);
        }
        self
    }

    /// Goes after [`Self::moves_money`].
    pub fn completing(mut self) -> Self {
        if let Some(money) = &mut self.money {
            money.completes = true;
        }
        self
    }

    pub fn refuses(self, refusals: &'static [Code]) -> Self {
        Self { refusals, ..self }
    }

    pub fn deprecated(mut self) -> Self {
        self.is_deprecated = true;
        self
    }

    pub fn awaiting_webhooks(mut self) -> Self {
        self.awaits_webhooks = true;
        self
    }

    pub fn taking_a_document(mut self, bytes: usize) -> Self {
        (self.takes_document, self.body_limit) = (true, bytes);
        self
    }

    pub fn for_admin(mut self) -> Self {
        self.is_for_admin = true;
        self
    }

    pub fn is_write(&self) -> bool {
        self.method != Method::Get
    }

    pub fn takes_key(&self) -> bool {
        matches!(self.key, KeyUse::Required | KeyUse::Optional)
    }

    pub fn requires_key(&self) -> bool {
        self.key == KeyUse::Required
    }

    /// Set if a failure after its start makes its key `payment_unconfirmed` for good.
    pub fn unconfirmed(&self) -> Option<&'static Unconfirmed> {
        self.money.and(self.dialect?.keys.unconfirmed.as_ref())
    }

    /// Equal keys are one key only where this is equal too.
    pub fn key_scope(&self) -> Option<&'static str> {
        Some(self.dialect?.keys.scope_of(self.name))
    }

    pub fn wire(&self) -> &'static Wire {
        self.dialect.map_or(&Wire::OURS, |dialect| &dialect.wire)
    }

    /// The answer that tells its caller of this error.
    pub fn failure(&self, error: Error) -> Answer {
        self.wire().errors.answer(error)
    }

    /// `/v1/contacts` for `/v1/contacts/{contactId}/archive`, and `/cards` for `/cards/virtual`.
    pub fn collection(&self) -> &'static str {
        let prefixes = self.dialect.map_or(&[][..], |it| it.path_prefixes);
        let prefix = prefixes.iter().find(|it| self.path.starts_with(**it));
        let depth = prefix.map_or(0, |it| it.matches('/').count()) + 1;
        let end = self.path.match_indices('/').nth(depth);
        (end.and_then(|(end, _)| self.path.get(..end))).unwrap_or(self.path)
    }

    /// In bytes.
    pub fn body_limit(&self) -> usize {
        self.body_limit
    }

    /// Runs it in books that are already open.
    pub async fn run(&self, books: &mut Books, arguments: &Value) -> Result<Answer> {
        match &self.handler {
            Handler::Atomic(run) => run(books, arguments).await,
            Handler::Staged(_) => Err(Error::internal("this control needs its own transactions")),
        }
    }
}
