//! A business's front page: its money, what waits for a person, and what just happened.

use maud::html;

use super::excerpt::Excerpt;
use super::first_steps::{self, Steps};
use super::{balances, faults, requests, waiting};
use crate::dashboard::collections::{cleo, penny, stripe};
use crate::dashboard::usage::Usage;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::faults::Action;
use crate::engine::pending::parking;
use crate::engine::requests::journal::Search;
use crate::primitives::error::Result;

const ROWS: u8 = 6;

pub async fn show(viewer: &Viewer<'_>, usage: &Usage) -> Result<Page> {
    let holds = viewer
        .tenant
        .with_books(async |books| parking::stopped_by(books, Action::Hold).await)
        .await?;
    let newest = requests::fetch(viewer, Search::default(), i64::MAX, ROWS.into()).await?;
    let steps = Steps::read(viewer, usage, &newest).await?;
    let mut movements = Vec::new();
    for collection in [
        &cleo::PAYMENTS,
        &stripe::PAYMENT_INTENTS,
        &penny::TRANSACTIONS,
    ] {
        if usage.has(collection.group) {
            movements.push(Excerpt::read(viewer, collection, arguments([]), ROWS).await?);
        }
    }
    let content = html! {
        h1.unseen { "Overview" }
        (balances::card(viewer, usage).await?)
        @if steps.are_open() { (first_steps::for_business(viewer, steps).await?) }
        @if !holds.is_empty() { (faults::held(viewer, &holds)) }
        (waiting::card(viewer, usage).await?)
        @for excerpt in movements.iter().filter(|it| !it.is_empty()) {
            (widgets::card(excerpt.title(), Some(&excerpt.address(viewer)), &excerpt.table(viewer)))
        }
        (widgets::card("Requests", Some(&viewer.links.to("/requests")), &requests::table(viewer, &newest, None)))
        @if steps == Steps::OnOffer { p.soft { a href=(viewer.links.with("", [first_steps::OPEN])) { "Show the first steps" } ": a payment, a lost answer and its replay." } }
    };
    let mut page = Page::new("Overview", content);
    if steps.are_open() {
        let chart = viewer.parameter("chart");
        let chart = chart.as_deref().map(|it| ("chart", it));
        page.address = Some(
            viewer
                .links
                .with("", chart.into_iter().chain([first_steps::OPEN])),
        );
    }
    Ok(page)
}
