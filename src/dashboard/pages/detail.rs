//! The page of one resource, in any collection.

use maud::{Markup, html};
use serde_json::Value;

use super::excerpt::Excerpt;
use super::ledger::Postings;
use crate::dashboard::collections::Collection;
use crate::dashboard::names::Names;
use crate::dashboard::view::json::{self, Members};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{controls, facts, fields, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::dashboard::{annotations, links};
use crate::engine::books::Books;
use crate::engine::records::events::Event;
use crate::http::prefix::public_path;
use crate::primitives::error::Result;

const RELATED_ROWS: u8 = 8;

pub async fn show(viewer: &Viewer<'_>, collection: &'static Collection, id: &str) -> Result<Page> {
    let as_returned = viewer.get(collection, id).await?;
    let resources = annotations::add(viewer, vec![as_returned.clone()]).await?;
    let (resource, names) = (
        resources.first().unwrap_or(&as_returned),
        Names::in_resources(viewer, &resources).await?,
    );
    let postings = Postings::read(viewer, Some(id), None).await?;
    let mut related = Vec::new();
    // Stripe lists nothing of a deleted customer.
    for &(other, filter) in collection
        .related
        .iter()
        .filter(|_| resource.member("deleted").is_null())
    {
        related.push(Excerpt::read(viewer, other, arguments([(filter, id)]), RELATED_ROWS).await?);
    }
    let sharing_history = related.iter().filter(|_| collection.has_related_history);
    let others =
        sharing_history.flat_map(|it| it.resources.iter().map(|one| it.collection.id_of(one)));
    let history = history(viewer, [id].into_iter().chain(others).collect()).await?;
    let mut columns = collection.columns.iter().map(|&(_, field)| field);
    let (name, sum) = (
        columns.next().unwrap_or("id"),
        columns.find(|field| fields::is_money(field)),
    );
    let content = html! {
        header.heading {
            div {
                p.crumbs { a href=(viewer.links.to(format_args!("/{}", collection.slug))) { (collection.title) } " / " code { (id) } }
                h1 {
                    @if let Some(sum) = sum { (fields::brief(resource, sum, &names)) span.soft { " · " } }
                    (fields::brief(resource, name, &names)) " " (fields::brief(resource, "status", &names))
                }
            }
            div.buttons { (controls::for_resource(viewer, collection, resource).await?) }
        }
        (payment_link(viewer, resource))
        div.halves {
            (widgets::card("Details", None, &facts::of(viewer, collection, resource, &names)))
            @if let Some(history) = history { (widgets::card("History", None, &history)) }
        }
        @for field in ["lineItems", "_lineItems", "attempts"].into_iter().filter(|field| !resource.items(field).is_empty()) {
            (widgets::card(&widgets::label(field.trim_start_matches('_')), None, &facts::rows(resource.items(field), &names)))
        }
        @for excerpt in related.iter().filter(|excerpt| !excerpt.is_empty()) {
            (widgets::card(excerpt.title(), Some(&excerpt.address(viewer)), &excerpt.table_and_rest(viewer)))
        }
        @if !postings.is_empty() { (widgets::card("Ledger entries", None, &postings.table_and_rest(viewer))) }
        details.card #json { summary { "As the API returns it" } (json::block(&as_returned)) }
    };
    Ok(Page::new(id, content))
}

/// Where an invoice or a Checkout Session can be paid, while it can.
fn payment_link(viewer: &Viewer, resource: &Value) -> Markup {
    let path = match (
        resource.text("status"),
        resource.member("paymentToken").as_str(),
    ) {
        ("sent", Some(token)) => format!("/pay/{token}"),
        ("open", _) if resource.member("url").is_string() => {
            format!("/checkout/{}/{}", viewer.tenant.id, resource.text("id"))
        }
        _ => return html! {},
    };
    html! {
        section.card.share #payment-link {
            h2 { "Payment link" }
            (widgets::command(&(links::server(viewer.http, viewer.pipeline) + &path)))
            a.button href=(public_path(viewer.http, &path)) { "Open" }
        }
    }
}

/// The newest hundred events of each of these resources, oldest first. None if there is no event.
async fn history(viewer: &Viewer<'_>, ids: Vec<&str>) -> Result<Option<Markup>> {
    let (mut events, mut cut) = (Vec::new(), Vec::new());
    for &id in &ids {
        let page = viewer
            .read(
                "list_events",
                arguments([("resourceId", id), ("limit", "100")]),
            )
            .await?;
        events.extend(page.items("data").iter().rev().cloned());
        if page.member("nextCursor").is_string() {
            cut.push((
                "All events",
                viewer.links.with("/events", [("resourceId", id)]),
            ));
        }
    }
    if ids.len() > 1 {
        events = viewer
            .tenant
            .with_books(async |books| in_order(books, events).await)
            .await?;
    }
    let timeline = html! {
        @if !cut.is_empty() { (widgets::rest("Only the newest are shown.", &cut)) }
        ol.timeline {
            @for event in &events {
                li id=(event.text("id")) {
                    (fields::reference(viewer, event.text("id"), Some(event.text("type"))))
                    @if let Ok(moment) = event.text("timestamp").parse() { (widgets::time(moment, widgets::MINUTE)) }
                }
            }
        }
    };
    Ok((!events.is_empty()).then_some(timeline))
}

/// Their times cannot tell, since one call makes several.
async fn in_order(books: &mut Books, events: Vec<Value>) -> Result<Vec<Value>> {
    let mut placed = Vec::new();
    for event in events {
        placed.push((books.sequence_of::<Event>(event.text("id")).await?, event));
    }
    placed.sort_by_key(|&(sequence, _)| sequence);
    Ok(placed.into_iter().map(|(_, event)| event).collect())
}
