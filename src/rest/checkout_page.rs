//! `/checkout/{business}/{secret}`: where a buyer pays a Stripe Checkout Session, or passes 3-D Secure.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, html};
use serde_json::{Map, Value};

use super::pay_page::{layout, wants_a_page};
use crate::engine::books::Books;
use crate::engine::business::BusinessId;
use crate::http::{access, page, request};
use crate::operation::{CheckedRequest, Credential, Pipeline, RawRequest, ResponseAction};
use crate::primitives::error::{Code, Error, Result};
use crate::sandbox::buyers::{AUTHENTICATE, PAY};
use crate::stripe::buyer::{self, Basket, Outcome, Step, Visit};

type Address = Path<(String, String)>;

struct Found {
    business: BusinessId,
    seller: String,
    visit: Visit,
}

pub async fn show(pipeline: Data<Pipeline>, address: Address) -> Result<HttpResponse> {
    Ok(respond(
        StatusCode::OK,
        find(&pipeline, &address).await?,
        None,
    ))
}

/// Acts through the pipeline, so that of any number of posts exactly one moves the money.
pub async fn submit(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    address: Address,
    form: Bytes,
) -> Result<HttpResponse> {
    let Some(found) = find(&pipeline, &address).await? else {
        return Ok(respond(StatusCode::NOT_FOUND, None, None));
    };
    let (status, problem) = match act(&http, &pipeline, &found, &form).await? {
        Ok(Step {
            outcome: Outcome::Declined,
            message,
            ..
        }) if matches!(found.visit, Visit::Checkout(_)) => (StatusCode::PAYMENT_REQUIRED, message),
        Ok(Step {
            redirect_to: Some(next),
            ..
        }) => return Ok(see_other(&next)),
        Ok(step) => (StatusCode::OK, step.message),
        Err((status, message)) => (status, Some(message)),
    };
    let found = find(&pipeline, &address).await?;
    // A program needs the status. A buyer who clicked twice goes where the first click led.
    if let Some(Visit::Checkout(Basket {
        status,
        success_url: Some(next),
        ..
    })) = found.as_ref().map(|it| &it.visit)
        && status == "complete"
        && wants_a_page(&http)
    {
        return Ok(see_other(next));
    }
    Ok(respond(status, found, problem))
}

/// The step, or the status and the message of its refusal.
async fn act(
    http: &HttpRequest,
    pipeline: &Pipeline,
    found: &Found,
    form: &[u8],
) -> Result<Result<Step, (StatusCode, String)>> {
    let (name, id) = match &found.visit {
        Visit::Checkout(basket) => (PAY, &basket.session),
        Visit::Challenge { intent, .. } => (AUTHENTICATE, intent),
    };
    let filled = form_urlencoded::parse(form).filter(|(_, text)| !text.trim().is_empty());
    let field = |(name, text): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        let value = if name == "fail" {
            Value::from(text != "false")
        } else {
            text.trim().into()
        };
        (name.into_owned(), value)
    };
    let mut arguments: Map<_, _> = filled.map(field).collect();
    arguments.insert("id".to_owned(), id.as_str().into());
    let operation = pipeline.catalog.named(name).cloned();
    let operation =
        operation.ok_or_else(|| Error::internal(format_args!("the catalog has no {name}")))?;
    let errors = &operation.wire().errors;
    let raw = RawRequest {
        origin: access::origin(http),
        ..RawRequest::of_arguments(
            request::id(http),
            operation,
            Credential::Business(found.business),
            arguments,
        )?
    };
    let ResponseAction::Send(answer) = pipeline.submit(CheckedRequest::new(raw), ()).await else {
        return Err(Error::internal("the call ended with no answer"));
    };
    if answer.code.is_none() {
        return Ok(Ok(serde_json::from_str(answer.text())?));
    }
    let status = StatusCode::from_u16(answer.status).map_err(Error::internal)?;
    Ok(Err((status, errors.problem(&answer)?.message)))
}

fn see_other(address: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((header::LOCATION, address))
        .finish()
}

async fn find(pipeline: &Pipeline, address: &Address) -> Result<Option<Found>> {
    let secret = address.1.clone();
    let Some(business) = BusinessId::parse(&address.0).filter(|_| !secret.contains('\0')) else {
        return Ok(None);
    };
    let read = async move |books: &mut Books| {
        let seller = books.business.settings.name.as_str().to_owned();
        Ok(buyer::visit(books, &secret).await?.map(|visit| Found {
            business,
            seller,
            visit,
        }))
    };
    match pipeline.engine.tenant(business).with_books(read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Ok(None),
        found => found,
    }
}

fn respond(status: StatusCode, found: Option<Found>, problem: Option<String>) -> HttpResponse {
    let Some(Found { seller, visit, .. }) = found else {
        let content = html! {
            h1 { "This link leads nowhere" }
            p.soft { "It may be mistyped, or its business may have been reset." }
        };
        return page::html(StatusCode::NOT_FOUND, layout("No such payment", &content));
    };
    let content = match &visit {
        Visit::Checkout(basket) => checkout(basket, problem.as_ref().or(basket.problem.as_ref())),
        Visit::Challenge {
            amount, is_open, ..
        } => challenge(amount.as_ref(), *is_open, problem.as_ref()),
    };
    let content = html! { header { h1 { (seller) } span.badge { "Test mode" } } (content) };
    page::html_leading_away(status, layout(&format!("Pay {seller}"), &content))
}

fn checkout(basket: &Basket, problem: Option<&String>) -> Markup {
    html! {
        p.total { (basket.total) }
        table {
            thead { tr { th { "Item" } th { "Amount" } } }
            tbody {
                @for (name, quantity, amount) in &basket.lines {
                    tr { td { (name) small.soft { "Quantity " (quantity) } } td { (amount) } }
                }
            }
        }
        @match basket.status.as_str() {
            "open" => {
                @if let Some(problem) = problem { p.notice.bad role="alert" { (problem) } }
                form method="post" {
                    label { "Email" input type="email" name="email" value=[&basket.email] placeholder="buyer@example.com"; }
                    label { "Name on card" input name="name" autocomplete="off"; }
                    label {
                        "Card number" input name="card" value="4242 4242 4242 4242" inputmode="numeric" autocomplete="off" required;
                        small.soft { "Test numbers only. 4000 0000 0000 0002 is declined, and 4000 0027 6000 3184 asks for 3-D Secure." }
                    }
                    button type="submit" { "Pay " (basket.total) }
                }
                @if let Some(back) = &basket.cancel_url { p.back { a href=(back) { "Cancel and go back" } } }
            }
            "complete" => p.notice.good role="status" { "This has been paid. Thank you." },
            _ => p.notice.soft role="status" { "This page has expired. Nothing was paid." },
        }
    }
}

fn challenge(amount: Option<&String>, is_open: bool, problem: Option<&String>) -> Markup {
    html! {
        p.total { (amount.map_or("Save your card", String::as_str)) }
        p.soft.lead { "3-D Secure. A bank would ask here whether this is really you." }
        @if is_open {
            form method="post" {
                button type="submit" { "Complete authentication" }
                button.quiet type="submit" name="fail" value="true" { "Fail authentication" }
            }
        } @else if let Some(problem) = problem {
            p.notice.bad role="alert" { (problem) }
        } @else {
            p.notice.good role="status" { "There is nothing more to do here. You can close this page." }
        }
    }
}
