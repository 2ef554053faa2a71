//! The commands that take a new business to a payment, a lost answer and its replay.

use actix_web::HttpRequest;
use maud::{Markup, html};
use serde_json::json;

use crate::cleo::contacts;
use crate::dashboard::collections::Group;
use crate::dashboard::usage::Usage;
use crate::dashboard::view::{controls, widgets};
use crate::dashboard::viewer::Viewer;
use crate::dashboard::{access, links};
use crate::engine::access::token::{Token, USUAL_TOKEN};
use crate::engine::books::Books;
use crate::engine::records::Filters;
use crate::engine::records::events::Event;
use crate::engine::requests::journal::{JournalEntry, Outcome, Search};
use crate::fixtures::DEMO;
use crate::operation::Pipeline;
use crate::primitives::error::Result;

const KEY: &str = "first-payment";

/// A page that shows the steps asks for itself again with this, so that no request takes them away.
pub const OPEN: (&str, &str) = ("steps", "open");

pub fn are_asked_for(http: &HttpRequest) -> bool {
    form_urlencoded::parse(http.query_string().as_bytes())
        .any(|(name, value)| (&*name, &*value) == OPEN)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// The business has nothing that the demo would erase.
    Untouched,
    /// It has no history, or has taken the first step.
    Due,
    /// They are not due, and the page shows them until they are hidden.
    AskedFor,
    OnOffer,
    /// They are done, or the business has no use for Cleo.
    Gone,
}

impl Steps {
    /// `newest` are the business's newest requests.
    pub async fn read(viewer: &Viewer<'_>, usage: &Usage, newest: &[JournalEntry]) -> Result<Self> {
        let read = async |books: &mut Books| {
            let search = Search {
                key: Some(KEY.to_owned()),
                ..Search::default()
            };
            let has_history = books.newest::<Event>(Filters::default()).await?.is_some();
            let business = &books.business;
            let is_set_up = business.webhook_endpoints > 0 || !business.fault_rules.is_empty();
            Ok((
                search.fetch(books, i64::MAX, 1).await?.pop(),
                has_history,
                is_set_up,
            ))
        };
        let (last_step, has_history, is_set_up) = viewer.tenant.with_books(read).await?;
        let is_touched =
            is_set_up || !usage.is_none() || newest.iter().any(|it| it.method != "GET");
        Ok(match last_step {
            Some(step) if step.outcome == Outcome::Replayed => Self::Gone,
            Some(step) if !step.answer_sent => Self::Due,
            _ if !has_history && !is_touched => Self::Untouched,
            _ if !has_history => Self::Due,
            _ if are_asked_for(viewer.http) => Self::AskedFor,
            _ if usage.shows(Group::Cleo) => Self::OnOffer,
            _ => Self::Gone,
        })
    }

    pub fn are_open(self) -> bool {
        matches!(self, Self::Untouched | Self::Due | Self::AskedFor)
    }
}

pub fn for_server(http: &HttpRequest, pipeline: &Pipeline) -> Markup {
    let url = quoted_url(http, pipeline);
    html! {
        section.card.steps {
            h2 { "No business yet" }
            @if access::is_hosted(pipeline) {
                p.soft { "Open one with the admin token. The answer holds the business's own token." }
                (widgets::command(&format!(
                    "curl -X POST {} \\\n  -H \"Authorization: Bearer $PLAYMONEY_ADMIN_TOKEN\"",
                    url("/_sandbox/businesses")
                )))
            } @else {
                p.soft { "The first call with any token opens one, and this page shows it." }
                h3 { "If you like, start with six months of history" }
                (widgets::command(&format!(
                    "curl -X PUT {} \\\n  -H \"Authorization: Bearer {USUAL_TOKEN}\" -d '{DEMO}'",
                    url("/_sandbox/fixture")
                )))
                (commands(&url, USUAL_TOKEN))
            }
        }
    }
}

/// For the list of businesses, once other tokens have opened some.
pub fn for_the_usual_token(http: &HttpRequest, pipeline: &Pipeline) -> Markup {
    html! { section.card.steps { h2 { "First steps" } (commands(&quoted_url(http, pipeline), USUAL_TOKEN)) } }
}

pub async fn for_business(viewer: &Viewer<'_>, steps: Steps) -> Result<Markup> {
    let usual = viewer
        .pipeline
        .engine
        .find(&Token::parse(USUAL_TOKEN)?)
        .await?;
    let is_usual = usual.is_some_and(|tenant| tenant.id == viewer.tenant.id);
    let load = |label| {
        controls::button(
            viewer,
            label,
            "sandbox_load_fixture",
            &json!({"document": DEMO}),
        )
    };
    let warning = "The demo erases all that this business has: its webhook endpoints, fault rules, \
                   Penny accounts, payments, keys and settings.";
    Ok(html! {
        section.card.steps #first-steps {
            div.heading {
                div {
                    h2 { @if steps == Steps::Untouched { "Nothing has happened here yet" } @else { "First steps" } }
                    p.soft {
                        "Run these, and watch this page."
                        @if !is_usual { " Set " code { "TOKEN" } " to this business's token first: the server keeps only its hash." }
                        " Or " a href=(viewer.links.to("/data")) { "import your own spreadsheets" } "."
                        @if steps == Steps::AskedFor { " " a href=(viewer.links.home) { "Hide these steps" } }
                    }
                }
                @if steps == Steps::Untouched {
                    div.buttons { small.soft { "It replaces this business's data and settings." } (load("Load the demo")) }
                } @else {
                    (widgets::dropdown("Load the demo", &html! { p.soft { (warning) } (load("Erase, and load the demo")) }))
                }
            }
            (commands(&quoted_url(viewer.http, viewer.pipeline), if is_usual { USUAL_TOKEN } else { "$TOKEN" }))
        }
    })
}

fn commands(url: &impl Fn(&str) -> String, token: &str) -> Markup {
    let payment = format!(
        "curl -i {} -H \"Authorization: Bearer {token}\" \\\n  \
         -H 'Content-Type: application/json' -H 'Idempotency-Key: {KEY}' \\\n  \
         -d '{{\"contactId\": \"{}\", \"amount\": 12500}}'",
        url("/v1/payments"),
        contacts::EXAMPLE_ID
    );
    html! {
        h3 { "1. Pay $125, and lose the answer" }
        (widgets::command(&format!("{payment} \\\n  -H 'Playmoney-Fault: after_commit:drop'")))
        h3 { "2. Send it again under the same key: you get the answer, and pay no more" }
        (widgets::command(&payment))
    }
}

/// Makes a path's URL into one word for a shell.
fn quoted_url(http: &HttpRequest, pipeline: &Pipeline) -> impl Fn(&str) -> String {
    let origin = links::server(http, pipeline);
    move |path| format!("'{}{path}'", origin.replace('\'', "%27"))
}
