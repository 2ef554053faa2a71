//! `playmoney requests`

use serde_json::Value;

use super::output;
use super::remote::{Remote, cell, oldest_first};

/// Show the newest vendor calls, and what became of each
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney requests\n  playmoney requests --method POST --path /v1/payments --key order-17"
)]
pub struct Arguments {
    /// Only calls with this method
    #[arg(long)]
    method: Option<String>,
    /// Only calls to this concrete path
    #[arg(long)]
    path: Option<String>,
    /// Only calls under this idempotency key
    #[arg(long)]
    key: Option<String>,
    /// Only calls whose answer had this status
    #[arg(long)]
    status: Option<String>,
    /// How many to show, up to 100 [default: 20]
    #[arg(long)]
    limit: Option<String>,
    /// Block for at most this long, until --count calls match
    #[arg(long, value_name = "SECONDS")]
    wait: Option<String>,
    /// How many matches to wait for [default: 1]
    #[arg(long, requires = "wait")]
    count: Option<String>,
    #[command(flatten)]
    remote: Remote,
}

pub async fn run(arguments: Arguments) -> anyhow::Result<()> {
    let parameters = [
        ("method", arguments.method),
        ("path", arguments.path),
        ("key", arguments.key),
        ("status", arguments.status),
        ("limit", arguments.limit),
        ("wait", arguments.wait),
        ("count", arguments.count),
    ];
    let given = parameters
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)));
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(given)
        .finish();
    let journal = arguments.remote.get(&format!("/requests?{query}")).await?;
    arguments.remote.show(&journal, table);
    Ok(())
}

fn table(journal: &Value) -> String {
    let calls = oldest_first(journal);
    if calls.is_empty() {
        return "No calls match. Is --token the one that your client sends?".to_owned();
    }
    let row = |call: &&Value| {
        let [time, method, path, key, outcome, fault] =
            ["receivedAt", "method", "path", "key", "outcome", "fault"].map(|it| cell(call, it));
        vec![time, method, path, key, outcome, answer(call), fault]
    };
    let header = [
        "TIME", "METHOD", "PATH", "KEY", "OUTCOME", "ANSWER", "FAULT",
    ];
    let table = output::table(&header, calls.iter().map(row));
    match journal.get("total").and_then(Value::as_u64) {
        Some(total) if total > calls.len() as u64 => {
            format!("{table}\n\nThe newest {} of {total}.", calls.len())
        }
        _ => table,
    }
}

/// Such as `201`, `201 (lost)` or `409 idempotency_conflict`.
fn answer(call: &Value) -> String {
    let mut words = vec![cell(call, "status"), cell(call, "code")];
    let has_ended = call.get("endedAt").is_some_and(Value::is_string);
    if has_ended && call.get("answerSent") == Some(&Value::Bool(false)) {
        words.push("(lost)".to_owned());
    }
    words.retain(|word| word != "-");
    if words.is_empty() {
        "-".to_owned()
    } else {
        words.join(" ")
    }
}
