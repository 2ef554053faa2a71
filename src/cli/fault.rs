//! `playmoney fault`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use reqwest::Method;
use serde::Serialize;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::output;
use super::remote::{Remote, cell, oldest_first};
use crate::engine::faults::{Action, Phase};
use crate::primitives::number::Seconds;

/// List, add or remove fault rules
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney fault add POST /v1/payments after_commit drop\n  playmoney fault list"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    remote: Remote,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the rules, with how often each has fired [default]
    #[command(after_help = "Example:\n  playmoney fault list")]
    List,
    Add(RequestRule),
    AddWebhook(WebhookRule),
    /// Remove one rule
    #[command(after_help = "Example:\n  playmoney fault remove fault_lost_answer")]
    Remove {
        /// As the list shows it
        #[arg(value_parser = rule_id)]
        id: String,
    },
    /// Remove every rule
    #[command(after_help = "Example:\n  playmoney fault clear")]
    Clear,
}

/// Make matching requests go wrong
#[derive(clap::Args, Serialize)]
#[serde(rename_all = "camelCase")]
#[command(
    after_help = "Examples:\n  playmoney fault add POST /v1/payments after_commit drop\n  playmoney fault add GET /v1/balance before_reserve error --status 503 --times 3"
)]
struct RequestRule {
    /// Such as POST
    method: String,
    /// A concrete path, or a route's template
    path: String,
    #[arg(value_parser = one_of(Phase::VARIANTS))]
    phase: String,
    #[arg(value_parser = one_of(&Action::on_requests()))]
    action: String,
    /// For `error`: the status to answer with [default: 500]
    #[arg(long)]
    status: Option<u16>,
    /// For `error`: the code to answer with
    #[arg(long)]
    code: Option<String>,
    /// For `delay` and `hold`: close the connection at once, and still run the request later
    #[arg(long)]
    hang_up: bool,
    #[command(flatten)]
    #[serde(flatten)]
    firing: Firing,
}

/// Make matching webhooks go wrong
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  playmoney fault add-webhook 'payment.*' duplicate --always")]
struct WebhookRule {
    /// An event type, or a pattern such as payment.*
    event: String,
    #[arg(value_parser = one_of(&Action::ON_WEBHOOKS))]
    action: String,
    #[command(flatten)]
    #[serde(flatten)]
    firing: Firing,
}

#[derive(clap::Args, Serialize)]
struct Firing {
    /// For `delay`, `late` and `reorder`, and the Retry-After of a 429 or a 503
    #[arg(long, value_parser = |text: &str| Seconds::try_from(Value::from(text)))]
    seconds: Option<Seconds>,
    /// Fire only if the body holds these members
    #[arg(long = "match", value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Map<String, Value>>(text))]
    #[serde(rename = "match")]
    matching: Option<Map<String, Value>>,
    /// How often to fire
    #[arg(long, default_value = "1", default_value_if("always", "true", None))]
    times: Option<u32>,
    /// Fire on every match
    #[arg(long, conflicts_with = "times")]
    #[serde(skip)]
    always: bool,
    /// How many matches to let pass first
    #[arg(long, default_value_t = 0)]
    skip: u32,
    /// The chance of firing on each match, from 0 to 1
    #[arg(long)]
    probability: Option<serde_json::Number>,
    /// The same seed fires on the same matches
    #[arg(long)]
    seed: Option<i64>,
}

/// Anything else could lead the path of the `DELETE` somewhere other than one rule.
fn rule_id(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    (text.starts_with("fault_") && text.chars().all(is_plain))
        .then(|| text.to_owned())
        .ok_or("must be a rule's id, which starts with fault_")
}

/// Lists the words in the help and in completions.
fn one_of<T: ToString>(words: &[T]) -> impl TypedValueParser<Value = String> + use<T> {
    // clap borrows them for as long as the process lives.
    PossibleValuesParser::new(words.iter().map(|word| &*word.to_string().leak()))
}

pub async fn run(Arguments { command, remote }: Arguments) -> anyhow::Result<()> {
    let add = async |rule: Value| {
        let rule = remote
            .call(Method::POST, "/faults", rule.to_string())
            .await?;
        remote.show(&rule, |rule| table(&[rule]));
        Ok(())
    };
    let to_remove = match command.unwrap_or(Command::List) {
        Command::Add(rule) => return add(json!(rule)).await,
        Command::AddWebhook(rule) => return add(json!(rule)).await,
        Command::List => None,
        Command::Remove { id } => Some(format!("/faults/{id}")),
        Command::Clear => Some("/faults".to_owned()),
    };
    if let Some(path) = to_remove {
        remote.call(Method::DELETE, &path, String::new()).await?;
    }
    remote.show(&remote.get("/faults").await?, |rules| {
        table(&oldest_first(rules))
    });
    Ok(())
}

fn table(rules: &[&Value]) -> String {
    if rules.is_empty() {
        return "No fault rules.".to_owned();
    }
    let row = |rule: &&Value| {
        let join = |members: &[&str], separator| {
            let given = members
                .iter()
                .map(|it| cell(rule, it))
                .filter(|it| it != "-");
            given.collect::<Vec<_>>().join(separator)
        };
        let times = rule.get("times").and_then(Value::as_u64);
        vec![
            cell(rule, "id"),
            join(&["method", "path", "event", "match"], " "),
            join(&["phase", "action", "status", "code", "seconds"], ":"),
            cell(rule, "fired"),
            times.map_or("always".to_owned(), |times| times.to_string()),
        ]
    };
    output::table(
        &["ID", "ON", "FAULT", "FIRED", "TIMES"],
        rules.iter().map(row),
    )
}
