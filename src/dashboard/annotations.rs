//! What a page says of a resource beyond its own fields, read from the records that it names.
//!
//! Each annotation is a member that starts with `_`. `_also` is a second status, `_why` explains
//! the status, and `_progress` says how much is paid.

use serde_json::{Value, json};

use super::names::card_name;
use super::view::json::Members;
use super::view::{fields, widgets};
use super::viewer::Viewer;
use crate::cleo::contacts::{self, Contact};
use crate::cleo::payments::Payment;
use crate::engine::books::Books;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::stripe::Object;

pub async fn add(viewer: &Viewer<'_>, mut resources: Vec<Value>) -> Result<Vec<Value>> {
    let annotate = async |books: &mut Books| {
        for resource in &mut resources {
            let notes = match resource.text("id").split_once('_') {
                Some(("payable", _)) => of_bill(books, resource).await?,
                Some(("balance", _)) => of_statement_line(resource),
                _ if resource.member("refund_of").is_string() => {
                    json!({"_why": "The refund of an earlier transaction"})
                }
                _ => of_stripe_object(books, resource).await?,
            };
            put(resource, notes);
            put(resource, progress(resource));
        }
        Ok(resources)
    };
    viewer.tenant.with_books(annotate).await
}

fn put(resource: &mut Value, notes: Value) {
    if let (Value::Object(members), Value::Object(notes)) = (resource, notes) {
        members.extend(notes.into_iter().filter(|(_, value)| !value.is_null()));
    }
}

/// Of a bill or an invoice that is paid in part.
fn progress(resource: &Value) -> Value {
    let amounts = ["amountPaid", "amountRemaining"];
    if amounts
        .iter()
        .any(|it| resource.member(it).as_i64().unwrap_or(0) == 0)
    {
        return Value::Null;
    }
    let [paid, remaining] = amounts.map(|it| fields::amount(resource, it));
    json!({"_also": "partly_paid", "_progress": format!("{paid} paid, {remaining} left")})
}

/// A line that came back stays `completed`, and a later one undoes it.
fn of_statement_line(line: &Value) -> Value {
    let is_undone = line.text("status") == "completed"
        && line.member("returnCode").is_string()
        && !line.text("type").ends_with("_return");
    json!({"_also": is_undone.then_some("returned")})
}

async fn of_bill(books: &mut Books, bill: &Value) -> Result<Value> {
    let status = bill.text("status");
    if !["pending_approval", "approved", "payment_failed"].contains(&status) {
        return Ok(Value::Null);
    }
    let contact: Contact = books.load(&Id::new(bill.text("contactId"))).await?;
    let obstacle = match (contact.status, &contact.bank_account) {
        (contacts::Status::Archived, _) => Some("Its contact is archived"),
        (_, None) => Some("Its contact has no bank account"),
        _ => None,
    };
    let approved = bill.member("approvedBankAccount");
    let has_changed = !approved.is_null() && *approved != json!(contact.bank_account);
    let why = obstacle.or(has_changed.then_some("The bank account changed after it was approved"));
    let mut notes = json!({"_unpayable": obstacle.map(|_| true), "_why": why});
    if status == "payment_failed" {
        let payment = books
            .find::<Payment>(&Id::new(bill.text("paymentId")))
            .await?;
        put(
            &mut notes,
            json!({"_returnCode": payment.and_then(|it| it.return_code)}),
        );
    }
    Ok(notes)
}

async fn of_stripe_object(books: &mut Books, object: &Value) -> Result<Value> {
    Ok(match object.text("object") {
        "payment_intent" | "setup_intent" => of_intent(books, object).await?,
        "charge" => of_charge(books, object.text("id")).await?,
        "refund" | "dispute" => {
            let charge = stored(books, object.text("charge")).await?;
            json!({
                "_customer": charge.member("customer"), "_description": charge.member("description"),
                "_buyer": buyer_of(&charge), "_card": card_name(charge.member("payment_method_details.card")),
                "_why": object.member("failure_reason").as_str().map(widgets::label),
            })
        }
        "checkout.session" => of_session(&stored(books, object.text("id")).await?),
        "payment_method" => {
            let [month, year] = ["card.exp_month", "card.exp_year"].map(|it| object.member(it));
            json!({"_card": card_name(object.member("card")), "_expiry": format!("{month}/{year}")})
        }
        _ => Value::Null,
    })
}

/// The fields of a Stripe object that were set, its private ones too. Null if there is none.
async fn stored(books: &mut Books, id: &str) -> Result<Value> {
    if id.is_empty() {
        return Ok(Value::Null);
    }
    Ok(json!(books.find::<Object>(&Id::new(id)).await?))
}

async fn of_intent(books: &mut Books, intent: &Value) -> Result<Value> {
    let mut notes = json!({"_session": stored(books, intent.text("id")).await?.member("session")});
    if ["succeeded", "requires_capture"].contains(&intent.text("status")) {
        put(
            &mut notes,
            of_charge(books, intent.text("latest_charge")).await?,
        );
        // Its own status says so.
        if let Some(notes) = notes.as_object_mut() {
            notes.retain(|_, value| value != "uncaptured");
        }
    }
    let error = intent.first_of("last_payment_error|last_setup_error");
    let method = stored(books, intent.text("payment_method")).await?;
    let tried = card_name(method.member("card")).or(card_name(error.member("payment_method.card")));
    put(
        &mut notes,
        json!({"_card": tried, "_why": error.member("message")}),
    );
    Ok(notes)
}

async fn of_charge(books: &mut Books, id: &str) -> Result<Value> {
    let charge = stored(books, id).await?;
    let dispute = stored(books, charge.text("dispute")).await?;
    let booked = stored(books, charge.text("balance_transaction")).await?;
    let is = |name| charge.member(name) == true;
    let [captured, refunded] =
        ["amount_captured", "amount_refunded"].map(|it| charge.member(it).as_i64().unwrap_or(0));
    let also = match dispute.text("status") {
        "won" => Some("dispute_won"),
        "lost" => Some("dispute_lost"),
        _ if is("disputed") => Some("disputed"),
        _ if is("is_released") => Some("released"),
        _ if is("refunded") => Some("refunded"),
        _ if refunded > 0 => Some("partly_refunded"),
        _ => (is("paid") && !is("captured")).then_some("uncaptured"),
    };
    Ok(json!({
        "_also": also, "_why": charge.member("failure_message"),
        "_card": card_name(charge.member("payment_method_details.card")), "_buyer": buyer_of(&charge),
        "_amount_refunded": refunded, "_fee": booked.member("fee"), "_net": booked.member("net"),
        "_refundable": captured > refunded && (dispute.is_null() || dispute.member("is_charge_refundable") == true),
        "_disputable": captured > refunded && dispute.is_null(),
    }))
}

fn of_session(session: &Value) -> Value {
    let currency = session.member("currency");
    let line = |it: &Value| {
        json!({
            "description": it.member("description"), "quantity": it.member("quantity"),
            "unitPrice": it.member("price.unit_amount"), "amount": it.member("amount_total"), "currency": currency,
        })
    };
    let lines = session.items("line_items");
    let names: Vec<_> = lines.iter().map(|it| it.text("description")).collect();
    json!({"_items": names.join(", "), "_lineItems": lines.iter().map(line).collect::<Value>()})
}

fn buyer_of(charge: &Value) -> &Value {
    charge.first_of("billing_details.name|billing_details.email")
}
