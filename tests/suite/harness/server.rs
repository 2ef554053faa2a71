//! The real binary on a free port. When a test ends, every ledger in it must balance.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use super::{AUTHORITY_FOLDER, Business, Database, Request};

/// The binary, free of any `PLAYMONEY_*` variable that the developer has set.
pub fn playmoney() -> Command {
    let chosen = std::env::var_os("PLAYMONEY_TEST_BINARY");
    let mut command = Command::new(chosen.unwrap_or(env!("CARGO_BIN_EXE_playmoney").into()));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PLAYMONEY_")) {
        command.env_remove(name);
    }
    command.env("PLAYMONEY_TLS_DIR", AUTHORITY_FOLDER);
    command
}

/// Shared with the server's businesses, so that they follow it to its new port after a restart.
pub(super) type Address = Arc<Mutex<SocketAddr>>;

pub struct Server {
    pub database: Database,
    command: Command,
    process: Child,
    address: Address,
    is_tls: bool,
    log: NamedTempFile,
    tokens: Mutex<Vec<String>>,
}

impl Server {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::on(&Database::new(), playmoney().arg("serve").args(flags))
    }

    /// Runs `serve`, a command with its own flags and variables, on this database.
    pub fn on(database: &Database, serve: &Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut command = Command::new(serve.get_program());
        command.args(serve.get_args());
        for (name, value) in serve.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
            .env("PLAYMONEY_LISTEN", "127.0.0.1:0")
            .env("PLAYMONEY_DATABASE", database.url())
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap());
        let (process, address, is_tls) = launch(&mut command, &log);
        Self {
            database: database.clone(),
            command,
            process,
            address: Arc::new(Mutex::new(address)),
            is_tls,
            log,
            tokens: Mutex::default(),
        }
    }

    /// Another server on the same database, which must be Postgres.
    pub fn sibling(&self) -> Self {
        Self::on(&self.database, &self.command)
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    pub fn address(&self) -> SocketAddr {
        *self.address.lock().unwrap()
    }

    pub fn url(&self) -> String {
        let scheme = if self.is_tls { "https" } else { "http" };
        format!("{scheme}://{}", self.address())
    }

    /// A business that nothing has touched.
    pub fn business(&self) -> Business {
        self.business_of(&super::business::unique("token"))
    }

    pub fn business_of(&self, token: &str) -> Business {
        self.tokens.lock().unwrap().push(token.to_owned());
        Business::new(Arc::clone(&self.address), self.is_tls, token)
    }

    /// A request with no token.
    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(self.address(), method, path).over_tls(self.is_tls)
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// The log, once it has this text. It is written a moment after what it tells of.
    #[track_caller]
    pub fn await_log(&self, text: &str) -> String {
        for _ in 0..6_000 {
            if self.log().contains(text) {
                return self.log();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("the log never said {text:?}: {}", self.log());
    }

    /// Sends SIGTERM, and waits.
    pub fn stop(&mut self) -> ExitStatus {
        kill_process(self.pid(), Signal::TERM).unwrap();
        self.process.wait().unwrap()
    }

    /// `kill -9`
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Starts it again, after a clean stop if it is still running.
    pub fn restart(&mut self) {
        if self.is_running() {
            assert!(self.stop().success(), "{}", self.log());
        }
        let (process, address, _) = launch(&mut self.command, &self.log);
        self.process = process;
        *self.address.lock().unwrap() = address;
    }

    fn is_running(&mut self) -> bool {
        self.process.try_wait().unwrap().is_none()
    }

    fn check_ledgers(&self) {
        for token in self.tokens.lock().unwrap().iter() {
            let ledger = Business::new(Arc::clone(&self.address), self.is_tls, token)
                .get("/_sandbox/ledger")
                .send();
            // A 401 is a business that a hosted server never had, or has deleted.
            assert!(
                ledger.status == 401 || ledger["balanced"] == true,
                "{ledger:?}"
            );
        }
    }
}

/// Returns whether it speaks TLS, too.
fn launch(command: &mut Command, log: &NamedTempFile) -> (Child, SocketAddr, bool) {
    let mut process = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    let url = line.trim_end().strip_prefix("listening on ");
    let Some((scheme, address)) = url.and_then(|it| it.split_once("://")) else {
        process.wait().unwrap();
        panic!(
            "the server did not start: {}",
            std::fs::read_to_string(log).unwrap()
        );
    };
    (process, address.parse().unwrap(), scheme == "https")
}

impl Drop for Server {
    fn drop(&mut self) {
        let is_checkable = self.is_running() && !std::thread::panicking();
        let check = std::panic::AssertUnwindSafe(|| is_checkable.then(|| self.check_ledgers()));
        let checked = std::panic::catch_unwind(check);
        self.kill();
        if let Err(failure) = checked {
            std::panic::resume_unwind(failure);
        }
        assert!(
            std::thread::panicking() || !self.log().contains("panicked"),
            "{}",
            self.log()
        );
    }
}
