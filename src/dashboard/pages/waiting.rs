//! What waits for a person: approvals, overdue invoices, and payments that did not arrive.

use maud::{Markup, html};

use super::resources::Excerpt;
use crate::dashboard::collections::{Collection, INVOICES, PAYABLES, PAYMENTS};
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::primitives::error::Result;

/// Each has its name, the filter that lists it, and how many rows of it are shown.
const KINDS: [(&str, &Collection, (&str, &str), u8); 4] = [
    (
        "awaiting approval",
        &PAYABLES,
        ("status", "pending_approval"),
        3,
    ),
    ("overdue invoices", &INVOICES, ("overdue", "true"), 2),
    ("failed payments", &PAYMENTS, ("status", "failed"), 1),
    ("returned payments", &PAYMENTS, ("status", "returned"), 1),
];

/// Empty if nothing waits.
pub async fn card(viewer: &Viewer<'_>) -> Result<Markup> {
    let (mut rows, mut cut) = (Vec::new(), Vec::new());
    for (name, collection, filter, limit) in KINDS {
        let excerpt = Excerpt::read(viewer, collection, arguments([filter]), limit).await?;
        rows.extend(excerpt.rows(viewer, 3, true));
        cut.extend(
            excerpt
                .is_cut()
                .then(|| (format!("All {name}"), excerpt.address(viewer))),
        );
    }
    let content = html! {
        (widgets::table(&["Contact", "Amount", "Status", ""], &rows, ""))
        @if !cut.is_empty() { (widgets::rest("Only the newest are shown.", &cut)) }
    };
    Ok(html! { @if !rows.is_empty() { (widgets::card("Waiting for you", None, &content)) } })
}
