//! Which page an address names.

mod audit;
mod balances;
pub mod businesses;
pub mod data;
mod detail;
mod excerpt;
mod faults;
mod find;
mod first_steps;
mod glossary;
mod key;
mod ledger;
mod list;
mod other_apis;
mod overview;
mod requests;
pub mod secret;
mod settings;
mod waiting;

use actix_web::HttpResponse;

use self::find::Found;
use super::collections;
use super::links::{self, see_other};
use super::usage::Usage;
use super::view::layout::{self, Frame, Page};
use super::viewer::{self, Viewer};
use crate::primitives::error::{Code, Result};

pub async fn frame(viewer: &Viewer<'_>) -> Result<Frame> {
    match viewer.tenant.with_books(Frame::read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Err(viewer::no_such_business()),
        frame => frame,
    }
}

/// `path` is what follows the business's id in the address.
pub async fn show(viewer: &Viewer<'_>, path: &str) -> Result<HttpResponse> {
    let frame = frame(viewer).await?;
    let path = path.trim_matches('/');
    let (section, item) = path.split_once('/').unwrap_or((path, ""));
    let page = match (section, item) {
        ("find", "") => match find::search(viewer).await {
            Ok(Found::One { address }) => return Ok(see_other(&address)),
            Ok(Found::Several(page)) => Ok(page),
            Err(error) => Err(error),
        },
        _ => content(viewer, &frame.usage, section, item).await,
    };
    let (home, own) = (&viewer.links.home, links::own(viewer.http));
    let address = if own.starts_with(home) { &own } else { home };
    let marked = if section == "key" {
        "requests"
    } else {
        section
    };
    // A search reads every record, so an open page must not keep repeating it.
    let is_search = form_urlencoded::parse(viewer.http.query_string().as_bytes())
        .any(|(name, words)| name == "q" && !words.is_empty());
    let live = (!is_search).then_some(address.as_str());
    let framed = |page| frame.around(viewer, Some(marked), live, &page);
    Ok(match page {
        Ok(page) => framed(page),
        Err(error) => layout::with_status(error.status, framed(layout::explanation(&error, home))),
    })
}

async fn content(viewer: &Viewer<'_>, usage: &Usage, section: &str, item: &str) -> Result<Page> {
    let collection = collections::at(section);
    match (section, item, collection) {
        ("", "", _) => overview::show(viewer, usage).await,
        ("other-apis", "", _) => Ok(other_apis::show(viewer, usage)),
        ("requests", "", _) => requests::list(viewer).await,
        ("requests", place, _) => requests::detail(viewer, place).await,
        ("key", "", _) => key::show(viewer).await,
        ("faults", "", _) => faults::show(viewer).await,
        ("data", "", _) => Ok(data::show(viewer)),
        ("settings", "", _) => settings::show(viewer).await,
        ("audit", "", _) => audit::show(viewer).await,
        ("ledger", "", _) => ledger::show(viewer).await,
        (_, "", Some(collection)) => list::show(viewer, collection).await,
        (_, id, Some(collection)) => detail::show(viewer, collection, id).await,
        _ => Err(Code::NotFound.because("The dashboard has no page at this address.")),
    }
}
