//! The drill's options.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use url::Url;

use crate::audit::text::quoted;
use crate::engine::token;
use crate::primitives::number::Seconds;

const DEFAULT_TIMEOUT: &str = "30";

const EXAMPLES: &str = "Examples:
  playmoney drill -- python3 pay.py
  playmoney drill --case after_commit:drop --then 'python3 recover.py' -- python3 pay.py
  playmoney drill --url http://127.0.0.1:7529 --token app --quiet-for 1 -- ./enqueue-payout.sh";

/// Run a command under every way to lose an answer, and see whether it pays twice
///
/// The command gets PLAYMONEY_URL and PLAYMONEY_TOKEN. It runs twice with no fault, then once for
/// each of its money movements and each fault.
///
/// Exits 0 if it passes, 1 if money moved twice or was lost, and 2 if nothing was proved.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Load this fixture (a file, or `demo`) into each new business, or once into that of --token
    #[arg(long, env = "PLAYMONEY_DRILL_FIXTURE", value_name = "FILE")]
    pub fixture: Option<String>,
    /// Use this running server, instead of one of the drill's own
    #[arg(long)]
    pub url: Option<Url>,
    /// Use this one business for every run, and judge only each run's new calls
    #[arg(long, requires = "url")]
    pub token: Option<String>,
    /// Fault only this route, such as 'POST /v1/payments'
    #[arg(long, value_name = "ROUTE")]
    pub only: Vec<String>,
    /// Run only this case, or only the cases of this fault, such as after_commit:drop
    #[arg(long, value_name = "NAME")]
    pub case: Vec<String>,
    /// A shell command to run before each run. Its calls are neither faulted nor judged
    #[arg(long, value_name = "CMD")]
    pub before: Option<String>,
    /// A shell command to run after the command in every run, such as a recovery job
    #[arg(long, value_name = "CMD")]
    pub then: Option<String>,
    /// End a run only once no call has come for this long, to wait for background workers
    #[arg(long, env = "PLAYMONEY_QUIET_FOR", value_name = "SECONDS", value_parser = seconds)]
    pub quiet_for: Option<Duration>,
    /// End a command, with its children, after this long
    #[arg(
        long,
        env = "PLAYMONEY_TIMEOUT",
        value_name = "SECONDS",
        value_parser = seconds,
        default_value = DEFAULT_TIMEOUT
    )]
    pub timeout: Duration,
    /// Also fail if the command gave up, or if the audit of any run has an error
    #[arg(long, env = "PLAYMONEY_STRICT", value_parser = clap::builder::FalseyValueParser::new())]
    pub strict: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the result to this file, as JUnit XML
    #[arg(long, env = "PLAYMONEY_JUNIT", value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// The program that pays, and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = Seconds::try_from(serde_json::Value::from(text));
    match seconds {
        Ok(Seconds(time)) if !time.is_zero() && time <= Duration::from_hours(24) => Ok(time),
        _ => Err("must be a number of seconds above 0, and at most 86400"),
    }
}

impl Options {
    /// The shell line that runs one case alone.
    pub fn line_to_repeat(&self, case: &str) -> String {
        let in_seconds = |time: Duration| time.as_secs_f64().to_string();
        let timeout = Some(in_seconds(self.timeout)).filter(|it| it != DEFAULT_TIMEOUT);
        // The line ends up in CI logs, and a token that a server issued is a real secret.
        let is_secret = self.token.as_deref().is_some_and(token::is_issued);
        let options = [
            ("--case", Some(case.to_owned())),
            ("--fixture", self.fixture.clone()),
            ("--url", self.url.as_ref().map(Url::to_string)),
            ("--token", self.token.clone().filter(|_| !is_secret)),
            ("--before", self.before.clone()),
            ("--then", self.then.clone()),
            ("--quiet-for", self.quiet_for.map(in_seconds)),
            ("--timeout", timeout),
        ];
        let mut words = vec!["playmoney drill".to_owned()];
        for (flag, value) in options {
            words.extend(value.map(|value| format!("{flag} {}", quoted(&value))));
        }
        words.extend(is_secret.then(|| r#"--token "$PLAYMONEY_TOKEN""#.to_owned()));
        words.extend(self.strict.then(|| "--strict".to_owned()));
        words.push("--".to_owned());
        words.extend(self.command.iter().map(|it| quoted(&it.to_string_lossy())));
        words.join(" ")
    }
}
