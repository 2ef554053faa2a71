//! What waits for a person: bills to approve or pay, money that is overdue, and payments that did
//! not arrive.

use maud::{Markup, html};
use serde_json::Value;

use crate::dashboard::annotations;
use crate::dashboard::collections::Collection;
use crate::dashboard::collections::cleo::{INVOICES, PAYABLES, PAYMENTS};
use crate::dashboard::collections::stripe::{DISPUTES, PAYMENT_INTENTS};
use crate::dashboard::names::Names;
use crate::dashboard::offers::stripe::NEEDS_RESPONSE;
use crate::dashboard::usage::Usage;
use crate::dashboard::view::json::Members;
use crate::dashboard::view::{controls, fields, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::primitives::error::Result;

/// How many of each kind are shown.
const ROWS: usize = 3;

const YOU_OWE: &str = "You owe";
const OWED_TO_YOU: &str = "Owed to you";

struct Kind {
    name: &'static str,
    collection: &'static Collection,
    filter: (&'static str, &'static str),
    /// How many of the newest are looked at, since not each that is listed still waits.
    looked_at: &'static str,
    side: &'static str,
}

#[rustfmt::skip]
const KINDS: [Kind; 8] = [
    Kind { name: "awaiting approval", collection: &PAYABLES, filter: ("status", "pending_approval"), looked_at: "3", side: YOU_OWE },
    Kind { name: "approved bills", collection: &PAYABLES, filter: ("status", "approved"), looked_at: "3", side: YOU_OWE },
    Kind { name: "bills whose payment failed", collection: &PAYABLES, filter: ("status", "payment_failed"), looked_at: "3", side: YOU_OWE },
    Kind { name: "failed payments", collection: &PAYMENTS, filter: ("status", "failed"), looked_at: "25", side: YOU_OWE },
    Kind { name: "returned payments", collection: &PAYMENTS, filter: ("status", "returned"), looked_at: "25", side: YOU_OWE },
    Kind { name: "overdue invoices", collection: &INVOICES, filter: ("overdue", "true"), looked_at: "3", side: OWED_TO_YOU },
    Kind { name: "uncaptured payments", collection: &PAYMENT_INTENTS, filter: ("status", "requires_capture"), looked_at: "100", side: OWED_TO_YOU },
    Kind { name: "open disputes", collection: &DISPUTES, filter: ("status", "needs_response"), looked_at: "100", side: "Claimed from you" },
];

/// Empty if nothing waits.
pub async fn card(viewer: &Viewer<'_>, usage: &Usage) -> Result<Markup> {
    let (mut rows, mut cut) = (Vec::new(), Vec::new());
    for kind in KINDS.iter().filter(|it| usage.has(it.collection.group)) {
        let (resources, is_cut) = read(viewer, kind).await?;
        let resources = annotations::add(viewer, resources).await?;
        let names = Names::in_resources(viewer, &resources).await?;
        rows.extend(resources.iter().map(|it| row(viewer, kind, it, &names)));
        let list = format!("/{}", kind.collection.slug);
        cut.extend(is_cut.then(|| {
            (
                format!("All {}", kind.name),
                viewer.links.with(&list, [kind.filter]),
            )
        }));
    }
    let content = html! {
        (widgets::table(&["Who", "Amount", "Which way", "Status", "For", ""], &rows, ""))
        @if !cut.is_empty() { (widgets::rest("Only the newest are shown.", &cut)) }
    };
    Ok(html! { @if !rows.is_empty() { (widgets::card("Waiting for you", None, &content)) } })
}

/// The newest that wait, and whether there may be more.
async fn read(viewer: &Viewer<'_>, kind: &Kind) -> Result<(Vec<Value>, bool)> {
    let mut query = arguments([("limit", kind.looked_at)]);
    if kind.collection.lists_by_status() {
        query.extend(arguments([kind.filter]));
    }
    let page = viewer.read(kind.collection.list, query).await?;
    let mut waiting = Vec::new();
    for resource in page.items("data") {
        let waits = match kind.collection.kind {
            // A bill stands for its own payments.
            "payment" => {
                resource.member("payableId").is_null() && !is_made_good(viewer, resource).await?
            }
            "pi" => resource.text("status") == kind.filter.1,
            "du" => NEEDS_RESPONSE.contains(&resource.text("status")),
            _ => true,
        };
        if waits && waiting.len() == ROWS {
            return Ok((waiting, true));
        }
        waiting.extend(waits.then(|| resource.clone()));
    }
    Ok((waiting, kind.collection.cursor_after(&page).is_some()))
}

/// Whether one of the contact's newest hundred payments is a later one of the same amount. If that
/// one failed too, it waits in this one's place.
async fn is_made_good(viewer: &Viewer<'_>, failed: &Value) -> Result<bool> {
    let since = arguments([
        ("contactId", failed.text("contactId")),
        ("createdSince", failed.text("createdAt")),
        ("limit", "100"),
    ]);
    let page = viewer.read(PAYMENTS.list, since).await?;
    let mut later = page
        .items("data")
        .iter()
        .take_while(|it| it.text("id") != failed.text("id"));
    Ok(later.any(|it| {
        it.member("amount") == failed.member("amount") && it.text("status") != "cancelled"
    }))
}

fn row(viewer: &Viewer, kind: &Kind, resource: &Value, names: &Names) -> Markup {
    let (collection, brief) = (kind.collection, |field| {
        fields::brief(resource, field, names)
    });
    let id = collection.id_of(resource);
    html! {
        tr id={ "waiting-" (id) } {
            td { a.row href=(viewer.links.resource(collection, id)) { (brief("contactId|customer|_customer|_buyer|_card|id")) } }
            td.figure { (brief("amountRemaining|amount|total")) }
            td.side.good[kind.side == OWED_TO_YOU] { (kind.side) }
            td { (brief("status")) }
            td { (brief("memo|invoiceNumber|reference|description|_description|lineItems.0.description")) }
            td.buttons { (controls::one_click(viewer, collection, resource)) }
        }
    }
}
