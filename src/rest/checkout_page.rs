//! `/checkout/{business}/{secret}`: where a buyer pays a Stripe Checkout Session, or passes 3-D Secure.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::pay_page::{layout, wants_a_page};
use crate::engine::books::Books;
use crate::engine::business::BusinessId;
use crate::engine::requests::answer::Answer;
use crate::http::{access, page, request};
use crate::operation::{CheckedRequest, Credential, Pipeline, RawRequest, ResponseAction};
use crate::primitives::error::{Code, Error, Result};
use crate::stripe::{Members, Object, buyer, currency_of};

type Address = Path<(String, String)>;

/// The business, its name, and the session or the intent.
struct Found(BusinessId, String, Object);

pub async fn show(pipeline: Data<Pipeline>, at: Address) -> Result<HttpResponse> {
    Ok(respond(StatusCode::OK, find(&pipeline, &at).await?, None))
}

/// Acts through the pipeline, so that of any number of posts exactly one moves the money.
pub async fn submit(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    at: Address,
    form: Bytes,
) -> Result<HttpResponse> {
    let Some(found) = find(&pipeline, &at).await? else {
        return Ok(respond(StatusCode::NOT_FOUND, None, None));
    };
    let answer = act(&http, &pipeline, &found, &form).await?;
    let (step, found) = (answer.text().parse::<Value>()?, find(&pipeline, &at).await?);
    let subject = found.as_ref().map(|it| &it.2);
    let is_declined = step.has("decline") && subject.is_some_and(is_session);
    // A program needs the status. A buyer who clicked twice goes where the first click led.
    let paid = subject
        .filter(|_| wants_a_page(&http))
        .and_then(buyer::success_url);
    if let Some(next) = step
        .text("redirectTo")
        .filter(|_| !is_declined)
        .or(paid.as_deref())
    {
        return Ok(HttpResponse::SeeOther()
            .insert_header((header::LOCATION, next))
            .finish());
    }
    let status = StatusCode::from_u16(if is_declined { 402 } else { answer.status });
    let problem = step.text("decline").or(step.text("error.message"));
    Ok(respond(status.map_err(Error::internal)?, found, problem))
}

fn is_session(subject: &Object) -> bool {
    subject.has("mode")
}

async fn act(
    http: &HttpRequest,
    pipeline: &Pipeline,
    found: &Found,
    form: &[u8],
) -> Result<Answer> {
    let (Found(business, _, subject), mut arguments) = (found, Map::new());
    for (name, text) in form_urlencoded::parse(form).filter(|it| !it.1.trim().is_empty()) {
        let switch = (name == "fail").then(|| json!(text != "false"));
        arguments.insert(name.into(), switch.unwrap_or(text.trim().into()));
    }
    arguments.insert("id".to_owned(), subject.at("id").clone());
    let name = subject
        .text("mode")
        .map_or(buyer::AUTHENTICATE, |_| buyer::PAY);
    let operation = pipeline.catalog.named(name).cloned();
    let operation = operation.ok_or_else(|| Error::internal("the catalog has no buyer"))?;
    let (id, credential) = (request::id(http), Credential::Business(*business));
    let mut raw = RawRequest::of_arguments(id, operation, credential, arguments)?;
    raw.origin = access::origin(http);
    match pipeline.submit(CheckedRequest::new(raw), ()).await {
        ResponseAction::Send(answer) => Ok(answer),
        _ => Err(Error::internal("the call ended with no answer")),
    }
}

async fn find(pipeline: &Pipeline, at: &Address) -> Result<Option<Found>> {
    let secret = at.1.clone();
    let Some(business) = BusinessId::parse(&at.0).filter(|_| !secret.contains('\0')) else {
        return Ok(None);
    };
    let read = async move |books: &mut Books| {
        let seller = books.business.settings.name.as_str().to_owned();
        let subject = buyer::visit(books, &secret).await?;
        Ok(subject.map(|it| Found(business, seller, it)))
    };
    match pipeline.engine.tenant(business).with_books(read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Ok(None),
        found => found,
    }
}

fn respond(status: StatusCode, found: Option<Found>, problem: Option<&str>) -> HttpResponse {
    let Some(Found(_, seller, subject)) = found else {
        let content = html! { h1 { "This link leads nowhere" } p.soft { "It may be mistyped, or its business may have been reset." } };
        return page::html(StatusCode::NOT_FOUND, layout("No such payment", &content));
    };
    let total = subject.int("amount").or(subject.int("amount_total"));
    let total = total.map_or("Save your card".into(), |it| currency_of(&subject).show(it));
    let content = html! {
        header { h1 { (seller) } span.badge { "Test mode" } }
        p.total { (total) }
        @if let Some(problem) = problem { p.notice.bad.lead role="alert" { (problem) } }
        @if is_session(&subject) { (checkout(&subject, &total)) } @else { (challenge(&subject)) }
    };
    page::html_leading_away(status, layout(&format!("Pay {seller}"), &content))
}

fn checkout(session: &Object, total: &str) -> Markup {
    html! {
        table { @for item in session.items("line_items") { tr {
            td { (item.string("description")) small.soft { "Quantity " (item.number("quantity")) } }
            td { (currency_of(session).show(item.number("amount_total"))) }
        } } }
        @match session.string("status") {
            "open" => form method="post" {
                label { "Email" input type="email" name="email" value=[session.text("customer_details.email")] placeholder="buyer@example.com"; }
                label { "Name on card" input name="name" value=[session.text("customer_details.name")] autocomplete="off"; }
                label { "Card number" input name="card" value="4242 4242 4242 4242" inputmode="numeric" autocomplete="off" required; }
                p.soft.lead { "Test numbers only." br; "4000 0000 0000 0002 is declined." br; "4000 0027 6000 3184 is challenged." }
                button type="submit" { "Pay " (total) }
                @if let Some(back) = session.text("cancel_url") { p.back { a href=(back) { "Cancel and go back" } } }
            },
            "complete" => p.notice.good role="status" { "This has been paid. Thank you." },
            _ => p.notice.soft role="status" { "This page has expired. Nothing was paid." },
        }
    }
}

fn challenge(intent: &Object) -> Markup {
    html! {
        p.soft.lead { "3-D Secure. A bank would ask here whether this is really you." }
        @if intent.has("next_action") {
            form method="post" {
                button type="submit" { "Complete authentication" }
                button.quiet type="submit" name="fail" value="true" { "Fail authentication" }
            }
        } @else { p.notice.soft role="status" { "There is nothing more to do here. You can close this page." } }
    }
}
