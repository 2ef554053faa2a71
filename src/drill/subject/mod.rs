//! The subject: the thing under test. It is a command, with the shell lines around it.

mod output;
mod process;
pub mod supervisor;

use std::ffi::OsString;

use anyhow::Context;
use tempfile::TempDir;

use self::output::Output;
use self::process::Process;
use super::options::Options;
use crate::history::{Exit, Role};

/// A process, by its place in the order of starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProcessId(usize);

/// The processes of one run. Dropping it ends them all.
pub struct Subject<'a> {
    options: &'a Options,
    variables: Vec<(&'static str, OsString)>,
    /// What one leaves in the background, such as a worker, lives until the run ends.
    processes: Vec<Option<Process>>,
    /// What a second copy would run.
    latest_main: Role,
    output: Output,
    _state: TempDir,
}

impl<'a> Subject<'a> {
    /// `run` is the value of `$PLAYMONEY_RUN`. `url` and `token` lead to the provider.
    pub fn new(options: &'a Options, run: &str, url: &str, token: &str) -> anyhow::Result<Self> {
        let state = tempfile::Builder::new().prefix("playmoney-").tempdir();
        let state = state.context("cannot make a folder for $PLAYMONEY_STATE_DIR")?;
        let mut variables = vec![
            ("PLAYMONEY_URL", url.into()),
            ("PLAYMONEY_TOKEN", token.into()),
            ("PLAYMONEY_RUN", run.into()),
            ("PLAYMONEY_STATE_DIR", state.path().into()),
        ];
        if let Some(hosts) = hosts_without_proxy(url) {
            variables.extend(["no_proxy", "NO_PROXY"].map(|name| (name, hosts.clone().into())));
        }
        Ok(Self {
            options,
            variables,
            processes: Vec::new(),
            latest_main: Role::Command,
            output: Output::new()?,
            _state: state,
        })
    }

    /// The future gives its exit, or nothing if it is killed first.
    pub fn start(
        &mut self,
        role: Role,
    ) -> anyhow::Result<(
        ProcessId,
        impl Future<Output = anyhow::Result<Option<Exit>>> + use<>,
    )> {
        if role.is_main() {
            self.latest_main = role;
        }
        let options = self.options;
        let shell = |line: &Option<String>| line.as_deref().map(supervisor::shell_words);
        let words = match (role, self.latest_main) {
            (Role::Before, _) => shell(&options.before),
            (Role::Check, _) => shell(&options.check),
            (_, Role::Then) => shell(&options.then),
            _ => Some(options.command.clone()),
        };
        let words = words.with_context(|| format!("{role} was not given"))?;
        let (process, exit) = Process::start(&words, &self.variables, self.output.writer()?)?;
        self.processes.push(Some(process));
        Ok((ProcessId(self.processes.len() - 1), exit))
    }

    /// Kills it, with all that it started. Returns whether none of them is left.
    pub fn kill(&mut self, ProcessId(place): ProcessId) -> bool {
        let process = self.processes.get_mut(place).and_then(Option::take);
        process.is_none_or(|mut it| it.kill())
    }

    /// Ends whatever still runs, and returns the end of what all of them printed.
    pub async fn finish(self) -> String {
        drop(self.processes);
        self.output.finish().await
    }
}

/// A proxy from the environment could not reach a server on this machine.
fn hosts_without_proxy(url: &str) -> Option<String> {
    let url = url::Url::parse(url)
        .ok()
        .filter(|it| it.scheme() == "http")?;
    let host = url.host_str()?;
    let listed = |name| std::env::var(name).ok().filter(|it| !it.is_empty());
    Some(match listed("no_proxy").or_else(|| listed("NO_PROXY")) {
        Some(all) if all == "*" => all,
        Some(others) => format!("{others},{host}"),
        None => host.to_owned(),
    })
}
