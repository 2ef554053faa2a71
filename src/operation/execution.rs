//! The steps of one vendor call, from its arrival to its answer.
//!
//! ```text
//! admit ──▶ reserve ──▶ run ──▶ end
//!        │           │       └ before_store, after_commit
//!        │           └ after_reserve
//!        └ before_reserve
//! ```
//!
//! All of it is one transaction under the business's lock, so the effect, the key and the journal
//! commit together. Only a `delay`, a `hold` or a `late` splits it, at its phase.

use std::sync::Arc;
use std::time::Duration;

use super::dialect::Dialect;
use super::{CheckedRequest, redact};
use crate::engine::books::Books;
use crate::engine::faults::{Effect, Failure, Fault, Loss, Phase, rule};
use crate::engine::pending::parking::{self, Hold};
use crate::engine::requests::answer::Answer;
use crate::engine::requests::idempotency::{
    Attempt, Decision, KeyRecord, KeyState, Race, Reason, Reservation, decide,
};
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::requests::rate_limit;
use crate::engine::webhooks::fan_out;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::number::Seconds;

/// What the transport does with the connection.
#[derive(Debug, Clone)]
pub enum ResponseAction {
    Send(Answer),
    /// Send half of it, then close.
    Truncate(Answer),
    /// Close with no byte.
    Drop,
    /// Close with a TCP reset.
    Reset,
}

/// How one transaction of an execution ends.
pub enum Progress {
    Ended(ResponseAction),
    Parked {
        hold: Box<Hold>,
        /// What the client gets now, if it is not to wait.
        response: Option<ResponseAction>,
        next: ResumeAt,
    },
}

/// The step at which a parked call resumes.
#[derive(Clone)]
pub enum ResumeAt {
    Reserve,
    Run,
    Answer(Answer),
}

#[derive(Clone)]
pub struct Execution {
    pub call: Arc<CheckedRequest>,
    pub entry: JournalEntry,
    pub epoch: i64,
    pub caller_has_left: bool,
    /// Whether a `late` fault has answered the client already.
    pub is_late: bool,
    /// Set if a webhook must arrive before the answer: the business's sequence before the write.
    pub early_webhooks_after: Option<i64>,
    dialect: &'static Dialect,
    server_id: i64,
    reservation: Option<Reservation>,
}

impl Execution {
    pub fn new(call: Arc<CheckedRequest>, dialect: &'static Dialect, server_id: i64) -> Self {
        Self {
            entry: call.entry.clone(),
            call,
            epoch: 0,
            caller_has_left: false,
            is_late: false,
            early_webhooks_after: None,
            dialect,
            server_id,
            reservation: None,
        }
    }

    pub async fn admit(&mut self, books: &mut Books, race: &Race) -> Result<Progress> {
        self.epoch = books.business.epoch;
        self.entry.arrive(books).await?;
        let allowed = if self.entry.by_test {
            Ok(())
        } else {
            rate_limit::count_request(books)
        };
        if let Some(refusal) = allowed.err().or_else(|| self.call.envelope_error.clone()) {
            return self.refuse(books, refusal);
        }

        let Some(fault) = self.fault(books, Phase::BeforeReserve)? else {
            return self.reserve(books, race).await;
        };
        match &fault.effect {
            Effect::Fail(failure) => {
                let answer = self.failure(failure.error(), Some(failure));
                self.end(books, Outcome::NotRun, ResponseAction::Send(answer))
            }
            Effect::Lose(Loss::Reset) => self.end(books, Outcome::NotRun, ResponseAction::Reset),
            Effect::Lose(_) | Effect::Die | Effect::Late(_) => {
                self.end(books, Outcome::NotRun, ResponseAction::Drop)
            }
            &Effect::Park { at_most, hang_up } => {
                self.park(books, &fault, at_most, hang_up, ResumeAt::Reserve)
                    .await
            }
        }
    }

    /// Journals a call as refused, with its key untouched.
    pub async fn turn_away(&mut self, books: &mut Books, refusal: Error) -> Result<Progress> {
        self.epoch = books.business.epoch;
        self.entry.arrive(books).await?;
        self.refuse(books, refusal)
    }

    /// Resumes a held or delayed request. It fails if the business was reset meanwhile.
    pub async fn resume(
        &mut self,
        books: &mut Books,
        hold: &Hold,
        stage: ResumeAt,
    ) -> Result<Progress> {
        if books.business.epoch != self.epoch {
            self.entry.answer_sent = false;
            return Ok(Progress::Ended(ResponseAction::Send(
                self.failure(overtaken_by_reset(), None),
            )));
        }
        if parking::remove(books, &hold.id).await?.is_none() {
            // Whatever removed it has written the journal: a discard, or an earlier try of this
            // step whose commit was never acknowledged.
            return Ok(Progress::Ended(ResponseAction::Drop));
        }
        match stage {
            ResumeAt::Reserve => self.reserve(books, &Race::default()).await,
            ResumeAt::Run => match &self.reservation {
                Some(reservation) if !reservation.still_holds(books, self.is_late).await? => {
                    self.entry.reason = Some(Reason::OutlivedLease);
                    self.refuse(
                        books,
                        outlived_lease(self.call.operation.unconfirmed().is_some()),
                    )
                }
                _ => self.run(books).await,
            },
            ResumeAt::Answer(answer) => {
                self.end(books, Outcome::Executed, ResponseAction::Send(answer))
            }
        }
    }

    async fn reserve(&mut self, books: &mut Books, race: &Race) -> Result<Progress> {
        let call = Arc::clone(&self.call);
        if let Some((key, fingerprint)) = &call.key {
            let attempt = Attempt {
                request: &call.entry.id,
                policy: &self.dialect.keys,
                fingerprint,
                failure_is_final: call.operation.unconfirmed().is_some(),
                race,
            };
            let record = KeyRecord::find(books, key).await?;
            let row_exists = record.is_some();
            let (decision, reason) = decide(&attempt, record, books.now());
            self.entry.reason = Some(reason);
            match decision {
                Decision::Refuse(refusal) => return self.refuse(books, refusal),
                Decision::Replay(mut replay) => {
                    replay.replayed = true;
                    self.entry.location.clone_from(&replay.location);
                    return self.end(books, Outcome::Replayed, ResponseAction::Send(replay));
                }
                Decision::Run => {
                    let reservation =
                        Reservation::new(&attempt, key.clone(), books.now(), row_exists);
                    self.reservation = Some(reservation);
                }
            }
        }
        books.business.has_vendor_write |= call.operation.is_write();

        let Some(fault) = self.fault(books, Phase::AfterReserve)? else {
            return self.run(books).await;
        };
        match &fault.effect {
            Effect::Fail(failure) => {
                let answer = self.fail_key(books, &failure.error(), Some(failure))?;
                self.end(books, Outcome::NotRun, ResponseAction::Send(answer))
            }
            Effect::Lose(_) | Effect::Die => {
                self.leave_key_reserved(books)?;
                self.end(books, Outcome::NotRun, ResponseAction::Drop)
            }
            &Effect::Park { at_most, hang_up } => {
                self.leave_key_reserved(books)?;
                self.park(books, &fault, at_most, hang_up, ResumeAt::Run)
                    .await
            }
            &Effect::Late(wait) => self.answer_now_and_run_later(books, &fault, wait).await,
        }
    }

    async fn answer_now_and_run_later(
        &mut self,
        books: &mut Books,
        fault: &Fault,
        wait: Duration,
    ) -> Result<Progress> {
        let timeout = Failure::GATEWAY_TIMEOUT.error();
        let answer = if self.call.operation.unconfirmed().is_some() {
            self.fail_key(books, &timeout, None)?
        } else {
            self.failure(timeout, None)
        };
        if let Some(reservation) = &mut self.reservation {
            reservation.extend(wait);
            reservation.save(books)?;
        }
        let response = ResponseAction::Send(answer);
        self.note_response(books, &response);
        self.is_late = true;
        self.entry.save(books)?;
        Ok(Progress::Parked {
            hold: parking::park(books, self.server_id, &self.entry, fault, wait)
                .await?
                .into(),
            response: Some(response),
            next: ResumeAt::Run,
        })
    }

    async fn run(&mut self, books: &mut Books) -> Result<Progress> {
        let (call, sequence) = (Arc::clone(&self.call), books.business.sequence);
        let Seconds(lag) = books.business.settings.list_lag;
        if !lag.is_zero() && !self.entry.by_test && !call.operation.is_write() {
            books.listed_until = Some(books.now() - lag);
        }
        books.request = Some((self.entry.id.to_string(), self.entry.key.clone()));
        let operation = async |books: &mut Books| {
            let arguments = call.arguments.as_ref().map_err(Error::clone)?;
            call.operation.run(books, arguments).await
        };
        let result = books.all_or_nothing(operation).await?;
        self.entry.listed_until = books.listed_until;
        let answer = match result {
            Ok(answer) => answer,
            Err(error) => {
                let answer = self.fail_key(books, &error, None)?;
                return self.refuse_with(books, answer);
            }
        };
        self.early_webhooks_after = fan_out::publish(books).await?.then_some(sequence);
        self.entry.location.clone_from(&answer.location);
        self.entry.moved_nothing = answer.moved_nothing;

        let fault = match self.fault(books, Phase::BeforeStore)? {
            None => self.fault(books, Phase::AfterCommit)?,
            fired => fired,
        };
        let Some(fault) = fault else {
            self.store_answer(books, &answer)?;
            return self.end(books, Outcome::Executed, ResponseAction::Send(answer));
        };
        // Only an API that can say `unconfirmed` may lose an answer: any other would pay again. In
        // `after_commit` it loses only a money write's, and the fault is otherwise a gateway's.
        // An API that stores its own 500 in the answer's place never runs the key again either.
        let keys = &self.dialect.keys;
        let is_stored = |error: Error| {
            (keys.stores_failure)(&error)
                && (fault.phase == Phase::BeforeStore || error.status == 500)
        };
        let is_answer_lost = match (fault.phase, &fault.effect) {
            (_, Effect::Fail(failure)) if is_stored(failure.error()) => true,
            (Phase::BeforeStore, _) => keys.unconfirmed.is_some(),
            _ => call.operation.unconfirmed().is_some(),
        };
        let response = match &fault.effect {
            Effect::Fail(failure) if is_answer_lost => {
                ResponseAction::Send(self.fail_key(books, &failure.error(), Some(failure))?)
            }
            Effect::Die if is_answer_lost => {
                self.leave_key_reserved(books)?;
                ResponseAction::Drop
            }
            effect => {
                self.store_answer(books, &answer)?;
                match effect {
                    Effect::Fail(failure) => {
                        ResponseAction::Send(self.failure(failure.error(), Some(failure)))
                    }
                    Effect::Lose(Loss::Truncate) => ResponseAction::Truncate(answer),
                    Effect::Lose(Loss::Reset) => ResponseAction::Reset,
                    Effect::Lose(Loss::Drop) | Effect::Die | Effect::Late(_) => {
                        ResponseAction::Drop
                    }
                    &Effect::Park { at_most, hang_up } => {
                        self.entry.outcome = Outcome::Executed;
                        return self
                            .park(books, &fault, at_most, hang_up, ResumeAt::Answer(answer))
                            .await;
                    }
                }
            }
        };
        self.end(books, Outcome::Executed, response)
    }

    fn store_answer(&mut self, books: &mut Books, answer: &Answer) -> Result<()> {
        self.settle_key(books, KeyState::Stored(answer.clone()))
    }

    /// Stores the state that this error gives the key, and returns the answer for the client.
    fn fail_key(
        &mut self,
        books: &mut Books,
        error: &Error,
        fault: Option<&Failure>,
    ) -> Result<Answer> {
        let unconfirmed = self.call.operation.unconfirmed();
        let mut answer = self.failure(error.clone(), fault);
        let state = self
            .dialect
            .keys
            .state_after(error, &answer, unconfirmed.is_some());
        if let (KeyState::Unconfirmed, Some(messages)) = (&state, unconfirmed) {
            let told = Code::PaymentUnconfirmed.because(messages.for_first_attempt);
            answer = self.failure(told.with_status(error.status), fault);
        }
        answer.is_final = self.reservation.is_some() && matches!(state, KeyState::Stored(_));
        self.settle_key(books, state).map(|()| answer)
    }

    /// The answer to an error, under the code and the wait of the `error` fault that caused it.
    fn failure(&self, mut error: Error, fault: Option<&Failure>) -> Answer {
        let code = fault.and_then(|it| it.code.clone());
        let code = code.unwrap_or_else(|| error.code_name());
        error.retry_after = fault.map_or(error.retry_after, |it| it.retry_after);
        self.dialect.wire.errors.answer_as(error, code)
    }

    fn settle_key(&mut self, books: &mut Books, state: KeyState) -> Result<()> {
        self.reservation
            .take()
            .map_or(Ok(()), |it| it.settle(books, state))
    }

    fn leave_key_reserved(&mut self, books: &mut Books) -> Result<()> {
        self.reservation
            .as_mut()
            .map_or(Ok(()), |it| it.save(books))
    }

    /// The header's fault for this phase, or else a rule's.
    fn fault(&mut self, books: &mut Books, phase: Phase) -> Result<Option<Fault>> {
        let (call, entry) = (&self.call, &mut self.entry);
        let fault = match &call.fault {
            Some(fault) if fault.phase == phase => Some(fault.clone()),
            _ if entry.by_test || self.is_late => None,
            _ => {
                let request = rule::RequestFacts {
                    method: &entry.method,
                    path: &entry.path,
                    route: call.operation.path,
                    arguments: call.arguments(),
                };
                rule::fire_on_request(&mut books.business.fault_rules, phase, &request)?
            }
        };
        entry.faults.0.extend(fault.clone());
        Ok(fault)
    }

    async fn park(
        &mut self,
        books: &mut Books,
        fault: &Fault,
        at_most: Duration,
        hang_up: bool,
        next: ResumeAt,
    ) -> Result<Progress> {
        self.caller_has_left |= hang_up;
        self.entry.save(books)?;
        let hold = parking::park(books, self.server_id, &self.entry, fault, at_most)
            .await?
            .into();
        Ok(Progress::Parked {
            hold,
            response: hang_up.then_some(ResponseAction::Drop),
            next,
        })
    }

    fn refuse(&mut self, books: &mut Books, error: Error) -> Result<Progress> {
        self.refuse_with(books, self.failure(error, None))
    }

    fn refuse_with(&mut self, books: &mut Books, answer: Answer) -> Result<Progress> {
        let outcome = if answer.status < 500 {
            Outcome::Refused
        } else {
            Outcome::NotRun
        };
        self.end(books, outcome, ResponseAction::Send(answer))
    }

    fn end(
        &mut self,
        books: &mut Books,
        outcome: Outcome,
        response: ResponseAction,
    ) -> Result<Progress> {
        self.entry.outcome = outcome;
        if !self.is_late {
            self.note_response(books, &response);
        }
        self.entry.save(books)?;
        Ok(Progress::Ended(response))
    }

    fn note_response(&mut self, books: &Books, response: &ResponseAction) {
        let entry = &mut self.entry;
        entry.ended_at = Some(books.wall_time());
        entry.answer_sent = matches!(response, ResponseAction::Send(_)) && !self.caller_has_left;
        if let ResponseAction::Send(answer) | ResponseAction::Truncate(answer) = response {
            entry.status = Some(answer.status);
            entry.code.clone_from(&answer.code);
            entry.retry_after = answer.retry_after;
            let copy = if self.call.operation.is_write() {
                redact::response
            } else {
                redact::response_to_read
            };
            entry.response_body = answer
                .body
                .as_deref()
                .and_then(|body| copy(self.dialect, body));
        }
    }
}

fn outlived_lease(failure_is_final: bool) -> Error {
    let (code, fix) = if failure_is_final {
        (Code::PaymentUnconfirmed, "Its key will never run again.")
    } else {
        (Code::IdempotencyConflict, "Retry with the same key.")
    };
    code.because(format!(
        "This request ran for over 5 minutes, so it committed nothing. {fix}"
    ))
}

fn overtaken_by_reset() -> Error {
    Code::InvalidState
        .because("The business was reset while this request waited. It left nothing behind.")
}
