//! The list and the detail page of every collection.

use maud::{Markup, html};
use serde_json::Value;

use super::ledger::Postings;
use crate::dashboard::collections::Collection;
use crate::dashboard::offers::Offer;
use crate::dashboard::search::{self, Wanted};
use crate::dashboard::view::fields::{self, Names};
use crate::dashboard::view::json::{self, Members};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{controls, widgets};
use crate::dashboard::viewer::{Arguments, Viewer, arguments, texts};
use crate::primitives::error::{Error, Result};
use crate::primitives::text;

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
    /// `query` is what the collection's list operation takes, and `q` for words to search for.
    pub async fn read(
        viewer: &Viewer<'_>,
        collection: &'static Collection,
        mut query: Arguments,
        limit: u8,
    ) -> Result<Self> {
        let cursor = collection.cursor();
        let mut filters = query.clone();
        filters.remove(cursor);
        let (resources, following) = if query.contains_key("q") {
            matches(viewer, collection, &query.into(), limit.into()).await?
        } else {
            query.insert("limit".to_owned(), limit.into());
            let page = viewer.read(collection.list, query).await?;
            let following = collection.cursor_after(&page).map(str::to_owned);
            (page.items("data").to_vec(), following)
        };
        Ok(Self {
            collection,
            filters,
            names: Names::in_resources(viewer, &resources).await?,
            resources,
            next: following,
        })
    }

    pub fn title(&self) -> &str {
        self.collection.title
    }

    /// Whether there are older ones.
    pub fn is_cut(&self) -> bool {
        self.next.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.resources.is_empty()
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.resources.iter().all(|it| self.resources.contains(it))
    }

    pub fn address(&self, viewer: &Viewer) -> String {
        self.address_with(viewer, "", None)
    }

    /// The list's address, with one parameter changed or taken away.
    fn address_with(&self, viewer: &Viewer, parameter: &str, value: Option<&str>) -> String {
        let kept = texts(&self.filters).filter(|&(name, _)| name != parameter);
        let query = kept.chain(value.map(|value| (parameter, value)));
        viewer
            .links
            .with(&format!("/{}", self.collection.slug), query)
    }

    fn older(&self, viewer: &Viewer) -> Option<String> {
        let cursor = self.collection.cursor();
        Some(self.address_with(viewer, cursor, Some(self.next.as_ref()?)))
    }

    pub fn table_and_rest(&self, viewer: &Viewer) -> Markup {
        html! {
            (self.table(viewer))
            @if let Some(address) = self.older(viewer) { (widgets::rest("Only the newest are shown.", &[("See older ones", address)])) }
        }
    }

    /// With the first `width` columns.
    pub fn rows(&self, viewer: &Viewer, width: usize, has_buttons: bool) -> Vec<Markup> {
        let collection = self.collection;
        let row = |resource| {
            let id = collection.id_of(resource);
            html! {
                tr id=(id) {
                    @for (place, (_, field)) in collection.columns.iter().take(width).enumerate() {
                        @let text = fields::brief(resource, field, &self.names);
                        td.figure[fields::is_money(field)] {
                            @if place == 0 { a.row href=(viewer.links.resource(collection, id)) { (text) } } @else { (text) }
                        }
                    }
                    @if has_buttons { td.buttons { (controls::one_click(viewer, collection, resource)) } }
                }
            }
        };
        self.resources.iter().map(row).collect()
    }

    pub fn table(&self, viewer: &Viewer) -> Markup {
        let width = self.collection.columns.len();
        let has_buttons = self.collection.offers.iter().any(Offer::is_one_click);
        let headings = self.collection.columns.iter().map(|&(heading, _)| heading);
        let headings: Vec<_> = headings.chain(has_buttons.then_some("")).collect();
        let so_far = if self.filters.is_empty() {
            "yet"
        } else {
            "match"
        };
        let when_empty = format!("No {} {so_far}.", self.title().to_lowercase());
        widgets::table(
            &headings,
            &self.rows(viewer, width, has_buttons),
            &when_empty,
        )
    }
}

/// A page of a search, and the cursor of the next.
async fn matches(
    viewer: &Viewer<'_>,
    collection: &Collection,
    query: &Value,
    limit: usize,
) -> Result<(Vec<Value>, Option<String>)> {
    let cursor = collection.cursor();
    let mut names = query.as_object().into_iter().flat_map(Arguments::keys);
    if let Some(other) = names.find(|it| !["q", "status", cursor].contains(&it.as_str())) {
        return Err(Error::invalid(
            text::excerpt(other, 64),
            "cannot narrow a search",
        ));
    }
    let before = query
        .member(cursor)
        .as_str()
        .map_or(Ok(i64::MAX), str::parse);
    let before = before.map_err(|_| Error::invalid(cursor, "comes from another list"))?;
    let (wanted, status) = (Wanted::new(query.text("q")), query.member("status"));
    let has_status = |it: &Value| status.is_null() || it.member("status") == status;
    let mut found =
        search::scan(viewer, collection, &wanted, has_status, before, limit + 1).await?;
    let has_more = found.len() > limit;
    found.truncate(limit);
    let mut resources = Vec::new();
    for (id, _) in &found {
        resources.push(viewer.get(collection, id).await?);
    }
    let last = found.last().filter(|_| has_more);
    Ok((resources, last.map(|(_, sequence)| sequence.to_string())))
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

pub async fn detail(
    viewer: &Viewer<'_>,
    collection: &'static Collection,
    id: &str,
) -> Result<Page> {
    let resource = viewer.get(collection, id).await?;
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
                p.crumbs { a href=(viewer.links.to(format_args!("/{}", collection.slug))) { (collection.title) } " / " code { (id) } }
                h1 {
                    @if let Some(sum) = sum { (fields::brief(&resource, sum, &names)) span.soft { " · " } }
                    (fields::brief(&resource, name, &names)) " " (fields::brief(&resource, "status", &names))
                }
            }
            div.buttons { (controls::for_resource(viewer, collection, &resource).await?) }
        }
        div.halves {
            (widgets::card("Details", None, &fields::facts(viewer, &resource, &names, &left_out)))
            @if !events.items("data").is_empty() { (widgets::card("History", None, &history(viewer, id, &events))) }
        }
        @for field in ["lineItems", "attempts"].into_iter().filter(|field| !resource.items(field).is_empty()) {
            (widgets::card(&widgets::label(field), None, &fields::rows(resource.items(field), &names)))
        }
        @if !postings.is_empty() { (widgets::card("Ledger entries", None, &postings.table_and_rest(viewer))) }
        @for excerpt in related.iter().filter(|excerpt| !excerpt.is_empty()) {
            (widgets::card(excerpt.collection.title, Some(&excerpt.address(viewer)), &excerpt.table_and_rest(viewer)))
        }
        details.card #json { summary { "As the API returns it" } (json::block(&resource)) }
    };
    Ok(Page::new(id, content))
}

fn history(viewer: &Viewer, id: &str, events: &Value) -> Markup {
    html! {
        @if events.member("nextCursor").is_string() {
            (widgets::rest("Only the newest are shown.", &[("All events", viewer.links.with("/events", [("resourceId", id)]))]))
        }
        ol.timeline {
            @for event in events.items("data").iter().rev() {
                li id=(event.text("id")) {
                    (fields::reference(viewer, event.text("id"), Some(event.text("type"))))
                    @if let Ok(moment) = event.text("timestamp").parse() { (widgets::time(moment, widgets::MINUTE)) }
                }
            }
        }
    }
}
