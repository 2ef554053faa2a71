//! Every business on the server, the last used first.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};

use super::first_steps;
use crate::cleo::balance::BalanceAccount;
use crate::dashboard::view::layout::{self, Page};
use crate::dashboard::view::widgets;
use crate::dashboard::{BUSINESSES, access, viewer};
use crate::engine::business::BusinessId;
use crate::engine::summaries::Summary;
use crate::engine::system;
use crate::http::page;
use crate::http::prefix::public_path;
use crate::operation::Pipeline;
use crate::primitives::error::{Error, Result};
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
        let skip =
            form_urlencoded::parse(http.query_string().as_bytes()).find(|(name, _)| name == "skip");
        let skipped = skip.map_or(Ok(0), |(_, number)| number.parse::<u32>());
        let skipped =
            i64::from(skipped.map_err(|_| Error::invalid("skip", "must be a whole number"))?);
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
        let content = html! {
            header.heading {
                div { h1 { "Businesses" } p.soft { "Each token has a business of its own, with its own money, clock and faults." } }
                (layout::token_form(http, "Open"))
            }
            @if rows.is_empty() && self.skipped == 0 {
                (first_steps::for_server(http, pipeline))
            } @else {
                section.card { (widgets::table(&["Business", "Available", "Requests", "Id", "Last used"], &rows, "No more businesses.")) }
                (widgets::pager((self.skipped > 0).then_some(newest), self.has_more.then_some(older)))
            }
        };
        let page = Page {
            title: "Businesses".to_owned(),
            content,
        };
        let address = public_path(http, super::own_address(http));
        page::html(
            StatusCode::OK,
            layout::plain(http, &page, Some(&address), access::is_hosted(pipeline)),
        )
    }
}

fn row(http: &HttpRequest, summary: &Summary) -> Markup {
    let minutes = (system::wall_time().millis() - summary.last_used.millis()) / 60_000;
    html! {
        tr id=(summary.id) {
            td { a.row href=(viewer::home_of(http, summary.id)) { (summary.business.settings.name.as_str()) } }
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
