//! A method and a path template, such as `POST /v1/payments/{id}/refund`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::primitives::path;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Route {
    pub method: String,
    pub template: String,
}

impl FromStr for Route {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (method, template) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [template] => ("POST", template),
            [method, template] => (method, template),
            _ => ("", ""),
        };
        if !template.starts_with('/') || template.contains('?') {
            return Err("must be a method and a path with no query, such as 'POST /v1/charges'");
        }
        if template.split('/').any(|it| it.starts_with([':', '*'])) {
            return Err("must write a parameter in braces, as in /v1/payments/{id}/refund");
        }
        Ok(Self {
            method: method.to_ascii_uppercase(),
            template: without_stray_slashes(template),
        })
    }
}

impl TryFrom<String> for Route {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Route> for String {
    fn from(route: Route) -> Self {
        route.to_string()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.template)
    }
}

impl Route {
    pub fn fits(&self, method: &str, path: &str) -> bool {
        self.method == method && path::fits(&self.template, &without_stray_slashes(path))
    }
}

/// Servers commonly take `//a/` for `/a`, so a stray slash must hide no movement.
fn without_stray_slashes(path: &str) -> String {
    let segments: Vec<_> = path.split('/').filter(|it| !it.is_empty()).collect();
    format!("/{}", segments.join("/"))
}

/// The path with `{id}` for each segment that looks like an id.
pub fn guess_template(path: &str) -> String {
    let is_id = |segment: &str| {
        let is_version = segment.starts_with('v') && segment.len() <= 4;
        let is_random =
            |c: char| c.is_ascii_digit() || (c.is_ascii_uppercase() && segment.contains('_'));
        !is_version && segment.contains(is_random)
    };
    let path = without_stray_slashes(path);
    let segments = path
        .split('/')
        .map(|it| if is_id(it) { "{id}" } else { it });
    segments.collect::<Vec<_>>().join("/")
}
