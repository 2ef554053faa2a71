//! The one list that routes, the OpenAPI document and MCP tools all come from.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::Operation;
use crate::engine::books::Job;
use crate::engine::events::Resource;
use crate::engine::idempotency::Policy;
use crate::primitives::{path, string_enum};

string_enum! {
    pub enum Dialect { Cleo, Penny, Sandbox }
}

pub struct Api {
    pub dialect: Dialect,
    /// A vendor's rules for keys. Controls have none, and are never faulted, journaled or limited.
    pub policy: Option<Policy>,
}

impl Api {
    pub const CONTROLS: Self = Self {
        dialect: Dialect::Sandbox,
        policy: None,
    };
}

/// The events of one resource.
pub struct EventFamily {
    pub types: Vec<String>,
    pub data_schema: fn(&mut SchemaGenerator) -> Schema,
}

#[derive(Default)]
pub struct Catalog {
    /// What the API reference starts with.
    pub introduction: &'static str,
    pub operations: Vec<Arc<Operation>>,
    pub events: Vec<EventFamily>,
    pub jobs: Vec<&'static Job>,
}

impl Catalog {
    pub fn add(&mut self, api: &'static Api, tag: &'static str, operations: Vec<Operation>) {
        let file = |operation| {
            Arc::new(Operation {
                api,
                tag,
                ..operation
            })
        };
        self.operations.extend(operations.into_iter().map(file));
    }

    pub fn add_events<T: Resource + JsonSchema>(&mut self) {
        self.events.push(EventFamily {
            types: T::CHANGES
                .iter()
                .map(|change| format!("{}.{change}", T::NAME))
                .collect(),
            data_schema: SchemaGenerator::subschema_for::<T>,
        });
    }

    pub fn event_types(&self) -> Vec<String> {
        self.events
            .iter()
            .flat_map(|family| family.types.clone())
            .collect()
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Operation>> {
        self.operations
            .iter()
            .find(|operation| operation.name == name)
    }

    /// The operations at a path, of any method.
    pub fn at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Arc<Operation>> {
        self.operations
            .iter()
            .filter(move |operation| path::fits(operation.path, path))
    }

    /// The three routes that someone who tried this path most likely meant.
    pub fn nearest(&self, path: &str) -> Vec<String> {
        let score = |it: &Arc<Operation>| {
            let route = format!("{} {}", it.method, it.path);
            (path::likeness(it.path, path), route)
        };
        let mut routes: Vec<_> = self.operations.iter().map(score).collect();
        routes.sort_by(|a, b| b.0.total_cmp(&a.0));
        routes.into_iter().take(3).map(|(_, route)| route).collect()
    }

    /// Where two templates fit, the one that was added first wins.
    pub fn route(&self, method: &str, path: &str) -> Option<Arc<Operation>> {
        let fits =
            |it: &&Arc<Operation>| <&str>::from(it.method) == method && path::fits(it.path, path);
        self.operations.iter().find(fits).cloned()
    }
}
