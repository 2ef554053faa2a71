//! The commands that take a new business to a payment, a lost answer and its replay.

use actix_web::HttpRequest;
use maud::{Markup, html};
use serde_json::json;

use crate::cleo::contacts;
use crate::dashboard::access;
use crate::dashboard::view::{controls, widgets};
use crate::dashboard::viewer::Viewer;
use crate::engine::access::token::{Token, USUAL_TOKEN};
use crate::engine::books::Books;
use crate::engine::records::Filters;
use crate::engine::records::events::Event;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::webhooks::endpoint::Endpoint;
use crate::fixtures::DEMO;
use crate::http::access::origin;
use crate::operation::Pipeline;
use crate::penny::accounts::Account;
use crate::primitives::error::Result;

const KEY: &str = "first-payment";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Untouched,
    /// It has no history, but has endpoints, rules or accounts, or has taken the first step.
    Begun,
    Done,
}

impl Progress {
    /// `requests` are the business's newest.
    pub async fn read(books: &mut Books, requests: &[JournalEntry]) -> Result<Self> {
        let mut steps = requests.iter().filter(|it| it.key.as_deref() == Some(KEY));
        if let Some(last) = steps.next() {
            return Ok(if last.outcome == Outcome::Replayed {
                Self::Done
            } else {
                Self::Begun
            });
        }
        if books.newest::<Event>(Filters::default()).await?.is_some() {
            return Ok(Self::Done);
        }
        let is_untouched = requests.iter().all(|it| it.method == "GET")
            && books.business.fault_rules.is_empty()
            && books
                .newest::<Endpoint>(Filters::default())
                .await?
                .is_none()
            && !has_own_account(books).await?;
        Ok(if is_untouched {
            Self::Untouched
        } else {
            Self::Begun
        })
    }
}

/// Whether it has a Penny account beside the two that every business opens with.
async fn has_own_account(books: &mut Books) -> Result<bool> {
    Ok(books.all::<Account>(Filters::default(), 3).await?.len() > 2)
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

pub async fn for_business(viewer: &Viewer<'_>, progress: Progress) -> Result<Markup> {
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
                    h2 { @if progress == Progress::Untouched { "Nothing has happened here yet" } @else { "First steps" } }
                    p.soft {
                        "Run these, and watch this page."
                        @if !is_usual { " Set " code { "TOKEN" } " to this business's token first: the server keeps only its hash." }
                    }
                }
                @if progress == Progress::Untouched {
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
    let origin = origin(http).unwrap_or_else(|| pipeline.engine.setup.url.clone());
    move |path| format!("'{}{path}'", origin.replace('\'', "%27"))
}
