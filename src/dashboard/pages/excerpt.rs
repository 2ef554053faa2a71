//! Some of a collection, as a table.

use maud::{Markup, html};
use serde_json::Value;

use crate::dashboard::collections::{Collection, Heading};
use crate::dashboard::names::Names;
use crate::dashboard::offers::Offer;
use crate::dashboard::view::json::Members;
use crate::dashboard::view::{controls, fields, widgets};
use crate::dashboard::viewer::{Arguments, Viewer, texts};
use crate::dashboard::{annotations, search};
use crate::primitives::error::{Error, Result};

/// The fields whose ends matter, and which wrap where others are cut.
const NEVER_CUT: [&str; 3] = ["attempts", "url", "endpointId"];

/// Those that hold the API's own words, and wrap only between words.
const KEYWORDS: [&str; 2] = ["type", "eventType"];

/// Newest first.
pub struct Excerpt {
    pub collection: &'static Collection,
    pub filters: Arguments,
    /// With their annotations.
    pub resources: Vec<Value>,
    pub names: Names,
    next: Option<String>,
}

impl Excerpt {
    /// `query` is what the collection's list operation takes, a `status`, and `q` for words to
    /// search for.
    pub async fn read(
        viewer: &Viewer<'_>,
        collection: &'static Collection,
        mut query: Arguments,
        limit: u8,
    ) -> Result<Self> {
        let mut filters = query.clone();
        filters.remove(collection.cursor());
        let is_search = query.contains_key("q")
            || (query.contains_key("status") && !collection.lists_by_status());
        let (resources, next) = if is_search {
            matches(viewer, collection, &query, limit.into()).await?
        } else {
            query.insert("limit".to_owned(), limit.into());
            let page = viewer.read(collection.list, query).await?;
            let next = collection.cursor_after(&page).map(str::to_owned);
            (page.items("data").to_vec(), next)
        };
        let resources = annotations::add(viewer, resources).await?;
        let names = Names::in_resources(viewer, &resources).await?;
        Ok(Self {
            collection,
            filters,
            resources,
            names,
            next,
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
    pub fn address_with(&self, viewer: &Viewer, parameter: &str, value: Option<&str>) -> String {
        let kept = texts(&self.filters).filter(|&(name, _)| name != parameter);
        let query = kept.chain(value.map(|value| (parameter, value)));
        viewer
            .links
            .with(&format!("/{}", self.collection.slug), query)
    }

    pub fn older(&self, viewer: &Viewer) -> Option<String> {
        let cursor = self.collection.cursor();
        Some(self.address_with(viewer, cursor, Some(self.next.as_ref()?)))
    }

    pub fn table_and_rest(&self, viewer: &Viewer) -> Markup {
        html! {
            (self.table(viewer))
            @if let Some(address) = self.older(viewer) { (widgets::rest("Only the newest are shown.", &[("See older ones", address)])) }
        }
    }

    /// A column that no row fills leaves its room to the others.
    pub fn table(&self, viewer: &Viewer) -> Markup {
        let collection = self.collection;
        let is_filled = |(_, field): &&Heading| {
            self.resources
                .iter()
                .any(|it| it.first_field(field).is_some())
        };
        let columns: Vec<_> = collection.columns.iter().filter(is_filled).collect();
        let has_buttons = collection.offers.iter().any(Offer::is_one_click);
        let row = |resource| {
            let id = collection.id_of(resource);
            html! {
                tr id=(id) {
                    @for (place, (_, field)) in columns.iter().enumerate() {
                        @let text = fields::brief(resource, field, &self.names);
                        td.figure[fields::is_money(field)].whole[NEVER_CUT.contains(field)].words[KEYWORDS.contains(field)] {
                            @if place == 0 { a.row href=(viewer.links.resource(collection, id)) { (text) } } @else { (text) }
                        }
                    }
                    @if has_buttons { td.buttons { (controls::one_click(viewer, collection, resource)) } }
                }
            }
        };
        let headings = columns.iter().map(|&&(heading, _)| heading);
        let headings: Vec<_> = headings.chain(has_buttons.then_some("")).collect();
        let so_far = if self.filters.is_empty() {
            "yet"
        } else {
            "match"
        };
        let when_empty = format!("No {} {so_far}.", self.title().to_lowercase());
        widgets::table(
            &headings,
            &self.resources.iter().map(row).collect::<Vec<_>>(),
            &when_empty,
        )
    }
}

/// A page of a search, and the cursor of the next.
async fn matches(
    viewer: &Viewer<'_>,
    collection: &Collection,
    query: &Arguments,
    limit: usize,
) -> Result<(Vec<Value>, Option<String>)> {
    let cursor = collection.cursor();
    let given = |name| query.get(name).and_then(Value::as_str);
    let before = given(cursor).map_or(Ok(i64::MAX), str::parse);
    let before = before.map_err(|_| Error::invalid(cursor, "comes from another list"))?;
    let values: Vec<_> = texts(query)
        .filter(|&(name, _)| name != "q" && name != cursor)
        .collect();
    let mut found =
        search::find(viewer, collection, given("q"), &values, before, limit + 1).await?;
    let has_more = found.len() > limit;
    found.truncate(limit);
    let mut resources = Vec::new();
    for (id, _) in &found {
        resources.push(viewer.get(collection, id).await?);
    }
    let last = found.last().filter(|_| has_more);
    Ok((resources, last.map(|(_, sequence)| sequence.to_string())))
}
