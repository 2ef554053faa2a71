//! Someone who may see one business, for the length of one request.

use std::str::FromStr;
use std::sync::Arc;

use actix_web::HttpRequest;
use serde_json::{Map, Value};

use super::access::Visitor;
use super::collections::Collection;
use super::links::Links;
use crate::engine::business::BusinessId;
use crate::engine::requests::answer::Answer;
use crate::engine::server::tenant::Tenant;
use crate::http::request;
use crate::operation::{
    CheckedRequest, Credential, Operation, Pipeline, RawRequest, ResponseAction,
};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::path;

pub type Arguments = Map<String, Value>;

pub struct Viewer<'a> {
    pub http: &'a HttpRequest,
    pub pipeline: &'a Pipeline,
    pub tenant: Tenant,
    pub links: Links,
}

impl<'a> Viewer<'a> {
    /// Another's business is refused in the same words as one that does not exist.
    pub async fn begin(
        http: &'a HttpRequest,
        pipeline: &'a Pipeline,
        business: &str,
    ) -> Result<Self> {
        let id = match (
            Visitor::of(http, pipeline).await?,
            BusinessId::parse(business),
        ) {
            (Visitor::Stranger, _) => {
                return Err(Code::Unauthorized.because("Sign in to see this page."));
            }
            (Visitor::Overseer, Some(id)) => id,
            (Visitor::Owner(own), Some(id)) if own == id => id,
            _ => return Err(no_such_business()),
        };
        if http.uri().to_string().contains("%00") {
            return Err(Code::ValidationError.because("An address must not hold a NUL."));
        }
        Ok(Self::to(http, pipeline, id))
    }

    /// For a business that the caller knows the visitor may see.
    pub fn to(http: &'a HttpRequest, pipeline: &'a Pipeline, id: BusinessId) -> Self {
        Self {
            http,
            pipeline,
            tenant: pipeline.engine.tenant(id),
            links: Links::of(http, id),
        }
    }

    /// The query's fields, without those left blank.
    pub fn query(&self) -> Arguments {
        form_urlencoded::parse(self.http.query_string().as_bytes())
            .filter(|(_, value)| !value.trim().is_empty())
            .map(|(name, value)| (name.into(), value.trim().into()))
            .collect()
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        self.query().get(name)?.as_str().map(str::to_owned)
    }

    pub fn operation(&self, name: &str) -> Result<Arc<Operation>> {
        let operation = self.pipeline.catalog.named(name).cloned();
        operation.ok_or_else(|| Error::internal(format_args!("the catalog has no {name}")))
    }

    /// Runs a vendor's read beside the pipeline, so that it is never journaled, faulted or limited.
    pub async fn read(&self, name: &str, arguments: Arguments) -> Result<Value> {
        let operation = self.operation(name)?;
        let run = self
            .tenant
            .with_books(async move |books| operation.run(books, &arguments.into()).await);
        Ok(serde_json::from_str(run.await?.text())?)
    }

    pub async fn get(&self, collection: &Collection, id: &str) -> Result<Value> {
        // Reading a test card such as `pm_card_visa` would store one, and looking leaves no trace.
        if id.starts_with("pm_card_") {
            return Err(Code::NotFound.because("This is a test card's name, and no id."));
        }
        let name = path::parameters(self.operation(collection.get)?.path).next();
        let arguments = arguments([(name.unwrap_or("id"), id)]);
        self.read(collection.get, arguments).await
    }

    pub async fn call(&self, name: &str, arguments: Arguments) -> Result<Value> {
        send(self.pipeline, self.prepare(name, arguments)?).await
    }

    /// A call that is the test's own, so that no rule faults it.
    pub fn prepare(&self, name: &str, arguments: Arguments) -> Result<CheckedRequest> {
        let (operation, id) = (self.operation(name)?, request::id(self.http));
        let key = operation.requires_key().then(|| format!("dashboard-{id}"));
        let credential = Credential::Business(self.tenant.id);
        Ok(CheckedRequest::new(RawRequest {
            keys: key.into_iter().map(String::into_bytes).collect(),
            role: Some("test".to_owned()),
            ..RawRequest::of_arguments(id, operation, credential, arguments)?
        }))
    }
}

pub async fn send(pipeline: &Pipeline, call: CheckedRequest) -> Result<Value> {
    let body = answer_to(pipeline, call).await?.body;
    let body = body.map(|body| serde_json::from_str(body.get()));
    Ok(body.transpose()?.unwrap_or_default())
}

/// Takes a call through the pipeline. A refusal is an error.
pub async fn answer_to(pipeline: &Pipeline, call: CheckedRequest) -> Result<Answer> {
    let wire = call.operation.wire();
    let ResponseAction::Send(answer) = pipeline.submit(call, ()).await else {
        return Err(Error::internal("the call ended with no answer"));
    };
    if answer.code.is_none() {
        return Ok(answer);
    }
    let error = wire.errors.problem(&answer)?;
    // Stripe has codes of its own.
    let code = serde_json::from_value(error.code.into()).unwrap_or(match answer.status {
        402 => Code::CardDeclined,
        500.. => Code::InternalError,
        _ => Code::ValidationError,
    });
    Err(Error {
        details: error.details,
        members: Some(error.members.into()),
        ..code.because(error.message).with_status(answer.status)
    })
}

pub fn arguments<const N: usize>(pairs: [(&str, &str); N]) -> Arguments {
    pairs
        .into_iter()
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

pub fn texts(arguments: &Arguments) -> impl Iterator<Item = (&str, &str)> {
    (arguments.iter()).filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
}

pub fn number_in<T: FromStr>(http: &HttpRequest, name: &str) -> Result<Option<T>> {
    let mut query = form_urlencoded::parse(http.query_string().as_bytes());
    let given = query.find(|(field, text)| field == name && !text.trim().is_empty());
    let number = given.map(|(_, text)| text.trim().parse()).transpose();
    number.map_err(|_| Error::invalid(name, "must be a whole number"))
}

pub fn no_such_business() -> Error {
    Code::NotFound.because("No business that you can see has this id. It may have been deleted.")
}
