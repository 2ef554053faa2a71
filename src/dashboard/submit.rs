//! Carrying out a posted form.

use std::fmt::Display;

use actix_web::HttpResponse;
use actix_web::http::header::{self, HeaderName};
use maud::{Markup, html};
use serde_json::Value;
use url::{Position, Url};

use super::actions::Then::{self, GoToList, Reveal, Say, ShowLink, Tell};
use super::actions::then;
use super::collections::cleo::INVOICES;
use super::confirmations::{Change, Moment};
use super::form::Form;
use super::links::see_other;
use super::offers::cleo::SEND_NOW;
use super::once::{self, Earlier};
use super::pages::{self, secret};
use super::view::json::Members;
use super::view::layout::{self, Page};
use super::viewer::{Viewer, arguments};
use super::{refusals, search};
use crate::http::request;
use crate::primitives::error::{Code, Error, Result};

/// Tells the script that the form's key is spent, and how. A redirect says so too.
const OUTCOME: HeaderName = HeaderName::from_static("playmoney-outcome");

/// The script sends it. It stays on its page, and needs only the words of the answer.
const SCRIPT: &str = "playmoney-script";

pub async fn perform(viewer: &Viewer<'_>, body: &[u8]) -> Result<HttpResponse> {
    let form = Form::read(body);
    match carry_out(viewer, &form).await {
        Err(error) if error.status < 500 && error.code != Code::Unauthorized => {
            let content = html! {
                @for refusal in refusals::in_words(&form, &error) {
                    p.bad role="alert" data-field=[refusal.field] { (refusal.words) }
                }
            };
            notice(viewer, error.status, "That did not work", &content).await
        }
        answer => answer,
    }
}

async fn carry_out(viewer: &Viewer<'_>, form: &Form) -> Result<HttpResponse> {
    let then = then(&form.operation)
        .ok_or_else(|| Error::invalid("operation", "is not one that the dashboard offers"))?;
    if !form.mistakes.is_empty() {
        let details = form.mistakes.clone();
        return Err(Error {
            details,
            ..Code::ValidationError.because("")
        });
    }
    let mut arguments = form.arguments.clone();
    for (argument, (collection, name)) in &form.named {
        let id = search::id_of(viewer, collection, argument, name).await?;
        arguments.insert(argument.clone(), id.into());
    }
    let sends_now = arguments.shift_remove(SEND_NOW.name).is_some();
    let before = Moment::read(viewer, &arguments).await?;
    let outcome = match (then, &form.key) {
        // An invoice has one link, however often it is asked for.
        (ShowLink, _) | (_, None) => Ok(viewer.call(&form.operation, arguments).await?),
        (_, Some(key)) => once::run(viewer, key, &form.operation, arguments).await?,
    };
    let answer = match outcome {
        Ok(answer) => answer,
        Err(earlier) => return sent_before(viewer, earlier, then).await,
    };
    let back = way_back(viewer);
    match then {
        _ if sends_now => send_invoice(viewer, answer.text("id")).await,
        Say(_) | Tell(_) if !is_from_script(viewer) => Ok(see_other(&back)),
        Say(words) => done(viewer, words).await,
        Tell(describe) => match Moment::read(viewer, &form.arguments).await {
            Ok(after) => {
                done(
                    viewer,
                    &describe(&Change {
                        before,
                        after,
                        answer,
                    }),
                )
                .await
            }
            Err(_) => done(viewer, "Done").await,
        },
        GoToList => {
            let list = back.rsplit_once('/').map(|(list, _)| list);
            let list = list.filter(|it| it.starts_with(&viewer.links.home));
            Ok(see_other(list.unwrap_or(&back)))
        }
        ShowLink => {
            let id = form.arguments.get("invoiceId").and_then(Value::as_str);
            Ok(see_other(
                &viewer.links.resource(&INVOICES, id.unwrap_or_default()),
            ))
        }
        Reveal(member) => with_outcome(
            "revealed",
            secret::show(viewer, member, answer.text(member), &back),
        ),
    }
}

/// Sends a new invoice, and goes to its page, which shows its link.
async fn send_invoice(viewer: &Viewer<'_>, id: &str) -> Result<HttpResponse> {
    for (operation, so_far) in [
        ("send_invoice", "drafted, but not sent"),
        ("create_payment_link", "sent, but has no link"),
    ] {
        if let Err(error) = viewer.call(operation, arguments([("invoiceId", id)])).await {
            let cause = error
                .message
                .split(". ")
                .next()
                .unwrap_or_default()
                .replace('`', "");
            let content = html! { p.bad role="alert" { "The invoice is " (so_far) ". " (cause) } };
            return with_outcome(
                "partly-done",
                notice(viewer, error.status, "Partly done", &content).await?,
            );
        }
    }
    Ok(see_other(&viewer.links.resource(&INVOICES, id)))
}

async fn done(viewer: &Viewer<'_>, words: &str) -> Result<HttpResponse> {
    let content = html! { p role="alert" { (words) } };
    with_outcome(Earlier::Done, notice(viewer, 200, "Done", &content).await?)
}

fn with_outcome(outcome: impl Display, mut page: HttpResponse) -> Result<HttpResponse> {
    let outcome = outcome.to_string().try_into().map_err(Error::internal)?;
    page.headers_mut().insert(OUTCOME, outcome);
    Ok(page)
}

async fn sent_before(viewer: &Viewer<'_>, earlier: Earlier, then: Then) -> Result<HttpResponse> {
    let (status, fate, advice) = match earlier {
        Earlier::Done => (200, "went through", ""),
        Earlier::DoneWithOtherValues => (
            409,
            "went through with other values",
            " If you mean both, send these from the form again.",
        ),
        Earlier::Unknown => (
            409,
            "may have gone through",
            " Look for it before you send it from the form again.",
        ),
    };
    let content = html! {
        p.soft role="alert" {
            "This form was sent before, and " (fate) ". Nothing more was done." (advice)
            @if let Reveal(member) = then { " Its " (member) " is shown only once. If you lack it, make a new " (member) "." }
        }
    };
    with_outcome(
        earlier,
        notice(viewer, status, "Already sent", &content).await?,
    )
}

/// With no script, it is a page of the business.
async fn notice(
    viewer: &Viewer<'_>,
    status: u16,
    title: &str,
    content: &Markup,
) -> Result<HttpResponse> {
    let page = Page::notice(
        title,
        &html! { (content) a.button href=(way_back(viewer)) { "Go back" } },
    );
    let page = if is_from_script(viewer) {
        layout::plain(viewer.http, &page, None, false)
    } else {
        pages::frame(viewer)
            .await?
            .around(viewer, None, None, &page)
    };
    Ok(layout::with_status(status, page))
}

fn is_from_script(viewer: &Viewer) -> bool {
    viewer.http.headers().contains_key(SCRIPT)
}

/// The page that the form was on, if it is one of this business's.
fn way_back(viewer: &Viewer) -> String {
    let home = viewer.links.home.clone();
    request::header(viewer.http, header::REFERER)
        .and_then(|referer| Url::parse(&referer).ok())
        .map(|url| url[Position::BeforePath..Position::AfterQuery].to_owned())
        .filter(|address| address.starts_with(&home))
        .unwrap_or(home)
}
