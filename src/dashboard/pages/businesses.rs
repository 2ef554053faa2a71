//! Every business on the server, the last used first.

use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};

use super::first_steps;
use crate::cleo::balance::BalanceAccount;
use crate::dashboard::access;
use crate::dashboard::links::{self, BUSINESSES, Links};
use crate::dashboard::view::layout::{self, Page};
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::number_in;
use crate::engine::business::BusinessId;
use crate::engine::lifecycle::summaries::Summary;
use crate::engine::system;
use crate::http::prefix::public_path;
use crate::operation::Pipeline;
use crate::primitives::error::Result;
use crate::primitives::money::Currency;
use crate::primitives::text::counted;

const PAGE_SIZE: u8 = 50;

pub struct Listing {
    summaries: Vec<Summary>,
    skipped: i64,
    has_more: bool,
}

impl Listing {
    pub async fn read(http: &HttpRequest, pipeline: &Pipeline) -> Result<Self> {
        let skipped = i64::from(number_in::<u32>(http, "skip")?.unwrap_or(0));
        let (account, limit) = (
            BalanceAccount::Available.account().name,
            i64::from(PAGE_SIZE) + 1,
        );
        let mut summaries = pipeline.engine.businesses(&account, limit, skipped).await?;
        let has_more = summaries.len() > usize::from(PAGE_SIZE);
        summaries.truncate(PAGE_SIZE.into());
        Ok(Self {
            summaries,
            skipped,
            has_more,
        })
    }

    pub fn only_one(&self) -> Option<BusinessId> {
        match self.summaries.as_slice() {
            [only] if self.skipped == 0 => Some(only.id),
            _ => None,
        }
    }

    pub fn show(&self, http: &HttpRequest, pipeline: &Pipeline) -> HttpResponse {
        let rows: Vec<_> = self.summaries.iter().map(|it| row(http, it)).collect();
        let newest = public_path(http, BUSINESSES);
        let older = format!("{newest}?skip={}", self.skipped + i64::from(PAGE_SIZE));
        let is_empty = rows.is_empty() && self.skipped == 0;
        let has_steps =
            !access::is_hosted(pipeline) && (is_empty || first_steps::are_asked_for(http));
        let content = html! {
            header.heading {
                div { h1 { "Businesses" } p.soft { "Each token has a business of its own, with its own money, clock and faults." } }
                (layout::token_form(http, "Open", None))
            }
            @if is_empty {
                (first_steps::for_server(http, pipeline))
            } @else {
                section.card { (widgets::table(&["Business", "Cleo balance", "Requests", "Id", "Last used"], &rows, "No more businesses.")) }
                (widgets::pager((self.skipped > 0).then_some(newest), self.has_more.then_some(older)))
                @if has_steps { (first_steps::for_the_usual_token(http, pipeline)) }
            }
        };
        let (name, value) = first_steps::OPEN;
        let address = if is_empty && has_steps {
            public_path(http, format_args!("{}?{name}={value}", http.path()))
        } else {
            links::own(http)
        };
        let page = Page::new("Businesses", content);
        layout::plain(http, &page, Some(&address), access::is_hosted(pipeline))
    }
}

fn row(http: &HttpRequest, summary: &Summary) -> Markup {
    let minutes = (system::wall_time().millis() - summary.last_used.millis()) / 60_000;
    html! {
        tr id=(summary.id) {
            td { a.row href=(Links::of(http, summary.id).home) { (summary.business.settings.name.as_str()) } }
            td.figure { (Currency::USD.show(summary.balance)) }
            td { (counted(summary.business.requests, "request")) }
            td.whole { code { (summary.id) } }
            td {
                @match minutes {
                    ..1 => "Just now",
                    1..60 => { (counted(minutes, "minute")) " ago" }
                    60..1_440 => { (counted(minutes / 60, "hour")) " ago" }
                    _ => { (counted(minutes / 1_440, "day")) " ago" }
                }
            }
        }
    }
}
