//! The one list that routes, the OpenAPI document and MCP tools all come from.

use std::collections::HashMap;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::Operation;
use super::definition::SchemaFn;
use super::dialect::Dialect;
use crate::engine::books::Job;
use crate::engine::business::BusinessId;
use crate::engine::lifecycle::fork::Rewrite;
use crate::engine::records::events::Resource;
use crate::engine::webhooks::format::WebhookFormat;
use crate::primitives::path;

/// The events of one resource.
pub struct EventFamily {
    pub dialect: &'static Dialect,
    pub types: Vec<String>,
    pub data_schema: SchemaFn<Schema>,
}

#[derive(Default)]
pub struct Catalog {
    /// What the API reference starts with.
    pub introduction: &'static str,
    /// In the order in which they were added.
    pub dialects: Vec<&'static Dialect>,
    pub operations: Vec<Arc<Operation>>,
    pub events: Vec<EventFamily>,
    pub jobs: Vec<&'static Job>,
    registering: Option<&'static Dialect>,
}

impl Catalog {
    /// What makes every dialect's stored links lead to `copy`, in place of `original`.
    pub fn link_rewrites(&self, original: BusinessId, copy: BusinessId) -> Vec<Rewrite> {
        let dialects = self.dialects.iter();
        dialects
            .flat_map(|it| (it.link_rewrites)(original, copy))
            .collect()
    }

    /// Adds what the dialect registers, as that dialect's.
    pub fn add_dialect(&mut self, dialect: &'static Dialect) {
        self.registering = Some(dialect);
        (dialect.register)(self);
        self.dialects.extend(self.registering.take());
    }

    /// They are controls, unless a dialect is registering them.
    pub fn add(&mut self, tag: &'static str, operations: Vec<Operation>) {
        let dialect = self.registering;
        let file = |operation| {
            Arc::new(Operation {
                dialect,
                tag,
                ..operation
            })
        };
        self.operations.extend(operations.into_iter().map(file));
    }

    pub fn add_events<T: Resource + JsonSchema>(&mut self) {
        let schema: fn(&mut SchemaGenerator) -> Schema = SchemaGenerator::subschema_for::<T>;
        let types = T::CHANGES
            .iter()
            .map(|change| format!("{}.{change}", T::NAME));
        self.add_event_family(types.collect(), Box::new(schema));
    }

    pub fn add_event_family(&mut self, types: Vec<String>, data_schema: SchemaFn<Schema>) {
        self.events
            .extend(self.registering.map(|dialect| EventFamily {
                dialect,
                types,
                data_schema,
            }));
    }

    pub fn event_types(&self) -> Vec<String> {
        self.events
            .iter()
            .flat_map(|family| family.types.clone())
            .collect()
    }

    /// By the type of the event.
    pub fn webhook_formats(&self) -> HashMap<String, &'static WebhookFormat> {
        let of_family = |family: &EventFamily| {
            let format = &family.dialect.webhooks;
            family.types.clone().into_iter().map(move |it| (it, format))
        };
        self.events.iter().flat_map(of_family).collect()
    }

    /// The dialect whose own token is in this `Authorization` header.
    pub fn dialect_of_token(&self, authorization: &str) -> Option<&'static Dialect> {
        self.dialects.iter().copied().find(|dialect| {
            let starts = |prefix: &&str| {
                (dialect.wire.read_token)(authorization).is_some_and(|it| it.starts_with(prefix))
            };
            dialect.token_prefixes.iter().any(starts)
        })
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Operation>> {
        self.operations
            .iter()
            .find(|operation| operation.name == name)
    }

    /// The operations at a path, of any method and any dialect.
    pub fn at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Arc<Operation>> {
        self.operations
            .iter()
            .filter(move |operation| path::fits(operation.path, path))
    }

    /// The three routes that someone who tried this path most likely meant, of those that any token gets.
    pub fn nearest(&self, path: &str) -> Vec<String> {
        let score = |it: &Arc<Operation>| {
            let route = format!("{} {}", it.method, it.path);
            (path::likeness(it.path, path), route)
        };
        let is_open =
            |it: &&Arc<Operation>| it.dialect.is_none_or(|it| it.token_prefixes.is_empty());
        let mut routes: Vec<_> = self.operations.iter().filter(is_open).map(score).collect();
        routes.sort_by(|a, b| b.0.total_cmp(&a.0));
        routes.into_iter().take(3).map(|(_, route)| route).collect()
    }

    /// The operations that a client gets at a path. One dialect wins the whole path: the
    /// `preferred` one if it has it, or else the one that was added first.
    pub fn routes<'a>(
        &'a self,
        path: &'a str,
        preferred: Option<&'static Dialect>,
    ) -> impl Iterator<Item = &'a Arc<Operation>> {
        let has_it = |own: &&'static Dialect| {
            let mut hidden = own.wire.missing_routes.iter().flat_map(|it| it.hiding);
            hidden.any(|it| path.starts_with(it)) || self.at(path).any(|it| it.dialect == Some(own))
        };
        let mut winner = preferred.filter(has_it);
        self.at(path).filter(move |operation| {
            winner = winner.or(operation.dialect);
            operation.dialect == winner
        })
    }
}
