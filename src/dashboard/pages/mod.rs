//! Which page an address names.

mod audit;
pub mod businesses;
mod faults;
mod find;
mod first_steps;
mod glossary;
mod key;
mod ledger;
mod overview;
mod requests;
mod resources;
pub mod secret;
mod waiting;

use actix_web::HttpResponse;

use self::find::Found;
use super::collections;
use super::links::{self, see_other};
use super::view::layout::{self, Frame, Page};
use super::viewer::{self, Viewer};
use crate::primitives::error::{Code, Result};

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
    let (home, own) = (&viewer.links.home, links::own(viewer.http));
    let address = if own.starts_with(home) { &own } else { home };
    let marked = if section == "key" {
        "requests"
    } else {
        section
    };
    let framed = |page| frame.around(viewer, marked, address, &page);
    Ok(match page {
        Ok(page) => framed(page),
        Err(error) => layout::with_status(error.status, framed(layout::explanation(&error, home))),
    })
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
