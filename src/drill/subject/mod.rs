//! The subject: the thing under test. It is a command, or a service and its buyer.

pub mod front_door;
mod output;
pub mod own_clock;
pub mod port;
mod process;
pub mod supervisor;

use std::ffi::OsString;
use std::io::Read;

use anyhow::{Context, ensure};
use tempfile::{NamedTempFile, TempDir};

use self::output::Output;
use self::port::Port;
use self::process::Process;
use super::forwarding::MAX_BODY;
use super::options::Options;
use crate::client;
use crate::history::{Exit, Role};

/// A process, by its place in the order of starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProcessId(usize);

/// Gives a process's exit, or nothing if it is killed first.
pub type PendingExit = futures_util::future::LocalBoxFuture<'static, anyhow::Result<Option<Exit>>>;

/// The processes of one run. Dropping it ends them all.
pub struct Subject<'a> {
    options: &'a Options,
    variables: Vec<(&'static str, OsString)>,
    /// What one leaves in the background, such as a worker, lives until the run ends.
    processes: Vec<Option<Process>>,
    ports: Vec<Port>,
    /// What a second copy would run.
    latest_main: Role,
    /// Goes before the words of the program that pays.
    prefix: Vec<OsString>,
    output: Output,
    books: Option<NamedTempFile>,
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
        if let Some(hosts) = hosts_without_proxy(url, !options.service.is_empty()) {
            variables.extend(["no_proxy", "NO_PROXY"].map(|name| (name, hosts.clone().into())));
        }
        Ok(Self {
            options,
            variables,
            processes: Vec::new(),
            ports: Vec::new(),
            latest_main: Role::Command,
            prefix: Vec::new(),
            output: Output::new()?,
            books: options
                .books
                .as_ref()
                .map(|_| NamedTempFile::new())
                .transpose()?,
            _state: state,
        })
    }

    pub fn set_variable(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }

    /// Those that the users of `--provider` know. A later value replaces an earlier one.
    pub fn set_providers_variables(&mut self, token: &str, secret: &str) {
        let dialect = self.options.dialect();
        for (name, value) in dialect.iter().flat_map(|it| (it.variables)(token, secret)) {
            // An upstream may need the user's own key.
            if self.options.upstream.is_none() || std::env::var_os(name).is_none() {
                self.set_variable(name, &value);
            }
        }
    }

    /// From its next start on, the program that pays has its own clock a day on.
    pub fn shift_own_clock(&mut self) -> anyhow::Result<()> {
        self.prefix = own_clock::a_day_on().context("libfaketime is not installed")?;
        Ok(())
    }

    /// Anything but a service.
    pub fn start(&mut self, role: Role) -> anyhow::Result<(ProcessId, PendingExit)> {
        if role.is_main() {
            self.latest_main = role;
        }
        let options = self.options;
        let shell = |line: &Option<String>| line.as_deref().map(supervisor::shell_words);
        let words = match (role, self.latest_main) {
            (Role::Before, _) => shell(&options.before),
            (Role::Check, _) => shell(&options.check),
            (Role::Books, _) => shell(&options.books),
            (_, Role::Then) => shell(&options.then),
            _ => Some(options.command.clone()),
        };
        let words = words.with_context(|| format!("{role} was not given"))?;
        let books = self.books.as_ref().filter(|_| role == Role::Books);
        let variable = books.map(|it| (supervisor::OUTPUT_FILE, it.path().into()));
        self.spawn(
            words,
            role.is_main() && options.service.is_empty(),
            variable,
        )
    }

    /// One `--service`, on a new port: the last one's may still be closing.
    pub fn start_service(&mut self, line: &str) -> anyhow::Result<(ProcessId, PendingExit, &Port)> {
        let port = Port::free()?;
        let variable = ("PORT", port.number.to_string().into());
        let (process, ending) = self.spawn(supervisor::shell_words(line), true, Some(variable))?;
        Ok((process, ending, self.ports.push_mut(port)))
    }

    fn spawn(
        &mut self,
        mut words: Vec<OsString>,
        pays: bool,
        variable: Option<(&'static str, OsString)>,
    ) -> anyhow::Result<(ProcessId, PendingExit)> {
        if pays {
            words.splice(..0, self.prefix.clone());
        }
        let variables: Vec<_> = self.variables.iter().cloned().chain(variable).collect();
        let (process, ending) = Process::start(&words, &variables, self.output.writer()?)?;
        self.processes.push(Some(process));
        Ok((ProcessId(self.processes.len() - 1), Box::pin(ending)))
    }

    /// Kills it, with all that it started. Returns whether none of them is left.
    pub fn kill(&mut self, ProcessId(place): ProcessId) -> bool {
        let process = self.processes.get_mut(place).and_then(Option::take);
        process.is_none_or(|mut it| it.kill())
    }

    /// What `--books` printed at its last start.
    pub fn books(&self) -> anyhow::Result<String> {
        let file = self.books.as_ref().context("--books was not given")?;
        let mut bytes = Vec::new();
        file.reopen()?
            .take(MAX_BODY as u64 + 1)
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= MAX_BODY,
            "--books may print {} MiB at most",
            MAX_BODY >> 20
        );
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Ends whatever still runs, and returns the end of what all of them printed.
    pub async fn finish(self) -> String {
        drop(self.processes);
        self.output.finish().await
    }
}

/// A proxy from the environment could not reach a server on this machine.
fn hosts_without_proxy(url: &str, has_front_door: bool) -> Option<String> {
    let url = url::Url::parse(url).ok().filter(client::needs_no_proxy);
    let listed = |name| std::env::var(name).ok().filter(|it| !it.is_empty());
    let mut hosts = Vec::from_iter(url.as_ref().and_then(url::Url::host_str));
    hosts.extend(has_front_door.then_some("127.0.0.1"));
    hosts.dedup();
    (!hosts.is_empty()).then(|| match listed("no_proxy").or_else(|| listed("NO_PROXY")) {
        Some(all) if all == "*" => all,
        Some(others) => format!("{others},{}", hosts.join(",")),
        None => hosts.join(","),
    })
}
