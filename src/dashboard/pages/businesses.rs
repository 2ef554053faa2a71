//! Every business on the server, the last used first.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};

use super::first_steps;
use crate::dashboard::view::layout::{self, Page};
use crate::dashboard::view::widgets;
use crate::dashboard::{BUSINESSES, access, viewer};
use crate::db::{Row, params};
use crate::engine::business::{Business, BusinessId};
use crate::engine::system;
use crate::http::page;
use crate::operation::Pipeline;
use crate::primitives::error::{Error, Result};
use crate::primitives::money::Currency;
use crate::primitives::text::counted;
use crate::primitives::time::Timestamp;

const PAGE_SIZE: u8 = 50;

/// It locks no business, and reads a balance only for those that it returns.
const NEWEST: &str = "SELECT id, document, seen_wall, \
    (SELECT balance FROM ledger_accounts WHERE business_id = chosen.id AND name = 'cleo:available') \
    FROM (SELECT id, document, seen_wall FROM businesses ORDER BY seen_wall DESC, id LIMIT $1 OFFSET $2) AS chosen \
    ORDER BY seen_wall DESC, id";

pub struct Listing {
    summaries: Vec<Summary>,
    skipped: i64,
    has_more: bool,
}

struct Summary {
    id: BusinessId,
    business: Business,
    last_used: Timestamp,
    available: i64,
}

impl Listing {
    pub async fn read(http: &HttpRequest, pipeline: &Pipeline) -> Result<Self> {
        let skip =
            form_urlencoded::parse(http.query_string().as_bytes()).find(|(name, _)| name == "skip");
        let skipped = skip.map_or(Ok(0), |(_, number)| number.parse::<u32>());
        let skipped =
            i64::from(skipped.map_err(|_| Error::invalid("skip", "must be a whole number"))?);
        let mut rows = pipeline
            .engine
            .db
            .query(NEWEST, params![i64::from(PAGE_SIZE) + 1, skipped])
            .await?;
        let has_more = rows.len() > usize::from(PAGE_SIZE);
        rows.truncate(PAGE_SIZE.into());
        let read = |mut row: Row| {
            Ok(Summary {
                id: BusinessId(row.int()?),
                business: row.document()?,
                last_used: row.time()?,
                available: row.optional_int()?.unwrap_or(0),
            })
        };
        Ok(Self {
            summaries: rows.into_iter().map(read).collect::<Result<_>>()?,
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
        let rows: Vec<_> = self.summaries.iter().map(Summary::row).collect();
        let older = format!("{BUSINESSES}?skip={}", self.skipped + i64::from(PAGE_SIZE));
        let content = html! {
            header.heading {
                div { h1 { "Businesses" } p.soft { "Each token has a business of its own, with its own money, clock and faults." } }
                (layout::token_form("Open"))
            }
            @if rows.is_empty() && self.skipped == 0 {
                (first_steps::for_server(http, pipeline))
            } @else {
                section.card { (widgets::table(&["Business", "Available", "Requests", "Id", "Last used"], &rows, "No more businesses.")) }
                (widgets::pager((self.skipped > 0).then(|| BUSINESSES.to_owned()), self.has_more.then_some(older)))
            }
        };
        let page = Page {
            title: "Businesses".to_owned(),
            content,
        };
        let address = http.uri().path_and_query().map(ToString::to_string);
        page::html(
            StatusCode::OK,
            layout::plain(&page, address.as_deref(), access::is_hosted(pipeline)),
        )
    }
}

impl Summary {
    fn row(&self) -> Markup {
        let minutes = (system::wall_time().millis() - self.last_used.millis()) / 60_000;
        html! {
            tr id=(self.id) {
                td { a.row href=(viewer::home_of(self.id)) { (self.business.settings.name.as_str()) } }
                td.figure { (Currency::USD.show(self.available)) }
                td { (counted(self.business.requests, "request")) }
                td { code { (self.id) } }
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
}
