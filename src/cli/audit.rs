//! `playmoney audit`

use reqwest::Method;

use super::FAILED;
use super::output;
use super::remote::Connection;
use crate::audit::text;
use crate::audit::{Audit, Confidence, Finding, Severity};
use crate::primitives::text::counted;

const MAX_IDS_SHOWN: usize = 6;

/// Judge what a client has done on a running server
///
/// It first waits for the webhooks that are due. Exits 0 if it passes, 1 if a finding is an error, and 2 if the audit could not be made.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playmoney audit --token my-test --ignore missing_content_type")]
pub struct Arguments {
    #[command(flatten)]
    connection: Connection,
    /// Judge only the calls after this request id or sequence, or from this time on
    #[arg(long, value_name = "REQUEST|TIME")]
    since: Option<String>,
    /// Leave out the findings with these codes
    #[arg(
        long,
        env = "PLAYMONEY_IGNORE",
        value_name = "CODE",
        value_delimiter = ','
    )]
    ignore: Vec<String>,
    /// Print the audit as JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(arguments: &Arguments) -> anyhow::Result<u8> {
    let client = arguments.connection.client()?;
    // A forgery that is on its way may yet be accepted. The call is refused while the clock is being
    // advanced, which sends the webhooks too.
    let send_due_webhooks = client.send(
        Method::POST,
        "/_sandbox/clock/advance",
        r#"{"seconds": 0}"#.to_owned(),
    );
    send_due_webhooks.await.ok();
    let since = arguments.since.as_deref().unwrap_or("0");
    let audit = client.audit(since, &arguments.ignore).await?;
    if arguments.json {
        output::say(serde_json::to_string_pretty(&audit)?);
    } else {
        audit.findings.iter().map(describe).for_each(output::say);
        for equal in &audit.equal_movements {
            output::say(text::paragraph(&format!("note: {}", equal.message)) + "\n");
        }
        output::say(summary(&audit));
    }
    Ok(if audit.passed { 0 } else { FAILED })
}

fn describe(finding: &Finding) -> String {
    let mut lines = vec![text::headline(finding), text::advice(&finding.fix)];
    lines.extend(match finding.confidence {
        Confidence::Certain | Confidence::Possible => None,
        Confidence::Likely => Some(text::paragraph(
            "Likely, not certain: the audit cannot know whether both were meant.",
        )),
    });
    let (shown, hidden) = finding
        .request_ids
        .split_at_checked(MAX_IDS_SHOWN)
        .unwrap_or((&finding.request_ids, &[]));
    let mut ids: Vec<_> = shown.iter().map(ToString::to_string).collect();
    if !hidden.is_empty() {
        ids.push(format!("and {} more", hidden.len()));
    }
    if !ids.is_empty() {
        lines.push(text::paragraph(&format!("Requests: {}", ids.join(", "))));
    }
    lines.join("\n") + "\n"
}

fn summary(audit: &Audit) -> String {
    let count = |severity| {
        audit
            .findings
            .iter()
            .filter(|it| it.severity == severity)
            .count()
    };
    let checked = &audit.checked;
    let caveat = if audit.passed && checked.faults_fired == 0 {
        "\nNo fault fired, so no retry was put to the test. `playmoney drill` does that."
    } else {
        ""
    };
    format!(
        "{}: {} and {} in {} ({}, {} fired).{caveat}",
        if audit.passed { "Passed" } else { "Failed" },
        counted(count(Severity::Error), "error"),
        counted(count(Severity::Warning), "warning"),
        counted(checked.requests, "call"),
        counted(checked.money_writes, "money write"),
        counted(checked.faults_fired, "fault"),
    )
}
