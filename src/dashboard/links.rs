//! Where each page is.

use std::fmt::Display;

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse};

use super::collections::Collection;
use crate::engine::business::BusinessId;
use crate::http::access::origin;
use crate::http::prefix::public_path;
use crate::operation::Pipeline;

pub const BUSINESSES: &str = "/_dashboard/businesses";
pub const SIGN_IN: &str = "/_dashboard/sign-in";
pub const SIGN_OUT: &str = "/_dashboard/sign-out";

/// The addresses of one business's pages.
pub struct Links {
    pub home: String,
}

impl Links {
    pub fn of(http: &HttpRequest, business: BusinessId) -> Self {
        let home = public_path(http, format_args!("/_dashboard/{business}"));
        Self { home }
    }

    pub fn to(&self, page: impl Display) -> String {
        format!("{}{page}", self.home)
    }

    pub fn with<'q>(
        &self,
        page: &str,
        query: impl IntoIterator<Item = (&'q str, &'q str)>,
    ) -> String {
        let mut text = form_urlencoded::Serializer::new(String::new());
        let query = text.extend_pairs(query).finish();
        self.to(format!("{page}?{query}").trim_end_matches('?'))
    }

    pub fn resource(&self, collection: &Collection, id: &str) -> String {
        self.to(format_args!("/{}/{id}", collection.slug))
    }

    pub fn request(&self, sequence: i64) -> String {
        self.to(format_args!("/requests/{sequence}"))
    }

    /// A key may hold any character, so it goes in the query.
    pub fn key(&self, name: &str) -> String {
        self.with("/key", [("name", name)])
    }
}

/// The address that was asked for.
pub fn own(http: &HttpRequest) -> String {
    public_path(
        http,
        http.uri().path_and_query().map_or("/", |it| it.as_str()),
    )
}

/// This server's URL, for a link or a command that is used elsewhere.
pub fn server(http: &HttpRequest, pipeline: &Pipeline) -> String {
    origin(http).unwrap_or_else(|| pipeline.engine.setup.url.clone())
}

pub fn see_other(address: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((header::LOCATION, address))
        .finish()
}
