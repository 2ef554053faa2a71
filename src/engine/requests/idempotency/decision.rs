//! What a request under a key gets: the whole table, as one pure function.

use super::{Fingerprint, KeyRecord, KeyState, Policy, Race};
use crate::engine::requests::answer::Answer;
use crate::engine::requests::request_id::RequestId;
use crate::primitives::error::{Code, Error};
use crate::primitives::string_enum;
use crate::primitives::time::Timestamp;

pub struct Attempt<'a> {
    pub request: &'a RequestId,
    pub policy: &'a Policy,
    pub fingerprint: &'a Fingerprint,
    pub failure_is_final: bool,
    pub race: &'a Race,
}

pub enum Decision {
    Run,
    Replay(Answer),
    Refuse(Error),
}

string_enum! {
    /// Why a request under a key got the answer that it did.
    pub enum Reason {
        /// It ran, because the key was new.
        NewKey,
        /// It ran, because the key had been forgotten.
        KeyExpired,
        /// It ran, because the attempt before it failed and was not stored.
        EarlierAttemptFailed,
        /// It ran, because the attempt before it died over 5 minutes ago.
        EarlierAttemptDied,
        /// It got the stored answer.
        Replay,
        /// It was refused, because the key belongs to a different request.
        Mismatch,
        /// It was refused, because an earlier attempt was running or died under 5 minutes ago.
        StillRunning,
        /// It was refused, because an earlier attempt may have moved money.
        Unconfirmed,
        /// It committed nothing, because it was held for more than 5 minutes.
        OutlivedLease,
    }
}

pub fn decide(
    attempt: &Attempt<'_>,
    record: Option<KeyRecord>,
    now: Timestamp,
) -> (Decision, Reason) {
    let still_running = || (Decision::Refuse(still_running()), Reason::StillRunning);
    let run = |reason| {
        if attempt.race.is_behind_another() {
            still_running()
        } else {
            (Decision::Run, reason)
        }
    };
    let Some(record) = record else {
        return run(Reason::NewKey);
    };
    let policy = attempt.policy;
    if policy.has_forgotten(&record, now) {
        return run(Reason::KeyExpired);
    }

    let state = record.state_at(now);
    let is_free = matches!(state, KeyState::Released) && policy.failure_frees_key;
    if !is_free && !record.fingerprint.matches(attempt.fingerprint) {
        return (
            Decision::Refuse(mismatch(attempt, &record)),
            Reason::Mismatch,
        );
    }
    if attempt.race.overlaps(&record) {
        return still_running();
    }

    let has_died = matches!(record.state, KeyState::Reserved { .. });
    match state {
        KeyState::Stored(answer) => (Decision::Replay(answer.clone()), Reason::Replay),
        KeyState::Reserved { .. } => still_running(),
        KeyState::Released if has_died => run(Reason::EarlierAttemptDied),
        KeyState::Released => run(Reason::EarlierAttemptFailed),
        KeyState::Unconfirmed => {
            let message = policy.unconfirmed.as_ref().map_or("", |it| it.for_retry);
            let refusal = Code::PaymentUnconfirmed.because(message);
            (Decision::Refuse(refusal), Reason::Unconfirmed)
        }
    }
}

fn still_running() -> Error {
    let message = "The first request with this idempotency key has not finished. Wait, then retry \
                   with the same key. A new key could make it happen twice.";
    Code::IdempotencyConflict.because(message).retry_after(1)
}

fn mismatch(attempt: &Attempt<'_>, record: &KeyRecord) -> Error {
    const FIX: &str = "A retry must repeat the first request exactly. A new or corrected request \
                       needs a new key.";
    let refuse = |difference: String| {
        let message = format!("This idempotency key was first used {difference}. {FIX}");
        attempt.policy.mismatch.because(message)
    };
    if let Some(target) = record.fingerprint.other_target(attempt.fingerprint) {
        return refuse(format!("for another request: {target}"));
    }
    let fields = record.fingerprint.differing_fields(attempt.fingerprint);
    let names: Vec<_> = fields.iter().map(|name| format!("`{name}`")).collect();
    let error = refuse(match names.as_slice() {
        [] => "with another body".to_owned(),
        _ => format!("with another {}", names.join(", ")),
    });
    let differs = |error: Error, name| error.detail(name, "differs from the first request");
    fields.into_iter().fold(error, differs)
}
