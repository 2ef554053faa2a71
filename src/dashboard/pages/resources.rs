//! The list and the detail page of every collection.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::ledger::Postings;
use crate::dashboard::actions;
use crate::dashboard::collections::{Button, Collection, Group};
use crate::dashboard::view::fields::{self, Names};
use crate::dashboard::view::json::{self, Members};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Arguments, Viewer, arguments};
use crate::primitives::error::Result;
use crate::primitives::path;

const PAGE_SIZE: u8 = 25;
const RELATED_ROWS: u8 = 8;

/// Some of a collection, newest first.
pub struct Excerpt {
    collection: &'static Collection,
    filters: Arguments,
    resources: Vec<Value>,
    next: Option<String>,
    names: Names,
}

impl Excerpt {
    /// `query` is what the collection's list operation takes.
    pub async fn read(
        viewer: &Viewer<'_>,
        collection: &'static Collection,
        mut query: Arguments,
        limit: u8,
    ) -> Result<Self> {
        let (cursor, next) = collection.paging();
        let mut filters = query.clone();
        filters.remove(cursor);
        query.insert("limit".to_owned(), limit.into());
        let page = viewer.read(collection.list, query).await?;
        Ok(Self {
            collection,
            filters,
            resources: page.items("data").to_vec(),
            next: page.member(next).as_str().map(str::to_owned),
            names: Names::in_resources(viewer, page.items("data")).await?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.resources.is_empty()
    }

    pub fn address(&self, viewer: &Viewer) -> String {
        self.address_with(viewer, "", None)
    }

    /// The list's address, with one parameter changed or taken away.
    fn address_with(&self, viewer: &Viewer, parameter: &str, value: Option<&str>) -> String {
        let kept = self.filters().filter(|&(name, _)| name != parameter);
        let query = kept.chain(value.map(|value| (parameter, value)));
        viewer.link_with(&format!("/{}", self.collection.slug), query)
    }

    fn filters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.filters
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
    }

    pub fn table(&self, viewer: &Viewer) -> Markup {
        self.table_of(
            viewer,
            self.collection.columns.len(),
            !self.collection.buttons.is_empty(),
        )
    }

    pub fn narrow_table(&self, viewer: &Viewer) -> Markup {
        self.table_of(viewer, 3, false)
    }

    fn table_of(&self, viewer: &Viewer, width: usize, has_buttons: bool) -> Markup {
        let collection = self.collection;
        let columns = || collection.columns.iter().take(width);
        let row = |resource| {
            let id = collection.id_of(resource);
            html! {
                tr id=(id) {
                    @for (place, (_, field)) in columns().enumerate() {
                        @let text = fields::brief(resource, field, &self.names);
                        td.figure[fields::is_money(field)] {
                            @if place == 0 { a.row href=(viewer.link(format_args!("/{}/{id}", collection.slug))) { (text) } } @else { (text) }
                        }
                    }
                    @if has_buttons { td.buttons { (buttons(viewer, collection, resource)) } }
                }
            }
        };
        let headings: Vec<_> = columns()
            .map(|&(heading, _)| heading)
            .chain(has_buttons.then_some(""))
            .collect();
        let rows: Vec<_> = self.resources.iter().map(row).collect();
        let so_far = if self.filters.is_empty() {
            "yet"
        } else {
            "match"
        };
        widgets::table(
            &headings,
            &rows,
            &format!("No {} {so_far}.", collection.title.to_lowercase()),
        )
    }
}

impl Collection {
    /// What its dialect calls a cursor, in a query and in a page.
    fn paging(&self) -> (&'static str, &'static str) {
        match self.group {
            Group::Penny => ("start_key", "next_start_key"),
            Group::Cleo | Group::Webhooks => ("cursor", "nextCursor"),
        }
    }

    fn id_field(&self) -> String {
        match self.group {
            Group::Penny => format!("{}_id", self.kind),
            Group::Cleo | Group::Webhooks => "id".to_owned(),
        }
    }

    fn id_of<'r>(&self, resource: &'r Value) -> &'r str {
        resource.text(&self.id_field())
    }
}

fn buttons(viewer: &Viewer, collection: &Collection, resource: &Value) -> Markup {
    // A payment's line in the statement follows the payment, and a transfer is final.
    let is_fixed = resource.member("sourceId").is_string() || resource.text("type") == "transfer";
    let is_offered = |button: &&Button| !is_fixed && button.when.contains(&resource.text("status"));
    let (field, id) = (collection.id_field(), collection.id_of(resource));
    html! {
        @for button in collection.buttons.iter().filter(is_offered) {
            @let arguments = match button.status {
                Some(status) => json!({&field: id, "status": status}),
                None => json!({&field: id}),
            };
            (actions::button(viewer, button.label, button.operation, &arguments))
        }
    }
}

pub async fn list(viewer: &Viewer<'_>, collection: &'static Collection) -> Result<Page> {
    let excerpt = Excerpt::read(viewer, collection, viewer.query(), PAGE_SIZE).await?;
    let (statuses, chosen) = ((collection.statuses)(), viewer.parameter("status"));
    let tab = |status: Option<&str>| {
        html! {
            a href=(excerpt.address_with(viewer, "status", status)) aria-current=[(status == chosen.as_deref()).then_some("true")] {
                (widgets::label(status.unwrap_or("all")))
            }
        }
    };
    let (cursor, _) = collection.paging();
    let content = html! {
        @if !statuses.is_empty() {
            nav.tabs aria-label="Status" { (tab(None)) @for status in &statuses { (tab(Some(status))) } }
        }
        @for (name, value) in excerpt.filters().filter(|&(name, _)| name != "status") {
            p.soft {
                "Only where " code { (name) } " is " (fields::reference(viewer, value, excerpt.names.get(value))) ". "
                a href=(excerpt.address_with(viewer, name, None)) { "Show all" }
            }
        }
        section.card { (excerpt.table(viewer)) }
        (widgets::pager(
            viewer.parameter(cursor).map(|_| excerpt.address(viewer)),
            excerpt.next.as_deref().map(|next| excerpt.address_with(viewer, cursor, Some(next))),
        ))
    };
    Ok(Page::headed(collection.title, "", &content))
}

pub async fn detail(
    viewer: &Viewer<'_>,
    collection: &'static Collection,
    id: &str,
) -> Result<Page> {
    let parameter = viewer
        .operation(collection.get)?
        .path
        .split('/')
        .find_map(path::parameter);
    let resource = viewer
        .read(collection.get, arguments([(parameter.unwrap_or("id"), id)]))
        .await?;
    let names = Names::in_resources(viewer, std::slice::from_ref(&resource)).await?;
    let events = viewer
        .read(
            "list_events",
            arguments([("resourceId", id), ("limit", "100")]),
        )
        .await?;
    let postings = Postings::read(viewer, Some(id), None).await?;
    let mut related = Vec::new();
    for &(other, filter) in collection.related {
        related.push(Excerpt::read(viewer, other, arguments([(filter, id)]), RELATED_ROWS).await?);
    }
    let mut columns = collection.columns.iter().map(|&(_, field)| field);
    let (name, sum) = (
        columns.next().unwrap_or("id"),
        columns.find(|field| fields::is_money(field)),
    );
    let left_out = [&collection.id_field(), "status", "currency"];
    let content = html! {
        header.heading {
            div {
                p.crumbs { a href=(viewer.link(format_args!("/{}", collection.slug))) { (collection.title) } " / " code { (id) } }
                h1 {
                    @if let Some(sum) = sum { (fields::brief(&resource, sum, &names)) span.soft { " · " } }
                    (fields::brief(&resource, name, &names)) " " (fields::brief(&resource, "status", &names))
                }
            }
            div.buttons { (buttons(viewer, collection, &resource)) }
        }
        div.halves {
            (widgets::card("Details", None, &fields::facts(viewer, &resource, &names, &left_out)))
            @if !events.items("data").is_empty() { (widgets::card("History", None, &history(viewer, events.items("data")))) }
        }
        @for field in ["lineItems", "attempts"].into_iter().filter(|field| !resource.items(field).is_empty()) {
            (widgets::card(&widgets::label(field), None, &fields::rows(resource.items(field), &names)))
        }
        @if !postings.is_empty() { (widgets::card("Ledger entries", None, &postings.table(viewer))) }
        @for excerpt in related.iter().filter(|excerpt| !excerpt.is_empty()) {
            (widgets::card(excerpt.collection.title, Some(&excerpt.address(viewer)), &excerpt.table(viewer)))
        }
        details.card #json { summary { "As the API returns it" } (json::block(&resource)) }
    };
    Ok(Page {
        title: id.to_owned(),
        content,
    })
}

fn history(viewer: &Viewer, events: &[Value]) -> Markup {
    html! {
        ol.timeline {
            @for event in events.iter().rev() {
                li id=(event.text("id")) {
                    (fields::reference(viewer, event.text("id"), Some(event.text("type"))))
                    @if let Ok(moment) = event.text("timestamp").parse() { (widgets::time(moment, widgets::MINUTE)) }
                }
            }
        }
    }
}
