//! What the drill does to a run, as plain data: when this happens, do that.
//!
//! A replay file holds schedules, so their serde form is a stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::faults::{self, Action, Fault, Phase};
use crate::history::{Call, History, Route, Timing, Visit};
use crate::operation::dialect::Mishap;
use crate::primitives::error::Result;
use crate::primitives::number::Seconds;

/// An empty one makes a clean run. The steps are independent: each waits for its own trigger.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Schedule(pub Vec<Step>);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub when: Trigger,
    /// In order, and once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Act>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// The command is about to start.
    Start,
    /// A call meets this fault.
    Call(CallFault),
    /// This request of the buyer's reaches the service.
    Request(BuyerRequest),
    /// The service has answered it. The buyer hears only once the step is done.
    Answer(BuyerRequest),
    /// The command has ended, and `--then` has not begun.
    Done,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuyerRequest {
    pub route: Route,
    /// How many requests that [count](Self::counts) come before it.
    pub skip: usize,
}

/// A fault on some calls of one route.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CallFault {
    pub route: Route,
    pub phase: Phase,
    pub action: Action,
    /// How many calls on the route pass this phase first.
    pub skip: usize,
    pub times: usize,
    /// For `error`. A 502 is a gateway's, so it does not say `payment_unconfirmed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// For `late`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Seconds>,
    /// For `hold`: close the connection at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hang_up: bool,
    /// Whether the run counts even if no such call comes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// Kills the service or else the command, with all that it started.
    Kill,
    /// Puts the clock of what is started next a day on.
    ShiftOwnClock,
    /// Starts a second instance of the service.
    StartInstance,
    /// Sends the newest instance a copy of this request, and gives it time to answer.
    Resubmit(BuyerRequest),
    /// Gives the buyer this status, or no answer, and has it try again.
    LoseAnswer(Option<u16>),
    TimeWebhooks(Timing),
    /// Has the event of this type reach the service as the buyer returns from a checkout.
    RaceTheReturn(String),
    /// Once the buyer is done, pays each checkout that an answer named and that is still open.
    PayInOtherTabs,
    /// Waits for other runs. No case has it.
    #[serde(skip)]
    Meet,
    /// Starts a second copy of the command, and gives it time to get as far as the first.
    StartCopy,
    /// Lets the step's held call go on.
    Release,
    /// Ends the step's held call, whose client has been killed.
    Discard,
    Wait(Seconds),
    /// Waits at most this long for the command to fail.
    AwaitFailure(Seconds),
    /// Waits until a retry has been told "still running".
    AwaitRefusedRetry,
    /// Removes every fault of the schedule's.
    EndFaults,
    /// Moves the provider's clock.
    Advance(Seconds),
    /// Moves it until no money is on its way.
    Settle,
    ListLag(Seconds),
    /// This many other people make a movement like the one that was faulted first.
    Crowd(usize),
    /// Decides what will become of the payment that the step's call has made.
    Doom(Fate),
    /// Takes back every payment of each invoice on which a customer has paid in this run.
    ReturnInvoicePayments,
    /// Gives every webhook this fault.
    FaultWebhooks(Action),
    /// Delays the events of one type: those of the payment that the step's call has made, or else all.
    DelayWebhook {
        event: String,
        seconds: Seconds,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    Fail,
    Return,
}

impl Fate {
    pub fn of(mishap: &Mishap) -> Self {
        if mishap.is_return {
            Self::Return
        } else {
            Self::Fail
        }
    }
}

/// What a schedule may ask of its provider, beyond faults on the way there and back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// To change its data, its settings or its webhooks.
    Controls,
    Clock,
    /// To stop a request that has taken its key.
    Insides,
    /// Of the machine, and not of the provider: to move a program's clock.
    OwnClock,
}

impl Schedule {
    /// Both at once.
    pub fn join(&self, other: impl Into<Self>) -> Self {
        Self([self.0.clone(), other.into().0].concat())
    }

    pub fn faults(&self) -> impl Iterator<Item = &CallFault> {
        self.0.iter().filter_map(Step::fault)
    }

    pub fn acts(&self) -> impl Iterator<Item = &Act> {
        self.0.iter().flat_map(|step| &step.then)
    }

    pub fn settles(&self) -> bool {
        self.acts().any(|it| *it == Act::Settle)
    }

    pub fn needs(&self) -> impl Iterator<Item = Need> {
        let is_inside = |it: &&CallFault| {
            matches!(it.phase, Phase::AfterReserve | Phase::BeforeStore) || it.action == Action::Die
        };
        let of_faults = self.faults().filter(is_inside).map(|_| Need::Insides);
        of_faults.chain(self.acts().filter_map(Act::need))
    }

    /// The same story with well-behaved webhooks, if this one's are not. Days pass in both, and a
    /// client may rightly act on what it hears, so that run and not a clean one is the standard.
    pub fn standard(&self) -> Option<Self> {
        let mut steps = self.0.clone();
        for step in &mut steps {
            step.then
                .retain(|it| !matches!(it, Act::FaultWebhooks(_) | Act::DelayWebhook { .. }));
        }
        steps.retain(|step| step.fault().is_some() || !step.then.is_empty());
        Some(Self(steps)).filter(|it| it != self && it.settles())
    }

    /// Whether it sends the service two things at once.
    pub fn is_a_race(&self) -> bool {
        self.0
            .iter()
            .any(|it| matches!(it.when, Trigger::Request(_)))
            || self.acts().any(|it| {
                matches!(
                    it,
                    Act::TimeWebhooks(Timing::Together) | Act::RaceTheReturn(_)
                )
            })
    }

    pub fn waits(&self) -> impl Iterator<Item = Duration> {
        self.acts().filter_map(|act| match *act {
            Act::Wait(Seconds(time)) | Act::AwaitFailure(Seconds(time)) => Some(time),
            _ => None,
        })
    }

    /// For how long the drill itself may keep the command waiting.
    pub fn longest_wait(&self, timeout: Duration) -> Duration {
        let open_ended = self.acts().filter(|it| {
            matches!(
                it,
                Act::StartCopy | Act::Meet | Act::TimeWebhooks(Timing::Early)
            )
        });
        self.waits().chain(open_ended.map(|_| timeout)).sum()
    }
}

impl From<Step> for Schedule {
    fn from(step: Step) -> Self {
        Self(vec![step])
    }
}

impl From<CallFault> for Schedule {
    fn from(fault: CallFault) -> Self {
        fault.then([]).into()
    }
}

impl BuyerRequest {
    pub fn of(visit: &Visit, history: &History) -> Self {
        let mut request = Self {
            route: visit.route.clone(),
            skip: 0,
        };
        let earlier = history
            .visits()
            .filter(|it| it.is_buyers() && it.number < visit.number);
        request.skip = earlier.filter(|it| request.counts(it)).count();
        request
    }

    /// A write is known by its place among all writes, since an id in its path may not look like one.
    pub fn counts(&self, visit: &Visit) -> bool {
        if self.route.method == "GET" {
            visit.route == self.route
        } else {
            visit.is_write()
        }
    }
}

impl Trigger {
    pub fn request(&self) -> Option<&BuyerRequest> {
        match self {
            Self::Request(request) | Self::Answer(request) => Some(request),
            _ => None,
        }
    }

    pub fn then(self, acts: impl Into<Vec<Act>>) -> Step {
        Step {
            when: self,
            then: acts.into(),
        }
    }
}

impl Step {
    pub fn fault(&self) -> Option<&CallFault> {
        match &self.when {
            Trigger::Call(fault) => Some(fault),
            _ => None,
        }
    }
}

impl Act {
    pub fn moves_clock(&self) -> bool {
        self.need() == Some(Need::Clock)
    }

    fn need(&self) -> Option<Need> {
        match self {
            Self::Kill
            | Self::StartCopy
            | Self::StartInstance
            | Self::Resubmit(_)
            | Self::LoseAnswer(_)
            | Self::Meet
            | Self::Release
            | Self::Discard
            | Self::Wait(_)
            | Self::AwaitFailure(_)
            | Self::EndFaults => None,
            Self::ShiftOwnClock => Some(Need::OwnClock),
            Self::AwaitRefusedRetry => Some(Need::Insides),
            Self::Advance(_) | Self::Settle => Some(Need::Clock),
            Self::ListLag(_)
            | Self::Crowd(_)
            | Self::PayInOtherTabs
            | Self::TimeWebhooks(_)
            | Self::RaceTheReturn(_)
            | Self::Doom(_)
            | Self::ReturnInvoicePayments
            | Self::FaultWebhooks(_)
            | Self::DelayWebhook { .. } => Some(Need::Controls),
        }
    }
}

impl CallFault {
    /// Strikes the call that takes the place of `call` when the run of `history` is repeated.
    pub fn on(call: &Call, history: &History, phase: Phase, action: Action) -> Self {
        let earlier = history.calls().take_while(|it| it.sequence < call.sequence);
        Self {
            route: call.route.clone(),
            phase,
            action,
            skip: earlier
                .filter(|it| it.route == call.route && it.has_passed(phase))
                .count(),
            times: 1,
            status: None,
            seconds: None,
            hang_up: false,
            optional: false,
        }
    }

    pub fn with_status(self, status: Option<u16>) -> Self {
        Self { status, ..self }
    }

    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    pub fn then(self, acts: impl Into<Vec<Act>>) -> Step {
        Trigger::Call(self).then(acts)
    }

    /// What each call that it strikes gets. It fails if the fields do not go together.
    pub fn effect(&self) -> Result<Fault> {
        let options = faults::Options {
            status: self.status,
            seconds: self.seconds,
            hang_up: self.hang_up,
            ..faults::Options::default()
        };
        Fault::new(self.phase, self.action, options)
    }
}
