//! One fault: the phase that it strikes in, and what it does there.

use std::time::Duration;

use strum::VariantArray;

use crate::primitives::error::{Code, Error, Result};
use crate::primitives::number::Seconds;
use crate::primitives::string_enum;

/// In wall time. A hold lets go by itself after this, and no delay is longer.
const LONGEST_PARK: Duration = Duration::from_mins(10);

string_enum! {
    #[derive(Hash)]
    pub enum Phase {
        /// Before the key is looked at.
        BeforeReserve,
        /// The key is taken, and the operation has not run.
        AfterReserve,
        /// The operation has succeeded, and its answer is not yet stored under the key.
        BeforeStore,
        /// The operation has succeeded, and the client has not been told.
        AfterCommit,
    }
}

string_enum! {
    #[derive(Hash)]
    pub enum Action {
        Error, Drop, Reset, Truncate, Die, Delay, Hold, Duplicate, Reorder, Early, Forge, Late,
    }
}

impl Action {
    pub const ON_WEBHOOKS: [Self; 6] = {
        use Action::{Delay, Drop, Duplicate, Early, Forge, Reorder};
        [Duplicate, Drop, Delay, Reorder, Early, Forge]
    };

    pub fn on_requests() -> Vec<Self> {
        let has_a_phase = |action: &Self| {
            Phase::VARIANTS
                .iter()
                .any(|it| it.actions().contains(action))
        };
        Self::VARIANTS.iter().copied().filter(has_a_phase).collect()
    }
}

/// How a connection ends without a whole answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Drop,
    Reset,
    Truncate,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub status: u16,
    /// Replaces the code that the status would have.
    pub code: Option<String>,
    pub retry_after: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Fail(Failure),
    Lose(Loss),
    /// The request ends as if its server had been killed.
    Die,
    /// The client gets a 504 now, and the write runs after this long.
    Late(Duration),
    Park {
        at_most: Duration,
        hang_up: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub phase: Phase,
    pub action: Action,
    pub effect: Effect,
}

/// The details that some actions take.
#[derive(Debug, Default)]
pub struct Options {
    pub status: Option<u16>,
    pub code: Option<String>,
    pub seconds: Option<Seconds>,
    pub hang_up: bool,
}

impl Phase {
    pub fn actions(self) -> &'static [Action] {
        use Action::{Delay, Die, Drop, Error, Hold, Late, Reset, Truncate};
        match self {
            Self::BeforeReserve => &[Error, Drop, Reset, Delay, Hold],
            Self::AfterReserve => &[Error, Die, Delay, Hold, Late],
            Self::BeforeStore => &[Error, Die],
            Self::AfterCommit => &[Error, Die, Drop, Reset, Truncate, Delay, Hold],
        }
    }
}

impl Fault {
    pub fn new(phase: Phase, action: Action, mut options: Options) -> Result<Self> {
        if !phase.actions().contains(&action) {
            let problem = format!("must be one of {} in {phase}", list(phase.actions()));
            return Err(Error::invalid("action", problem));
        }
        let effect = match action {
            Action::Error => Effect::Fail(options.take_failure(phase)?),
            Action::Drop => Effect::Lose(Loss::Drop),
            Action::Reset => Effect::Lose(Loss::Reset),
            Action::Truncate => Effect::Lose(Loss::Truncate),
            Action::Die => Effect::Die,
            Action::Late => Effect::Late(options.take_seconds()?),
            Action::Delay => Effect::Park {
                at_most: options.take_seconds()?,
                hang_up: std::mem::take(&mut options.hang_up),
            },
            _ => Effect::Park {
                at_most: LONGEST_PARK,
                hang_up: std::mem::take(&mut options.hang_up),
            },
        };
        options.check_all_taken(action)?;
        Ok(Self {
            phase,
            action,
            effect,
        })
    }
}

impl Options {
    fn take_failure(&mut self, phase: Phase) -> Result<Failure> {
        let status = self.status.take().unwrap_or(500);
        match (phase, status) {
            (_, 500..=599) | (Phase::BeforeReserve, 400..=499) => {}
            _ => {
                let problem = "must be a 5xx, or in before_reserve a 4xx such as 429";
                return Err(Error::invalid("status", problem));
            }
        }
        let is_code = |code: &str| {
            (1..=64).contains(&code.len())
                && code.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        };
        if self.code.as_deref().is_some_and(|code| !is_code(code)) {
            return Err(Error::invalid(
                "code",
                "must be a word such as gateway_timeout",
            ));
        }
        let waits = status == 429 || (status == 503 && self.seconds.is_some());
        let wait = waits.then(|| self.take_seconds()).transpose()?;
        Ok(Failure {
            status,
            code: self.code.take(),
            retry_after: wait.and_then(|wait| wait.as_millis().div_ceil(1000).try_into().ok()),
        })
    }

    fn take_seconds(&mut self) -> Result<Duration> {
        match self.seconds.take() {
            None => Ok(Duration::from_secs(1)),
            Some(Seconds(time)) if time <= LONGEST_PARK => Ok(time),
            Some(_) => Err(Error::invalid("seconds", "must be at most 600")),
        }
    }

    /// Refuses an option that this action does not use.
    pub fn check_all_taken(&self, action: Action) -> Result<()> {
        let left = [
            ("status", self.status.is_some()),
            ("code", self.code.is_some()),
            ("seconds", self.seconds.is_some()),
            ("hangUp", self.hang_up),
        ];
        match left.into_iter().find(|&(_, is_left)| is_left) {
            Some((field, _)) => Err(Error::invalid(
                field,
                format!("does not go with this {action}"),
            )),
            None => Ok(()),
        }
    }
}

impl Failure {
    pub const GATEWAY_TIMEOUT: Self = Self {
        status: 504,
        code: None,
        retry_after: None,
    };

    /// The error of a request that had not started, or that moves no money.
    pub fn error(&self) -> Error {
        let is_usual = |code: &&Code| code.status() == self.status && **code != Code::CardDeclined;
        let code = match self.status {
            500.. => Code::InternalError,
            _ => *Code::VARIANTS
                .iter()
                .find(is_usual)
                .unwrap_or(&Code::ValidationError),
        };
        let message = format!(
            "A sandbox fault made this request fail with {}. A retry keeps its idempotency key.",
            self.status
        );
        Error {
            retry_after: self.retry_after,
            ..code.because(message).with_status(self.status)
        }
    }
}

pub(super) fn list(words: &[impl ToString]) -> String {
    words
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}
