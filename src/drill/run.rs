//! One run of the command, from its set-up to the evidence that it leaves.

use std::cell::RefCell;
use std::ffi::OsString;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::Options;
use super::call::{Answer, Call, Effect};
use super::case::Case;
use super::live_run::LiveRun;
use super::process::{Exit, Processes};
use super::report::timeline;
use super::target::{Evidence, Session, Target};
use crate::engine::system;

pub struct Run {
    /// The first failure that a command reported itself, or else how the last one ended.
    pub exit: Exit,
    /// Whether a command had to be ended, or the calls never stopped.
    pub timed_out: bool,
    pub check: Option<Exit>,
    pub output: String,
    pub evidence: Evidence,
    pub notes: Vec<Note>,
    /// How often each of the case's faults fired.
    pub fired: Vec<usize>,
    /// Why the case does not apply, if a script found that out.
    pub inapplicable: Option<&'static str>,
    pub took: Duration,
}

/// A line of the timeline for something that the drill did, such as a restart.
pub struct Note {
    /// The sequence of the call before it.
    pub after: i64,
    pub text: String,
    pub is_restart: bool,
}

impl std::ops::Deref for Run {
    type Target = Evidence;

    fn deref(&self) -> &Evidence {
        &self.evidence
    }
}

impl Run {
    pub fn failed_check(&self) -> Option<Exit> {
        self.check.filter(|exit| !exit.is_success())
    }

    pub fn first_faulted(&self) -> Option<&Call> {
        self.calls.iter().find(|call| call.faulted_in.is_some())
    }

    /// The first read after the faulted call, if that call was told `payment_unconfirmed`.
    pub fn look_up_after_unconfirmed(&self) -> Option<&Call> {
        let faulted = self
            .first_faulted()
            .filter(|it| it.answer.is_unconfirmed())?;
        let mut later = self
            .calls
            .iter()
            .filter(|it| it.sequence > faulted.sequence);
        later.find(|it| it.is_read())
    }

    /// The write that took the place of an unconfirmed one that the client looked for in vain.
    pub fn replacement(&self) -> Option<&Call> {
        let (faulted, look_up) = (self.first_faulted()?, self.look_up_after_unconfirmed()?);
        let mut later = self
            .calls
            .iter()
            .filter(|it| it.sequence > look_up.sequence);
        let next = later.find(|it| it.effect == Effect::MovedMoney && it.route == faulted.route);
        next.filter(|_| faulted.effect != Effect::MovedMoney)
    }

    /// Whether a key that had moved money was later refused as a bad request, and not replayed.
    pub fn has_bad_request_on_used_key(&self) -> bool {
        let has_moved = |key| {
            let mut moved = self
                .calls
                .iter()
                .filter(|it| it.effect == Effect::MovedMoney);
            moved.any(|it| it.key.as_ref() == Some(key))
        };
        self.calls.iter().any(|it| {
            matches!(it.answer, Answer::Status(400 | 422, _))
                && it.key.as_ref().is_some_and(has_moved)
        })
    }

    pub fn call(&self, sequence: i64) -> Option<&Call> {
        self.calls.iter().find(|call| call.sequence == sequence)
    }
}

pub struct Runner<'a> {
    pub options: &'a Options,
    pub target: Target,
    /// The sessions that may still have faults or holds of the drill's.
    unfinished: RefCell<Vec<Rc<Session>>>,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, target: Target) -> Self {
        Self {
            options,
            target,
            unfinished: RefCell::default(),
        }
    }

    pub fn shell_words(&self) -> String {
        self.options
            .shell_words(|word| self.target.without_secrets(word))
    }

    /// With no case, it is a clean run.
    pub async fn run(&self, case: Option<&Case>) -> anyhow::Result<Run> {
        let (started, options) = (Instant::now(), self.options);
        let name = format!("run{:012x}", system::random_number());
        let state = tempfile::Builder::new().prefix("playmoney-").tempdir();
        let state = state.context("cannot make a folder for $PLAYMONEY_STATE_DIR")?;
        let session = Rc::new(self.target.open(&name).await?);
        self.unfinished.borrow_mut().push(Rc::clone(&session));
        let mut variables = session_variables(&session);
        variables.extend([
            ("PLAYMONEY_RUN", name.into()),
            ("PLAYMONEY_STATE_DIR", state.path().into()),
        ]);
        let processes = Processes::new(variables)?;
        let live = LiveRun::new(options, &session, &processes, case);

        if let Some(script) = &options.before {
            let exit = live.run_shell(script).await?;
            if !exit.is_success() {
                let output = self.target.without_secrets(&processes.finish().await);
                bail!("--before {exit}.{}", timeline::output(&output, 12));
            }
        }
        session.begin().await?;
        match case {
            Some(case) => run_case(&live, case).await?,
            None => live.run_commands().await?,
        }
        let fired = live.fired().await?;
        session.remove_faults_and_holds().await?;
        let evidence = session.evidence().await?;
        let check = match &options.check {
            Some(script) => Some(live.run_shell(script).await?),
            None => None,
        };

        let LiveRun {
            exits,
            notes,
            timed_out,
            inapplicable,
            ..
        } = live;
        let exits = exits.into_inner();
        let exit = exits.iter().find(|it| it.is_own_failure()).or(exits.last());
        let output = self.target.without_secrets(&processes.finish().await);
        session.close().await;
        self.unfinished
            .borrow_mut()
            .retain(|it| !Rc::ptr_eq(it, &session));
        Ok(Run {
            exit: *exit.context("no command ran")?,
            timed_out: timed_out.get(),
            check,
            output,
            evidence,
            notes: notes.into_inner(),
            fired,
            inapplicable: inapplicable.get(),
            took: started.elapsed(),
        })
    }

    /// Dropping an unfinished run has ended its processes, but its faults and holds are still there.
    pub async fn clean_up(&self) {
        for session in self.unfinished.take() {
            session.remove_faults_and_holds().await.ok();
            session.close().await;
        }
    }
}

async fn run_case(live: &LiveRun<'_>, case: &Case) -> anyhow::Result<()> {
    for fault in &case.faults {
        live.session.inject(fault).await?;
    }
    if let Some(set_up) = &case.set_up {
        set_up(live).await?;
    }
    let scripts = async {
        for script in &case.scripts {
            script(live).await?;
        }
        std::future::pending().await
    };
    tokio::select! {
        result = live.run_commands() => result,
        failure = scripts => failure,
    }
}

fn session_variables(session: &Session) -> Vec<(&'static str, OsString)> {
    let (url, token) = session.url_and_token();
    let mut variables = vec![
        ("PLAYMONEY_URL", url.into()),
        ("PLAYMONEY_TOKEN", token.into()),
    ];
    // A proxy from the environment could not reach a server on this machine.
    if let Some(host) = url::Url::parse(url)
        .ok()
        .filter(|it| it.scheme() == "http")
        .as_ref()
        .and_then(url::Url::host_str)
    {
        let listed = |name| std::env::var(name).ok().filter(|it| !it.is_empty());
        let hosts = match listed("no_proxy").or_else(|| listed("NO_PROXY")) {
            Some(all) if all == "*" => all,
            Some(others) => format!("{others},{host}"),
            None => host.to_owned(),
        };
        variables.extend([
            ("no_proxy", hosts.clone().into()),
            ("NO_PROXY", hosts.into()),
        ]);
    }
    variables
}
