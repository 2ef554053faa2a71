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
pub mod secret;
mod waiting;

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse};

use self::find::Found;
use super::view::layout::{self, Frame, Page};
use super::viewer::{self, Viewer};
use super::{collections, see_other, status_of};
use crate::http::page;
use crate::http::prefix::public_path;
use crate::primitives::error::{Code, Result};

pub async fn home(viewer: &Viewer<'_>) -> Result<HttpResponse> {
    show(viewer, "").await
}

/// `path` is what follows the business's id in the address.
pub async fn show(viewer: &Viewer<'_>, path: &str) -> Result<HttpResponse> {
    let frame = match viewer.tenant.with_books(Frame::read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Err(viewer::no_such_business()),
        frame => frame,
    }?;
    let path = path.trim_matches('/');
    let (section, item) = path.split_once('/').unwrap_or((path, ""));
    let page = match (section, item) {
        ("find", "") => match find::search(viewer).await {
            Ok(Found::One { address }) => return Ok(see_other(&address)),
            Ok(Found::Several(page)) => Ok(page),
            Err(error) => Err(error),
        },
        _ => content(viewer, section, item).await,
    };
    let (status, page) = match page {
        Ok(page) => (StatusCode::OK, page),
        Err(error) => (
            status_of(&error),
            layout::explanation(&error, &viewer.link("")),
        ),
    };
    let address = Some(public_path(viewer.http, own_address(viewer.http)))
        .filter(|own| own.starts_with(&viewer.link("")))
        .unwrap_or_else(|| viewer.link(""));
    let marked = if section == "key" {
        "requests"
    } else {
        section
    };
    Ok(page::html(
        status,
        frame.around(viewer, marked, &address, &page),
    ))
}

fn own_address(http: &HttpRequest) -> &str {
    http.uri().path_and_query().map_or("/", |it| it.as_str())
}

async fn content(viewer: &Viewer<'_>, section: &str, item: &str) -> Result<Page> {
    let collection = collections::at(section);
    match (section, item, collection) {
        ("", "", _) => overview::show(viewer).await,
        ("requests", "", _) => requests::list(viewer).await,
        ("requests", place, _) => requests::detail(viewer, place).await,
        ("key", "", _) => key::show(viewer).await,
        ("faults", "", _) => faults::show(viewer).await,
        ("audit", "", _) => audit::show(viewer).await,
        ("ledger", "", _) => ledger::show(viewer).await,
        (_, "", Some(collection)) => resources::list(viewer, collection).await,
        (_, id, Some(collection)) => resources::detail(viewer, collection, id).await,
        _ => Err(Code::NotFound.because("The dashboard has no page at this address.")),
    }
}
