//! What one business should do, written from the documented rules. It imports nothing from the
//! server and does no I/O.

mod ach;
mod answer;
mod cleo;
pub mod fixture;
mod invoices;
mod keys;
mod penny;
mod timeline;

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

pub use ach::date_of;
pub use answer::Answer;
pub use keys::{is_malformed, slot};
pub use penny::decimal;
pub use timeline::Event;

use super::step::{Act, Action, Attempt, MISSING, Name, Phase, Write};
use crate::harness::Lost;
use cleo::Cleo;
use keys::{Keys, is_money_write};
use penny::Penny;
use timeline::Timeline;

pub struct Model {
    pub time: Timeline,
    pub cleo: Cleo,
    pub penny: Penny,
    keys: Keys,
    /// By the step that sent them.
    pub held: BTreeMap<usize, Held>,
    /// By when they run, and the step that sent them.
    pub late: BTreeMap<(Timestamp, usize), Attempt>,
    /// The now of the fixture last loaded.
    fixture_time: Option<Timestamp>,
}

pub enum Held {
    Unreserved(Attempt),
    Reserved(Attempt),
    Committed(Answer),
}

/// What becomes of a request.
#[derive(Debug)]
pub enum Fate {
    Answered(Answer),
    Lost(Lost),
    Held,
}

/// What a step should show.
pub enum Prediction {
    Request {
        fate: Fate,
        fault_fires: bool,
    },
    /// The answer to the racer that comes first, and to one that comes after that has ended.
    Race {
        first: Answer,
        later: Answer,
    },
    Answer(Answer),
    Nothing,
}

impl Model {
    pub fn new(now: Timestamp) -> Self {
        Self {
            time: Timeline {
                now,
                events: Vec::new(),
                names: Vec::new(),
                created: Vec::new(),
                subscriptions: Vec::new(),
            },
            cleo: Cleo::default(),
            penny: Penny::default(),
            keys: Keys::default(),
            held: BTreeMap::new(),
            late: BTreeMap::new(),
            fixture_time: None,
        }
    }

    /// False if it refers to what a reset, or shrinking, has taken away.
    pub fn allows(&self, act: &Act) -> bool {
        let is_known = |name: &Name| name == MISSING || self.time.names.contains(name);
        match act {
            Act::Release(step) => self.held.contains_key(step),
            Act::ResetToFixture => self.fixture_time.is_some(),
            Act::Subscribe(_) => self.time.subscriptions.len() < 2,
            _ => act.subject().is_none_or(is_known),
        }
    }

    pub fn apply(&mut self, step: usize, act: &Act) -> Prediction {
        let (cleo, time) = (&mut self.cleo, &mut self.time);
        let answered = |(Ok(answer) | Err(answer)): answer::Outcome| Prediction::Answer(answer);
        match act {
            Act::Send(attempt) => {
                let (fate, fault_fires) = self.send(step, attempt);
                return Prediction::Request { fate, fault_fires };
            }
            Act::Race(attempt) => {
                let first = self.serve(step, attempt);
                return Prediction::Race {
                    first,
                    later: self.serve(step, attempt),
                };
            }
            Act::Release(step) => return Prediction::Answer(self.release(*step)),
            Act::Approve(payable) => return answered(cleo.decide(payable, "approved", time)),
            Act::Decline(payable) => return answered(cleo.decide(payable, "declined", time)),
            Act::FailPayment(payment) => return answered(cleo.fail(payment, time)),
            Act::Advance { seconds } => self.advance(SignedDuration::from_secs(*seconds)),
            Act::Configure(settings) => cleo.settings = *settings,
            Act::PayInvoice(it, part) => return answered(cleo.pay_invoice(it, *part, time)),
            Act::ReturnInvoicePayment(it) => return answered(cleo.invoices.take_back(it, time)),
            Act::ReturnTransfer(it) => return answered(cleo.return_transfer(it, time)),
            Act::Subscribe(pattern) => time.subscribe(step.to_string(), pattern),
            Act::Reset => {
                *self = Self {
                    fixture_time: self.fixture_time,
                    ..Self::new(self.time.now)
                };
            }
            Act::LoadFixture => *self = fixture::loaded(self.time.now),
            Act::ResetToFixture => *self = fixture::loaded(self.fixture_time.unwrap()),
            // Held requests die with the process, and their keys stay as they are.
            Act::Restart => {
                self.held.clear();
                self.late.clear();
            }
            Act::Inspect => {}
        }
        Prediction::Nothing
    }

    /// The payments that a client's list shows, newest first.
    pub fn listed_payments(&self) -> Vec<&Name> {
        let until = self.time.now - SignedDuration::from_secs(self.cleo.settings.list_lag);
        let all = self.time.names.iter().zip(&self.time.created).rev();
        let listed =
            all.filter(|(name, created)| name.starts_with("payment#") && **created <= until);
        listed.map(|(name, _)| name).collect()
    }

    fn advance(&mut self, by: SignedDuration) {
        let until = self.time.now + by;
        while let Some(first) = self.late.first_entry().filter(|it| it.key().0 <= until) {
            let ((due, step), attempt) = first.remove_entry();
            self.pass_time(due);
            let answer = self.operate(step, &attempt);
            if !is_money_write(&attempt.write) {
                self.keys.finish(&attempt, &answer);
            }
        }
        self.pass_time(until);
    }

    fn pass_time(&mut self, until: Timestamp) {
        self.cleo.pass_time(until, &mut self.time);
        self.penny.pass_time(until, &mut self.time);
        self.time.now = until;
    }

    /// The request's fate, and whether its fault fires.
    fn send(&mut self, step: usize, attempt: &Attempt) -> (Fate, bool) {
        let Some(fault) = attempt.fault else {
            return (Fate::Answered(self.serve(step, attempt)), false);
        };
        let is_money = is_money_write(&attempt.write);
        let mut held = Held::Unreserved(attempt.clone());
        if fault.phase != Phase::BeforeReserve {
            if let Err(answer) = self.keys.reserve(step, attempt, self.time.now) {
                return (Fate::Answered(answer), false);
            }
            held = Held::Reserved(attempt.clone());
        }
        let is_cleo = matches!(attempt.write, Write::Cleo(_));
        // Such a write, if it fails or dies, never gets to store its answer.
        let is_unstored = is_money || (is_cleo && fault.phase == Phase::BeforeStore);
        if let Phase::BeforeStore | Phase::AfterCommit = fault.phase {
            let answer = self.operate(step, attempt);
            let is_cut_short =
                is_unstored && matches!(fault.action, Action::Error(_) | Action::Die);
            if !(answer.is_success() && is_cut_short) {
                self.keys.finish(attempt, &answer);
            }
            if !answer.is_success() {
                return (Fate::Answered(answer), false);
            }
            held = Held::Committed(answer);
        }
        let fate = match fault.action {
            Action::Error(429) => {
                Fate::Answered(Answer::error(429, "rate_limited").with_retry_after())
            }
            Action::Error(status) => {
                let is_unconfirmed = is_money && fault.phase != Phase::BeforeReserve;
                let code = if is_unconfirmed {
                    "payment_unconfirmed"
                } else {
                    "internal_error"
                };
                let answer = Answer::error(status, code);
                if fault.phase == Phase::AfterReserve
                    || (is_unstored && fault.phase != Phase::BeforeReserve)
                {
                    self.keys.finish(attempt, &answer);
                }
                Fate::Answered(answer)
            }
            Action::Late(seconds) => {
                let due = self.time.now + SignedDuration::from_secs(seconds);
                self.late.insert((due, step), attempt.clone());
                let mut answer = Answer::error(504, "internal_error");
                if is_money {
                    answer = Answer::error(504, "payment_unconfirmed");
                    self.keys.finish(attempt, &answer);
                } else {
                    self.keys.keep_running_until(attempt, due);
                }
                Fate::Answered(answer)
            }
            Action::Drop | Action::Die => Fate::Lost(Lost::Closed),
            Action::Reset => Fate::Lost(Lost::Reset),
            Action::Truncate => Fate::Lost(Lost::Truncated),
            Action::Delay => Fate::Answered(self.resume(step, held)),
            Action::Hold | Action::HoldAndHangUp => {
                self.held.insert(step, held);
                Fate::Held
            }
        };
        (fate, true)
    }

    fn release(&mut self, step: usize) -> Answer {
        let held = self.held.remove(&step).unwrap();
        self.resume(step, held)
    }

    fn resume(&mut self, step: usize, held: Held) -> Answer {
        match held {
            Held::Unreserved(attempt) => self.serve(step, &attempt),
            Held::Reserved(attempt) if self.keys.is_held_by(step, &attempt, self.time.now) => {
                self.complete(step, &attempt)
            }
            Held::Reserved(_) => Answer::cut_off(),
            Held::Committed(answer) => answer,
        }
    }

    /// A request that nothing disturbs.
    fn serve(&mut self, step: usize, attempt: &Attempt) -> Answer {
        if is_malformed(attempt) {
            return Answer::error(400, "validation_error");
        }
        match self.keys.reserve(step, attempt, self.time.now) {
            Ok(()) => self.complete(step, attempt),
            Err(answer) => answer,
        }
    }

    fn complete(&mut self, step: usize, attempt: &Attempt) -> Answer {
        let answer = self.operate(step, attempt);
        self.keys.finish(attempt, &answer);
        answer
    }

    fn operate(&mut self, step: usize, attempt: &Attempt) -> Answer {
        let (Ok(answer) | Err(answer)) = match &attempt.write {
            Write::Cleo(write) => self.cleo.run(step, write, &mut self.time),
            Write::Penny(write) => self.penny.run(step, write, &mut self.time),
        };
        Answer {
            run: Some(step),
            ..answer
        }
    }
}
