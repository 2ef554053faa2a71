//! What the journal says about the client.

use std::collections::{HashMap, HashSet};

use maud::{Markup, html};
use serde_json::Value;

use super::requests;
use crate::dashboard::view::json::Members;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{fields, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::requests::journal::{JournalEntry, Outcome, Search};
use crate::primitives::error::Result;
use crate::primitives::text::counted;

const SHOWN_FINDINGS: usize = 100;
const SHOWN_REQUESTS: usize = 10;
const READ_AT_ONCE: i64 = 250;

const IF_EQUAL: &str = "If each was meant, nothing is wrong: give each a reference of your own, in \
    `externalId` or in Stripe's `metadata`. If one was meant, send it under one key.";

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let audit = viewer.call("sandbox_audit", arguments([])).await?;
    let checked = |name, noun| {
        counted(
            audit.member("checked").member(name).as_i64().unwrap_or(0),
            noun,
        )
    };
    let (findings, equal) = (audit.items("findings"), audit.items("equalMovements"));
    // Green is only for a client that met a fault, and left no question open.
    let may_be_twice = |it: &Value| it.text("code") == "possibly_paid_twice";
    let (tone, verdict) = match findings {
        [only] if only.text("code") == "nothing_checked" => ("plain", "Nothing to judge yet"),
        _ if audit.member("passed") != true => ("bad", "Failed"),
        _ if !equal.is_empty() || findings.iter().any(may_be_twice) => ("warn", "Cannot tell"),
        [_, ..] => ("warn", "Passed, with warnings"),
        [] if audit.member("checked").member("faultsFired") == 0 => {
            ("plain", "Passed, but no fault has tested it")
        }
        [] => ("good", "Passed"),
    };
    let all = [findings, equal].concat();
    let shown = all.get(..SHOWN_FINDINGS).unwrap_or(&all);
    let journal = requests_of(viewer, shown).await?;
    let content = html! {
        section.verdict.(tone) {
            h2 { (verdict) }
            p { (checked("moneyWrites", "money write")) " checked, " (checked("faultsFired", "fault")) " fired." }
        }
        @for it in shown { (finding(viewer, it, &journal).await) }
        @if all.len() > SHOWN_FINDINGS {
            p.soft { (all.len() - SHOWN_FINDINGS) " more are in " code { "GET /_sandbox/audit" } "." }
        }
    };
    Ok(Page::headed(
        "Audit",
        "Would your client have paid twice? This is inferred from its requests.",
        &content,
    ))
}

fn request_ids(finding: &Value) -> impl Iterator<Item = &str> {
    finding.items("requestIds").iter().filter_map(Value::as_str)
}

/// The requests that these findings name, by id. The journal has no index of ids.
async fn requests_of(
    viewer: &Viewer<'_>,
    findings: &[Value],
) -> Result<HashMap<String, JournalEntry>> {
    let wanted: HashSet<_> = findings.iter().flat_map(request_ids).collect();
    let (mut found, mut before) = (HashMap::new(), i64::MAX);
    while found.len() < wanted.len() {
        let page = requests::fetch(viewer, Search::default(), before, READ_AT_ONCE).await?;
        let Some(oldest) = page.last() else { break };
        before = oldest.sequence;
        let named = page
            .into_iter()
            .filter(|it| wanted.contains(it.id.as_str()));
        found.extend(named.map(|it| (it.id.to_string(), it)));
    }
    Ok(found)
}

async fn finding(
    viewer: &Viewer<'_>,
    finding: &Value,
    journal: &HashMap<String, JournalEntry>,
) -> Markup {
    let mut shown: Vec<_> = request_ids(finding)
        .filter_map(|id| journal.get(id))
        .collect();
    // Those that took effect matter most, however many retries lie between them.
    shown.sort_by_key(|it| it.outcome != Outcome::Executed);
    let left_out = shown.split_off(SHOWN_REQUESTS.min(shown.len()));
    shown.sort_by_key(|it| it.sequence);
    let steps = html! {
        ol.timeline {
            @for request in shown {
                li.(request.outcome) {
                    div {
                        (requests::line(viewer, request)) " " (requests::marks(request))
                        p.soft {
                            @if request.outcome == Outcome::Executed { (requests::effect(viewer, request).await) " " }
                            @if let Some(name) = &request.key { "under the key " (fields::key(viewer, name)) }
                            @if let Some(name) = &request.ignored_key { "with the ignored key " (fields::key(viewer, name)) }
                        }
                    }
                    (widgets::time(request.received_at, widgets::SECOND))
                }
            }
        }
    };
    html! {
        section.card {
            @if let Some(code) = finding.member("code").as_str() {
                header { h2 { code { (code) } } (widgets::badge(finding.text("severity"))) }
            } @else {
                header { h2 { "Equal movements" } }
            }
            dl.facts {
                dt { "What happened" } dd { (widgets::prose(finding.text("message"))) }
                dt { "The fix" } dd { (widgets::prose(finding.member("fix").as_str().unwrap_or(IF_EQUAL))) }
                @if let Some(confidence) = finding.member("confidence").as_str() { dt { "Confidence" } dd { (widgets::label(confidence)) } }
                @if request_ids(finding).next().is_some() { dt { "Requests" } dd { (steps) } }
            }
            @if let Some(first) = left_out.first() {
                (widgets::rest(&format!("{} not shown.", counted(left_out.len(), "more request")), &[("All requests to this path", viewer.links.with("/requests", [("path", &*first.path)]))]))
            }
        }
    }
}
