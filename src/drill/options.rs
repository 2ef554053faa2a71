//! The drill's options.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{FalseyValueParser, PossibleValuesParser};
use url::Url;

use super::families;
use crate::app::DIALECTS;
use crate::audit::{FindingCode, FindingCodes};
use crate::engine::access::token;
use crate::history::Route;
use crate::operation::dialect::Dialect;
use crate::primitives::number::Seconds;
use crate::primitives::text::quoted;

const DEFAULT_TIMEOUT: &str = "30";
const DEFAULT_PATIENCE: &str = "15";
const DEFAULT_LAG: &str = "2";

/// A hold lets go by itself after 10 minutes.
pub(super) const LONGEST_WAIT: Duration = Duration::from_mins(9);

const SERVICE: &str = "A running service";
const CASES: &str = "Which cases run";
const UPSTREAM: &str = "Another provider";

const EXAMPLES: &str = r#"Examples:
  playmoney drill -- python3 pay.py
  playmoney drill --service 'python3 app.py' --webhook /hooks/payments --books 'python3 print_orders.py' \
    -- sh -c 'curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"'
  playmoney drill --provider stripe -- python3 charge.py
  playmoney drill --replay last-result.json -- python3 pay.py
  playmoney drill --url http://127.0.0.1:7529 --token app --quiet-for 1 -- ./enqueue-payout.sh
  playmoney drill --upstream http://127.0.0.1:8000 -- python3 pay.py"#;

/// Put a command or a service through lost answers, crashes and duplicates, and see whether it pays twice
///
/// It gets PLAYMONEY_URL and PLAYMONEY_TOKEN, an empty folder in PLAYMONEY_STATE_DIR, and a name for
/// the run in PLAYMONEY_RUN. It runs twice with no fault, and then once for each case.
///
/// Exits 0 if it passes, 1 if money moved twice, was lost or was wrongly recorded, and 2 if nothing
/// was proved.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "independent flags")]
pub struct Options {
    /// The API that the program speaks. For Stripe it gets a test key in STRIPE_SECRET_KEY too, and
    /// STRIPE_PUBLISHABLE_KEY and STRIPE_WEBHOOK_SECRET. The others need no such flag
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(DIALECTS.iter().map(|it| it.name)))]
    pub provider: Option<String>,

    /// Load this fixture (a file, or `demo`) into the new business of each run
    #[arg(long, env = "PLAYMONEY_DRILL_FIXTURE", value_name = "FILE")]
    pub fixture: Option<String>,

    /// Use this running server, instead of one of the drill's own
    #[arg(long)]
    pub url: Option<Url>,

    /// Use this one business for every run, and judge only each run's new calls
    #[arg(long, requires = "url")]
    pub token: Option<String>,

    /// Give the commands an https PLAYMONEY_URL, and the variables with which their runtimes trust it
    #[arg(long)]
    pub tls: bool,

    /// A shell command to run before each run. Its calls are neither faulted nor judged
    #[arg(long, value_name = "CMD")]
    pub before: Option<String>,

    /// A shell command to run after the command in every run, such as a recovery job
    #[arg(long, value_name = "CMD")]
    pub then: Option<String>,

    /// A shell command that prints your own records. They must equal those of a clean run, but for our ids and times.
    /// With --money it must print the upstream's records, which decide where an answer proves nothing
    #[arg(long, value_name = "CMD")]
    pub books: Option<String>,

    /// A shell command to run last, which compares your own books. If it fails, so does the run
    #[arg(long, value_name = "CMD")]
    pub check: Option<String>,

    /// Fail unless a run with no fault leaves this many money movements
    #[arg(long, value_name = "N")]
    pub expect: Option<usize>,

    /// End a run only once no call has come for this long, to wait for background workers
    #[arg(long, env = "PLAYMONEY_QUIET_FOR", value_name = "SECONDS", value_parser = seconds)]
    pub quiet_for: Option<Duration>,

    /// End a command, with its children, after this long
    #[arg(long, env = "PLAYMONEY_TIMEOUT", value_name = "SECONDS", value_parser = seconds, default_value = DEFAULT_TIMEOUT)]
    pub timeout: Duration,

    /// Also fail if the command gave up, or if the audit of any run has an error
    #[arg(long, env = "PLAYMONEY_STRICT", value_parser = FalseyValueParser::new())]
    pub strict: bool,

    /// Leave out the audit's findings with these codes. It never changes a verdict on the money
    #[arg(long, env = "PLAYMONEY_IGNORE", value_name = "CODES")]
    pub ignore: Vec<FindingCodes>,

    /// Run this many cases side by side [default: 8 for each core, once clean runs have shown that they can]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub jobs: Option<u8>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Also write the result to this file, as JUnit XML
    #[arg(long, env = "PLAYMONEY_JUNIT", value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Also write the result to this file, as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    /// A shell command that starts your service on $PORT, for each run. COMMAND is then the buyer, and
    /// reaches it at $PLAYMONEY_SERVICE_URL. Repeat it for a worker: the first one serves
    #[arg(long, help_heading = SERVICE, value_name = "CMD")]
    pub service: Vec<String>,

    /// Wait until this path answers 2xx, and not only until the port accepts
    #[arg(long, help_heading = SERVICE, value_name = "PATH", requires = "service", value_parser = path)]
    pub ready: Option<String>,

    /// Send every event to this path, and settle the payments in each run. The secret is in
    /// $PLAYMONEY_WEBHOOK_SECRET, and on Stripe in $STRIPE_WEBHOOK_SECRET
    #[arg(long, help_heading = SERVICE, value_name = "PATH", requires = "service", value_parser = path)]
    pub webhook: Option<String>,

    /// Run only twelve single faults on each movement, one at a time, and restart nothing. It is no full verdict
    #[arg(long, help_heading = CASES)]
    pub quick: bool,

    /// Run every family of cases that applies. This is the default
    #[arg(long, help_heading = CASES, conflicts_with = "quick")]
    pub deep: bool,

    /// Stop at the first failure
    #[arg(long, help_heading = CASES)]
    pub fail_fast: bool,

    /// Fault only this route, such as 'POST /v1/payments'
    #[arg(long, help_heading = CASES, value_name = "ROUTE")]
    pub only: Vec<String>,

    /// Run only this case, or only the cases of this fault or family, such as after_commit:drop.
    /// You can repeat it. --json gives every case's name. To reach a follow-up, the drill also runs the cases that lead
    /// to it, and leaves them out of the report
    #[arg(long, help_heading = CASES, value_name = "NAME")]
    pub case: Vec<String>,

    /// Run only the failing cases in this file, which an earlier drill's --json printed
    #[arg(long, help_heading = CASES, value_name = "FILE", conflicts_with_all = ["only", "case", "skip", "every_movement"])]
    pub replay: Option<PathBuf>,

    /// Leave out this family of cases
    #[arg(long, help_heading = CASES, value_name = "FAMILY", value_delimiter = ',', value_parser = PossibleValuesParser::new(families::ALL.map(|it| it.name)))]
    pub skip: Vec<String>,

    /// Fault every movement, and not only the first, second and last of each route
    #[arg(long, help_heading = CASES)]
    pub every_movement: bool,

    /// How long `slow` withholds an answer, and `second` keeps a look-up down. Make it longer than the client waits
    #[arg(long, help_heading = CASES, value_name = "SECONDS", value_parser = at_most_9_minutes, default_value = DEFAULT_PATIENCE)]
    pub patience: Duration,

    /// How long a payment takes to show or to land in `lag`
    #[arg(long, help_heading = CASES, value_name = "SECONDS", value_parser = at_most_9_minutes, default_value = DEFAULT_LAG)]
    pub lag: Duration,

    /// Relay the command's calls to this server, and inject the faults on the way
    // Parsed later: clap's errors repeat the value, which may hold a password.
    #[arg(long, help_heading = UPSTREAM, value_name = "URL", conflicts_with_all = ["url", "fixture"])]
    pub upstream: Option<String>,

    /// A route of the upstream that moves money, such as 'POST /v1/payments/{id}/refund'. Repeat it for each.
    /// Stripe, Adyen, PayPal, Square and GoCardless need none
    #[arg(long, help_heading = UPSTREAM, value_name = "ROUTE", requires = "upstream")]
    pub money: Vec<Route>,

    /// Where an answer has its movement's id, as a JSON pointer [default: `id`, the end of Location, or the id of its only object]
    #[arg(long, help_heading = UPSTREAM, value_name = "POINTER", requires = "upstream", value_parser = pointer)]
    pub id_at: Vec<String>,

    /// Count an answer on a --money route only if it has this, such as /status=paid. Repeat it for alternatives
    #[arg(long, help_heading = UPSTREAM, value_name = "POINTER=VALUE", requires = "money", value_parser = condition)]
    pub moved_if: Vec<Condition>,

    /// The header, field or JSON pointer that has a request's key, if it is none of the usual
    #[arg(long, help_heading = UPSTREAM, value_name = "PLACE", requires = "upstream")]
    pub key_in: Option<String>,

    /// Also trust the certificate authority in this PEM file
    #[arg(long, help_heading = UPSTREAM, value_name = "FILE", requires = "upstream")]
    pub upstream_ca: Option<PathBuf>,

    /// Confirm that an upstream beyond loopback moves no real money
    #[arg(long, help_heading = UPSTREAM, requires = "upstream")]
    pub upstream_is_sandbox: bool,

    /// The program that pays, or with --service the buyer, and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Clone)]
pub struct Condition {
    pub pointer: String,
    pub value: String,
}

fn condition(text: &str) -> Result<Condition, &'static str> {
    let parts = text
        .split_once('=')
        .filter(|it| it.0.starts_with('/') && !it.1.is_empty());
    let (pointer, value) =
        parts.ok_or("must be a JSON pointer and a value, such as /status=paid")?;
    Ok(Condition {
        pointer: pointer.to_owned(),
        value: value.to_owned(),
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match Seconds::try_from(serde_json::Value::from(text)) {
        Ok(Seconds(time)) if !time.is_zero() && time <= Duration::from_hours(24) => Ok(time),
        _ => Err("must be a number of seconds above 0, and at most 86400"),
    }
}

fn at_most_9_minutes(text: &str) -> Result<Duration, &'static str> {
    let time = seconds(text).ok().filter(|time| *time <= LONGEST_WAIT);
    time.ok_or("must be a number of seconds above 0, and at most 540")
}

fn path(text: &str) -> Result<String, &'static str> {
    let is_path = text.starts_with('/') && text.parse::<http::uri::PathAndQuery>().is_ok();
    is_path
        .then(|| text.to_owned())
        .ok_or("must be a path, such as /hooks/payments")
}

fn pointer(text: &str) -> Result<String, &'static str> {
    let pointer = text.starts_with('/').then(|| text.to_owned());
    pointer.ok_or("must be a JSON pointer, such as /payment/id")
}

/// How the user starts this program, such as `npx playmoney`.
pub(super) fn program_name() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = path.file_stem().unwrap_or("playmoney".as_ref());
    name.to_string_lossy().into_owned()
}

impl Options {
    pub(super) fn dialect(&self) -> Option<&'static Dialect> {
        let name = self.provider.as_deref()?;
        DIALECTS.iter().copied().find(|it| it.name == name)
    }

    pub(super) fn is_deep(&self) -> bool {
        self.deep || !self.quick
    }

    /// Whether we send the service its webhooks. Another provider sends its own.
    pub(super) fn has_webhooks(&self) -> bool {
        self.webhook.is_some() && self.upstream.is_none()
    }

    pub(super) fn ignored(&self) -> Vec<FindingCode> {
        self.ignore.iter().flat_map(|it| it.0.clone()).collect()
    }

    /// The options that shape a run, and the command, as they are typed in a shell. Secrets are
    /// masked before the quoting, or a shell would take the mask for a pattern.
    pub(super) fn shell_words(&self, without_secrets: impl Fn(&str) -> String) -> String {
        let quoted = |word: &str| quoted(&without_secrets(word));
        let in_seconds = |time: Duration| time.as_secs_f64().to_string();
        let unless = |time, default| Some(in_seconds(time)).filter(|it| it != default);
        // The line ends up in CI logs, and a token that a server issued is a real secret.
        let is_secret = self.token.as_deref().is_some_and(token::is_issued);
        let ignored: Vec<_> = self.ignored().iter().map(ToString::to_string).collect();
        let single = [
            ("--provider", self.provider.clone()),
            ("--fixture", self.fixture.clone()),
            ("--url", self.url.as_ref().map(Url::to_string)),
            ("--token", self.token.clone().filter(|_| !is_secret)),
            ("--before", self.before.clone()),
            ("--then", self.then.clone()),
            ("--ready", self.ready.clone()),
            ("--webhook", self.webhook.clone()),
            ("--books", self.books.clone()),
            ("--check", self.check.clone()),
            ("--expect", self.expect.map(|it| it.to_string())),
            ("--ignore", (!ignored.is_empty()).then(|| ignored.join(","))),
            ("--quiet-for", self.quiet_for.map(in_seconds)),
            ("--timeout", unless(self.timeout, DEFAULT_TIMEOUT)),
            ("--patience", unless(self.patience, DEFAULT_PATIENCE)),
            ("--lag", unless(self.lag, DEFAULT_LAG)),
        ];
        let values = single
            .into_iter()
            .filter_map(|(flag, value)| Some((flag, value?)));
        let services = self.service.iter().map(|it| ("--service", it.clone()));
        let mut words: Vec<_> = services
            .chain(values)
            .map(|(flag, value)| format!("{flag} {}", quoted(&value)))
            .collect();
        let flags = [
            (r#"--token "$PLAYMONEY_TOKEN""#, is_secret),
            ("--tls", self.tls),
            ("--quick", self.quick),
            ("--strict", self.strict),
            ("--", true),
        ];
        words.extend(
            flags
                .into_iter()
                .filter(|it| it.1)
                .map(|it| it.0.to_owned()),
        );
        words.extend(self.command.iter().map(|it| quoted(&it.to_string_lossy())));
        words.join(" ")
    }
}
