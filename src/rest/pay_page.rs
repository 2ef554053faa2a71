//! `/pay/{token}`: where a customer sees an invoice and pays it.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use maud::{Markup, PreEscaped, html};
use serde_json::Map;

use crate::cleo::contacts::Contact;
use crate::cleo::invoices::{self, Invoice, Status};
use crate::engine::books::Books;
use crate::engine::business::{BusinessId, Feature, Settings};
use crate::engine::records::Filters;
use crate::http::prefix::public_path;
use crate::http::{page, request};
use crate::operation::{CheckedRequest, Credential, Pipeline, RawRequest, ResponseAction};
use crate::primitives::calendar;
use crate::primitives::error::{Code, Error, Result};

struct Bill {
    business: BusinessId,
    settings: Settings,
    invoice: Invoice,
    contact: Contact,
}

pub async fn show(pipeline: Data<Pipeline>, token: Path<String>) -> Result<HttpResponse> {
    Ok(respond(StatusCode::OK, find(&pipeline, &token).await?))
}

/// Pays through the pipeline, so that of any number of posts exactly one moves the money.
pub async fn pay(
    http: HttpRequest,
    pipeline: Data<Pipeline>,
    token: Path<String>,
) -> Result<HttpResponse> {
    let Some(bill) = find(&pipeline, &token).await? else {
        return Ok(respond(StatusCode::OK, None));
    };
    let operation = pipeline.catalog.named("sandbox_pay_invoice").cloned();
    let operation = operation.ok_or_else(|| Error::internal("the catalog cannot pay invoices"))?;
    let arguments = Map::from_iter([("id".to_owned(), bill.invoice.meta.id.as_str().into())]);
    let credential = Credential::Business(bill.business);
    let raw = RawRequest::of_arguments(request::id(&http), operation, credential, arguments)?;
    let status = match pipeline.submit(CheckedRequest::new(raw), ()).await {
        ResponseAction::Send(answer) => StatusCode::from_u16(answer.status).ok(),
        ResponseAction::Truncate(_) | ResponseAction::Drop | ResponseAction::Reset => None,
    };
    let status = status.unwrap_or(StatusCode::SERVICE_UNAVAILABLE);
    // A program needs the status. A browser needs a page whose reload posts nothing.
    if status.is_server_error() || !wants_a_page(&http) {
        return Ok(respond(status, find(&pipeline, &token).await?));
    }
    let page = public_path(&http, http.path());
    Ok(HttpResponse::SeeOther()
        .insert_header((header::LOCATION, page))
        .finish())
}

pub(super) fn wants_a_page(http: &HttpRequest) -> bool {
    let accept = http.headers().get(header::ACCEPT);
    accept
        .and_then(|it| it.to_str().ok())
        .is_some_and(|it| it.contains("text/html"))
}

async fn find(pipeline: &Pipeline, token: &str) -> Result<Option<Bill>> {
    let Some(business) = invoices::business_of(token) else {
        return Ok(None);
    };
    let filters = Filters::by("payment_token", token);
    let read = async move |books: &mut Books| {
        let Some(invoice) = books.newest::<Invoice>(filters).await? else {
            return Ok(None);
        };
        Ok(Some(Bill {
            business,
            settings: books.business.settings.clone(),
            contact: books.load(&invoice.contact_id).await?,
            invoice,
        }))
    };
    match pipeline.engine.tenant(business).with_books(read).await {
        Err(deleted) if deleted.code == Code::Unauthorized => Ok(None),
        found => found,
    }
}

fn respond(status: StatusCode, bill: Option<Bill>) -> HttpResponse {
    let Some(bill) = bill else {
        let content = html! {
            h1 { "This payment link leads nowhere" }
            p.soft { "It may be mistyped, or its business may have been reset. Ask for a new one." }
        };
        return page::html(StatusCode::NOT_FOUND, layout("No such invoice", &content));
    };
    let (number, business) = (number_of(&bill.invoice), bill.settings.name.as_str());
    let title = format!("Invoice {number} from {business}");
    page::html(status, layout(&title, &invoice(&bill)))
}

pub(super) fn layout(title: &str, content: &Markup) -> Markup {
    let head = html! { link rel="icon" href="data:,"; style { (PreEscaped(include_str!("pay_page.css"))) } };
    let body = html! { body { main { (content) } footer { "A playmoney sandbox. No real money moves." } } };
    page::document(title, &head, &body)
}

fn number_of(invoice: &Invoice) -> String {
    let reference = invoice.reference.as_ref();
    reference.map_or_else(|| invoice.number.to_string(), |it| it.as_str().to_owned())
}

fn invoice(bill: &Bill) -> Markup {
    let Bill {
        invoice,
        contact,
        settings,
        ..
    } = bill;
    let money = |cents| invoice.currency.show(cents);
    let total = money(invoice.total.get());
    let remaining = money(invoice.progress.amount_remaining);
    let is_part_paid = invoice.status == Status::Sent && invoice.progress.amount_paid > 0;
    let day = |date: jiff::civil::Date| date.strftime("%B %-d, %Y").to_string();
    let takes_payment = ![Feature::Invoices, Feature::PaymentLinks]
        .iter()
        .any(|feature| settings.disabled_features.contains(feature));
    html! {
        header {
            h1 { (settings.name.as_str()) }
            @match invoice.status {
                Status::Paid => span.badge.good { "Paid" },
                Status::Void => span.badge { "Void" },
                _ if invoice.overdue => span.badge.bad { "Overdue" },
                _ => span.badge { "Open" },
            }
        }
        p.total { @if is_part_paid { (remaining) } @else { (total) } }
        @if let Some(due) = invoice.due_date { p.soft { "Due " (day(due.0)) } }
        dl {
            dt { "Invoice" } dd { "No. " (number_of(invoice)) }
            dt { "Billed to" } dd { (contact.name.as_str()) }
            @if let Some(memo) = &invoice.memo { dt { "Memo" } dd { (memo) } }
        }
        table {
            thead { tr { th { "Item" } th { "Amount" } } }
            tbody {
                @for line in &invoice.line_items {
                    tr {
                        td {
                            (line.description.as_str())
                            small.soft { (line.quantity.0) " × " (money(line.unit_price.get())) }
                        }
                        td { (money(line.amount)) }
                    }
                }
            }
            tfoot {
                tr { th { "Total" } td { (total) } }
                @if is_part_paid {
                    tr { th { "Paid so far" } td { (money(invoice.progress.amount_paid)) } }
                    tr { th { "Still due" } td { (remaining) } }
                }
            }
        }
        @match (invoice.status, invoice.paid_at) {
            (_, Some(paid)) => p.notice.good role="status" { "Paid on " (day(calendar::date_of(paid))) ". Thank you." },
            (Status::Sent, _) if takes_payment => form method="post" { button { "Pay " (remaining) } },
            (Status::Sent, _) => p.notice.bad { "This business is not taking payments by link just now." },
            _ => p.notice.soft { "This invoice was voided. Nothing is due." },
        }
    }
}
