//! What the journal says about the client.

use maud::{Markup, html};
use serde_json::Value;

use crate::dashboard::view::json::Members;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::primitives::error::Result;
use crate::primitives::text::counted;

const SHOWN_FINDINGS: usize = 100;
const SHOWN_REQUESTS: usize = 10;

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let audit = viewer.call("sandbox_audit", arguments([])).await?;
    let checked = |name, noun| {
        counted(
            audit.member("checked").member(name).as_i64().unwrap_or(0),
            noun,
        )
    };
    let findings = audit.items("findings");
    let (tone, verdict) = match findings {
        _ if audit.member("passed") == true => ("good", "Passed"),
        [only] if only.text("code") == "nothing_checked" => ("plain", "Nothing to judge yet"),
        _ => ("bad", "Failed"),
    };
    let content = html! {
        section.verdict.(tone) {
            h2 { (verdict) }
            p { (checked("moneyWrites", "money write")) " checked, " (checked("faultsFired", "fault")) " fired." }
        }
        @for it in findings.iter().take(SHOWN_FINDINGS) { (finding(viewer, it)) }
        @if findings.len() > SHOWN_FINDINGS {
            p.soft { (findings.len() - SHOWN_FINDINGS) " more are in " code { "GET /_sandbox/audit" } "." }
        }
    };
    Ok(Page::headed(
        "Audit",
        "Would your client have paid twice? This is inferred from its requests.",
        &content,
    ))
}

fn finding(viewer: &Viewer, finding: &Value) -> Markup {
    let requests = finding
        .items("requestIds")
        .iter()
        .filter_map(Value::as_str)
        .take(SHOWN_REQUESTS);
    html! {
        section.card {
            header { h2 { code { (finding.text("code")) } } (widgets::badge(finding.text("severity"))) }
            dl.facts {
                dt { "What happened" } dd { (widgets::prose(finding.text("message"))) }
                dt { "The fix" } dd { (widgets::prose(finding.text("fix"))) }
                @if !finding.items("requestIds").is_empty() {
                    dt { "Requests" }
                    dd { @for id in requests { div { a href=(viewer.link_with("/find", [("q", id)])) { code { (id) } } } } }
                }
            }
        }
    }
}
