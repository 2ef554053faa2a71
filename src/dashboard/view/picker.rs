//! Choosing one resource in a form: from a sorted list that the script can narrow, or by its name.

use maud::{Markup, html};
use serde_json::Value;

use super::json::Members;
use crate::cleo::contacts;
use crate::dashboard::collections::{self, Collection};
use crate::dashboard::offers::{Field, Fits};
use crate::dashboard::search::folding::fold;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::primitives::error::{Error, Result};

/// Of more than this many, one is typed and not picked.
const LONGEST_LIST: usize = 1_000;

/// Up to this many are all in view, and need no search.
const IN_VIEW: usize = 4;

pub struct Picker<'a> {
    pub field: &'a Field,
    pub slug: &'a str,
    pub fits: Fits,
    pub when_none_fits: &'a str,
    /// What the form is about.
    pub resource: &'a Value,
    pub chosen: Option<&'a str>,
}

impl Picker<'_> {
    pub async fn draw(&self, viewer: &Viewer<'_>) -> Result<Markup> {
        let Self {
            field,
            slug,
            chosen,
            ..
        } = *self;
        let collection =
            collections::at(slug).ok_or_else(|| Error::internal("no such collection"))?;
        let Some(all) = whole_list(viewer, collection).await? else {
            return Ok(html! {
                label.wide { (field.label) input name={ (slug) ":" (field.name) } value=[chosen] placeholder="Its whole name, or its id"; }
            });
        };
        let is_offered =
            |it: &&Value| (self.fits)(it, self.resource) || Some(collection.id_of(it)) == chosen;
        let option = |it| {
            (
                collection.id_of(it),
                Members::first_of(it, "name|email|id")
                    .as_str()
                    .unwrap_or_default(),
                Members::text(it, "email"),
            )
        };
        let mut options: Vec<_> = all.iter().filter(is_offered).map(option).collect();
        if all.is_empty() && slug == "contacts" {
            options.push((contacts::EXAMPLE_ID, contacts::EXAMPLE_NAME, ""));
        }
        options.sort_by_cached_key(|&(_, name, _)| fold(name));
        // A choice is the person's to make, unless there is none.
        let chosen = match options.as_slice() {
            [(only, ..)] if field.is_required => Some(*only),
            _ => chosen,
        };
        let name = format!("text:{}", field.name);
        Ok(html! {
            fieldset.picker.wide {
                legend { (field.label) }
                input type="hidden" name=(name) value="";
                @if options.len() > IN_VIEW {
                    input.narrow type="text" placeholder="Search" aria-label={ "Search: " (field.label) } autocomplete="off";
                }
                div.options {
                    @if !field.is_required && !options.is_empty() { label { input type="radio" name=(name) value="" checked; span { "None" } } }
                    @for (id, title, email) in &options {
                        label data-action=(id) data-words=(fold(title)) {
                            input type="radio" name=(name) value=(id) checked[Some(*id) == chosen];
                            span { (title) }
                            @if email != title { small { (email) } }
                        }
                    }
                    p.none { @if options.is_empty() { (self.when_none_fits) } @else { "None that can be chosen has that name." } }
                }
            }
        })
    }
}

/// None if it is too long.
async fn whole_list(viewer: &Viewer<'_>, collection: &Collection) -> Result<Option<Vec<Value>>> {
    let (mut all, mut query) = (Vec::new(), arguments([("limit", "100")]));
    while all.len() < LONGEST_LIST {
        let page = viewer.read(collection.list, query.clone()).await?;
        all.extend_from_slice(page.items("data"));
        match collection.cursor_after(&page) {
            Some(place) => query.insert(collection.cursor().into(), place.into()),
            None => return Ok(Some(all)),
        };
    }
    Ok(None)
}
