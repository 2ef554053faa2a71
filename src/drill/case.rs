//! One way in which the drill makes a run go wrong.

use std::rc::Rc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;

use super::comparison::Expected;
use super::families::Family;
use super::fault::Fault;
use super::live_run::LiveRun;
use super::route::Route;
use super::run::Run;

/// What stands between a case's name and that of its follow-up.
pub const FOLLOWED_BY: &str = " + ";

/// Something that the drill does during a run, such as killing the command.
pub type Script = Rc<dyn for<'a, 'b> Fn(&'a LiveRun<'b>) -> LocalBoxFuture<'a, anyhow::Result<()>>>;

pub fn script(run: impl AsyncFn(&LiveRun<'_>) -> anyhow::Result<()> + Copy + 'static) -> Script {
    Rc::new(move |live| Box::pin(async move { run(live).await }))
}

#[derive(Clone)]
pub struct Case {
    pub family: &'static Family,
    /// None for a fault on every webhook.
    pub subject: Option<Subject>,
    /// Such as `after_commit:drop`.
    pub name: String,
    /// Such as `done, answer lost`.
    pub meaning: String,
    /// The case proves nothing unless the first of them fires.
    pub faults: Vec<Fault>,
    /// Runs before the command.
    pub set_up: Option<Script>,
    /// These run beside the command, one after another.
    pub scripts: Vec<Script>,
    /// Runs once the command has ended, before `--then`.
    pub afterwards: Option<Script>,
    /// For how long the drill itself may keep the command waiting.
    pub extra_time: Duration,
    /// Whether days pass in it, so that the client may do things that no clean run shows.
    pub passes_days: bool,
    /// What to compare with, if not the clean runs.
    pub expected: Option<Expected>,
    /// Tells from the finished run whether the case was put to the test.
    pub exercise: fn(&Run) -> Exercise,
    /// Follow-ups of one family with equal signatures would turn out alike, so only the first runs.
    pub signature: String,
}

/// The money movement that a case is aimed at.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub route: Route,
    /// Its place among the movements of its route, from 1.
    pub place: usize,
}

/// Whether a run put its case to the test.
#[derive(Clone, Copy, PartialEq)]
pub enum Exercise {
    Done,
    /// It did not, for a cause that the user can remove.
    Missed {
        cause: &'static str,
        fix: &'static str,
    },
    /// This client cannot get into that situation.
    Inapplicable(&'static str),
}

impl Case {
    pub fn is_in(&self, family: &Family) -> bool {
        self.family.name == family.name
    }

    pub fn new(
        family: &'static Family,
        name: impl Into<String>,
        meaning: impl Into<String>,
    ) -> Self {
        Self {
            family,
            subject: None,
            name: name.into(),
            meaning: meaning.into(),
            faults: Vec::new(),
            set_up: None,
            scripts: Vec::new(),
            afterwards: None,
            extra_time: Duration::ZERO,
            passes_days: false,
            expected: None,
            exercise: |_| Exercise::Done,
            signature: String::new(),
        }
    }

    pub fn with_fault(mut self, fault: Fault) -> Self {
        self.faults.push(fault);
        self
    }

    pub fn with_script(mut self, script: Script) -> Self {
        self.scripts.push(script);
        self
    }

    /// A copy of this case, to which `family` then adds a fault or a script.
    pub fn follow_up(&self, family: &'static Family, name: &str, meaning: &str) -> Self {
        let name = [&self.name, FOLLOWED_BY, name].concat();
        Self {
            family,
            signature: format!("{} {name}", self.subject_name()),
            name,
            meaning: format!("{}; then {meaning}", self.meaning),
            ..self.clone()
        }
    }

    /// Such as `POST /v1/payments #1 after_commit:drop`.
    pub fn full_name(&self) -> String {
        match &self.subject {
            Some(_) => format!("{} {}", self.subject_name(), self.name),
            None => self.name.clone(),
        }
    }

    pub fn subject_name(&self) -> String {
        match &self.subject {
            Some(Subject { route, place }) => format!("{route} #{place}"),
            None => "Every webhook".to_owned(),
        }
    }
}
