//! The list of any collection.

use maud::html;

use super::excerpt::Excerpt;
use crate::dashboard::collections::Collection;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{controls, fields, widgets};
use crate::dashboard::viewer::{Viewer, texts};
use crate::primitives::error::Result;

const PAGE_SIZE: u8 = 25;

pub async fn show(viewer: &Viewer<'_>, collection: &'static Collection) -> Result<Page> {
    let excerpt = Excerpt::read(viewer, collection, viewer.query(), PAGE_SIZE).await?;
    let (statuses, chosen) = ((collection.statuses)(), viewer.parameter("status"));
    let tab = |status: Option<&str>| {
        html! {
            a href=(excerpt.address_with(viewer, "status", status)) aria-current=[(status == chosen.as_deref()).then_some("true")] {
                (widgets::label(status.unwrap_or("all")))
            }
        }
    };
    let cursor = collection.cursor();
    let content = html! {
        header.heading {
            div { h1 { (collection.title) } }
            div.buttons { (controls::for_creating(viewer, collection).await?) }
        }
        @if !statuses.is_empty() {
            nav.tabs aria-label="Status" { (tab(None)) @for status in &statuses { (tab(Some(status))) } }
        }
        @for (name, value) in texts(&excerpt.filters).filter(|&(name, _)| name != "status") {
            p.soft {
                @if name == "q" { "Only those that mention " } @else { "Only where " code { (name) } " is " }
                (fields::reference(viewer, value, excerpt.names.get(value))) ". "
                a href=(excerpt.address_with(viewer, name, None)) { "Show all" }
            }
        }
        section.card { (excerpt.table(viewer)) }
        (widgets::pager(
            viewer.parameter(cursor).map(|_| excerpt.address(viewer)),
            excerpt.older(viewer),
        ))
    };
    Ok(Page::new(collection.title, content))
}
