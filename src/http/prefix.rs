//! The path of `--public-url`, under which a reverse proxy shows this server.

use std::collections::BTreeSet;

use actix_web::HttpRequest;
use actix_web::web::Data;
use url::Url;

pub struct Prefix {
    /// Empty, or like `/pay`.
    path: String,
    /// The first segments of the paths that this server has.
    roots: BTreeSet<&'static str>,
}

impl Prefix {
    pub fn new(public_url: Option<&Url>, routes: impl Iterator<Item = &'static str>) -> Self {
        Self {
            path: public_url
                .map_or("", |url| url.path().trim_end_matches('/'))
                .to_owned(),
            roots: routes.filter_map(first_segment).collect(),
        }
    }

    /// What follows the prefix, if a proxy left it on or a browser came here directly. A route must
    /// follow it, since the prefix may itself look like one, as `/pay` does.
    pub fn strip<'p>(&self, path: &'p str) -> Option<&'p str> {
        let rest = path
            .strip_prefix(&self.path)
            .filter(|_| !self.path.is_empty())?;
        let rest = if rest.is_empty() { "/" } else { rest };
        self.roots.contains(first_segment(rest)?).then_some(rest)
    }
}

fn first_segment(path: &str) -> Option<&str> {
    path.strip_prefix('/')?.split('/').next()
}

/// One of this server's paths, as a caller must write it.
pub fn public_path(request: &HttpRequest, path: impl std::fmt::Display) -> String {
    let prefix = request.app_data::<Data<Prefix>>();
    format!("{}{path}", prefix.map_or("", |prefix| &prefix.path))
}
