//! From a pasted id or key to its page, and from any other words to what has them.

use maud::html;

use super::glossary::TIMELINE;
use super::requests;
use super::resources::Excerpt;
use crate::dashboard::collections::{self, Collection};
use crate::dashboard::search::exists;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{fields, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::books::Books;
use crate::engine::requests::journal;
use crate::primitives::error::{Code, Result};

const ROWS: u8 = 8;

pub enum Found {
    One { address: String },
    Several(Page),
}

pub async fn search(viewer: &Viewer<'_>) -> Result<Found> {
    let wanted = viewer.parameter("q").unwrap_or_default();
    let is_key = exists(viewer.call(TIMELINE, arguments([("key", &wanted)])).await)?;
    // Keys come first, because clients often make them from ids.
    if let Some(address) = address_of_id(viewer, &wanted).await? {
        let address = if is_key {
            viewer.links.key(&wanted)
        } else {
            address
        };
        return Ok(Found::One { address });
    }
    let mut excerpts = Vec::new();
    for collection in collections::ALL.iter().filter(|it| it.searched.is_some()) {
        excerpts.extend(matches_in(viewer, collection, &wanted).await?);
    }
    if is_key && excerpts.iter().all(Excerpt::is_empty) {
        return Ok(Found::One {
            address: viewer.links.key(&wanted),
        });
    }
    excerpts.retain(|it| !it.is_empty());
    if excerpts.is_empty() {
        let dropped = requests::dropped(viewer).await?.unwrap_or_default();
        return Err(Code::NotFound.because(format!(
            "No resource, request or idempotency key of this business is called that, and no name, \
             email, memo or number has it. {dropped}"
        )));
    }
    let content = html! {
        @if is_key { p { "It is also an idempotency key: " (fields::key(viewer, &wanted)) } }
        @for excerpt in &excerpts { (widgets::card(excerpt.title(), None, &excerpt.table_and_rest(viewer))) }
    };
    Ok(Found::Several(Page::headed(
        &format!("Results for “{wanted}”"),
        "",
        &content,
    )))
}

async fn matches_in(
    viewer: &Viewer<'_>,
    collection: &'static Collection,
    wanted: &str,
) -> Result<Vec<Excerpt>> {
    let read = |filter| Excerpt::read(viewer, collection, arguments([(filter, wanted)]), ROWS);
    let newest = read("q").await?;
    if !newest.is_cut() {
        return Ok(vec![newest]);
    }
    // A whole external id comes first, however many newer ones begin with it.
    Ok(match read("externalId").await {
        Ok(exact) if newest.includes(&exact) => vec![newest],
        Ok(exact) => vec![exact, newest],
        Err(_) => vec![newest],
    })
}

async fn address_of_id(viewer: &Viewer<'_>, id: &str) -> Result<Option<String>> {
    if !id
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    {
        return Ok(None);
    }
    if let Some(collection) = collections::of_id(id) {
        let is_there = exists(viewer.get(collection, id).await)?;
        return Ok(is_there.then(|| viewer.links.resource(collection, id)));
    }
    let id = id.to_owned();
    let find = async move |books: &mut Books| journal::sequence_of(books, &id).await;
    let place = viewer.tenant.with_books(find).await?;
    Ok(place.map(|place| viewer.links.request(place)))
}
