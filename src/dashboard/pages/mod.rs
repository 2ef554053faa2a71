//! Which page an address names.

mod audit;
pub mod businesses;
mod faults;
mod find;
mod first_steps;
mod key;
mod ledger;
mod overview;
mod requests;
mod resources;

use actix_web::HttpResponse;
use actix_web::http::StatusCode;

use super::view::layout::{self, Frame, Page};
use super::visit::{self, Visit};
use super::{collections, see_other, status_of};
use crate::primitives::error::{Code, Result};
use crate::web::page;

pub async fn home(visit: &Visit<'_>) -> Result<HttpResponse> {
    show(visit, "").await
}

/// `path` is what follows the business's id in the address.
pub async fn show(visit: &Visit<'_>, path: &str) -> Result<HttpResponse> {
    let frame = match visit.tenant.with_books(Frame::read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Err(visit::no_such_business()),
        frame => frame,
    }?;
    let path = path.trim_matches('/');
    let (section, item) = path.split_once('/').unwrap_or((path, ""));
    let page = match (section, item) {
        ("find", "") => match find::address(visit).await {
            Ok(address) => return Ok(see_other(&address)),
            Err(error) => Err(error),
        },
        _ => content(visit, section, item).await,
    };
    let (status, page) = match page {
        Ok(page) => (StatusCode::OK, page),
        Err(error) => (
            status_of(&error),
            layout::explanation(&error, &visit.link("")),
        ),
    };
    let address = match visit.http.uri().path_and_query() {
        Some(own) if own.path().starts_with(&visit.link("")) => own.to_string(),
        _ => visit.link(""),
    };
    let marked = if section == "key" {
        "requests"
    } else {
        section
    };
    Ok(page::html(
        status,
        frame.around(visit, marked, &address, &page),
    ))
}

async fn content(visit: &Visit<'_>, section: &str, item: &str) -> Result<Page> {
    let collection = collections::ALL.iter().find(|it| it.slug == section);
    match (section, item, collection) {
        ("", "", _) => overview::show(visit).await,
        ("requests", "", _) => requests::list(visit).await,
        ("requests", place, _) => requests::detail(visit, place).await,
        ("key", "", _) => key::show(visit).await,
        ("faults", "", _) => faults::show(visit).await,
        ("audit", "", _) => audit::show(visit).await,
        ("ledger", "", _) => ledger::show(visit).await,
        (_, "", Some(collection)) => resources::list(visit, collection).await,
        (_, id, Some(collection)) => resources::detail(visit, collection, id).await,
        _ => Err(Code::NotFound.because("The dashboard has no page at this address.")),
    }
}
