//! The routes, as the published OpenAPI document lists them. Stripe's take a key of their own, and are left out.

use std::sync::LazyLock;

use serde_json::Value;

pub struct Route {
    pub name: String,
    pub method: String,
    pub template: String,
}

pub static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let spec: Value = serde_saphyr::from_str(include_str!("../../../openapi.yaml")).unwrap();
    let mut routes = Vec::new();
    for (template, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let name = operation["operationId"].as_str().unwrap();
            if name.starts_with("stripe_") {
                continue;
            }
            routes.push(Route {
                name: name.to_owned(),
                method: method.to_uppercase(),
                template: template.clone(),
            });
        }
    }
    routes
});

impl Route {
    /// The name and value of each parameter, if the path is this route's.
    pub fn parameters<'a>(&'a self, path: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (wanted, found) = (self.template.split('/'), path.split('/'));
        let same_length = wanted.clone().count() == found.clone().count();
        let differing = wanted.zip(found).filter(|(wanted, found)| wanted != found);
        differing
            .map(|(name, value)| Some((name.strip_prefix('{')?.strip_suffix('}')?, value)))
            .collect::<Option<_>>()
            .filter(|_| same_length)
    }

    /// A path of this route whose ids name nothing.
    pub fn path_to_nothing(&self) -> String {
        self.template.replace(['{', '}'], "")
    }
}
