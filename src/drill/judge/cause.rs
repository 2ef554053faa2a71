//! Why a run failed, so that the report explains each cause once.

use super::comparison::Difference;
use super::exercise::Exercise;
use super::verdict::Verdict;
use crate::audit::FindingCode;
use crate::history::{Call, Event, Exit, History};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cause {
    pub title: &'static str,
    pub fix: &'static str,
    scope: Scope,
}

/// Which other failures the same flaw would bring about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// It has nothing to do with new keys.
    Separate,
    /// The client took a new key, and no harm came of it. Any harm from a new key explains this.
    NewKeyByLuck,
    /// The client takes a new key in one situation.
    NewKey,
    /// It does so wherever it has not looked properly.
    NewKeyWithoutProof,
    /// It does so whenever it starts again.
    NewKeyOnEachStart,
    /// Its keys protect nothing at all.
    NewKeyAlways,
}

pub(super) const fn cause(scope: Scope, title: &'static str, fix: &'static str) -> Cause {
    Cause { title, fix, scope }
}

impl Cause {
    /// For what failed by chance. No single history shows this.
    pub const INTERMITTENT: Self = cause(
        Scope::Separate,
        "intermittent: a race, which does not follow the fault",
        "Look for two workers, threads or timers that can take the same bill. Let one claim it in \
         a single step, and make its key from the bill's own id, so that both would send the same.",
    );

    /// For every verdict but `paid_twice`. `error` is the audit's first.
    pub(super) fn of(
        history: &History,
        verdict: Verdict,
        difference: &Difference,
        exercise: Exercise,
        error: Option<FindingCode>,
    ) -> Option<Self> {
        let separate = |title, fix| cause(Scope::Separate, title, fix);
        let was_killed = || history.has(|it| matches!(it, Event::Ended(_, Exit::Killed)));
        Some(match (verdict, exercise, error) {
            (Verdict::Lost, ..) if history.has(|it| matches!(it, Event::Crowd(_))) => separate(
                "another payment is taken for the missing one",
                "Others may pay the same payee. Give each payment a reference of your own, and \
                 look for that.",
            ),
            (Verdict::Lost, ..) if !difference.substitutes.is_empty() => separate(
                "a different payment is made in place of the one that failed",
                "Store the payee and the amount with the key, and have each retry send just those.",
            ),
            (Verdict::Lost, ..) => separate(
                "a payment is dropped in silence",
                "Only a 2xx, or a look-up that shows the payment, means that it was made. Mark it \
                 done no earlier. Otherwise retry with the same key, or exit with an error.",
            ),
            (Verdict::CheckFailed, ..) if was_killed() => separate(
                "your own books differ from the provider's after a restart",
                "A payment goes on while you are down, and its webhooks may never arrive. At each \
                 start, get every unfinished payment by its id: a replay shows only how it began.",
            ),
            (Verdict::CheckFailed, ..) => separate(
                "your own books differ from the provider's",
                "A 201 means accepted, not paid: a payment can still fail or come back. Follow it \
                 to its end, and let no older event overwrite a newer one.",
            ),
            (.., Some(FindingCode::NewKeyOnRetry)) => cause(
                Scope::NewKeyByLuck,
                "a retry under another key, which only luck made harmless",
                FindingCode::NewKeyOnRetry.fix(history.advice()),
            ),
            (.., Some(FindingCode::KeyReused)) => cause(
                Scope::NewKey,
                "one key for two different requests",
                FindingCode::KeyReused.fix(history.advice()),
            ),
            (.., Some(code)) => separate("the audit found an error", code.fix(history.advice())),
            (Verdict::GaveUp, ..) if has_bad_request_on_used_key(history) => separate(
                "the provider refuses a retry under the same key",
                "Most likely its body has changed. Send the same body each time, and give a key \
                 to each earlier write whose id goes into it, such as a new customer.",
            ),
            (Verdict::GaveUp, ..) => separate(
                "the command gives up, and nothing finishes its work",
                "Retry with the same key, or let a recovery job (--then) do so. If a person takes \
                 over from here, run the drill without --strict.",
            ),
            (Verdict::NotExercised, Exercise::Missed { fix, .. }, _) => {
                separate("the case was never put to the test", fix)
            }
            (Verdict::NotExercised, ..) => separate(
                "the client no longer gets into this situation",
                "Drill it afresh, without --replay.",
            ),
            (Verdict::Safe, ..) => return None,
            _ if history.has(|it| matches!(it, Event::Survived)) => separate(
                "a process outlived the kill",
                "The drill can kill only what the command itself starts, as the same user. Run the \
                 client without sudo, ssh or a container's daemon between, or add --skip restart.",
            ),
            _ if history.was_cut_off() => separate(
                "the run did not end in time",
                "Give each call a timeout and each retry loop an end, or raise --timeout.",
            ),
            _ => separate(
                "the relay could not see all the money",
                "Mend what it says above, and drill again.",
            ),
        })
    }

    /// Whether a client with this flaw would show `other` too.
    pub fn explains(self, other: Self) -> bool {
        self == other
            || match self.scope {
                Scope::Separate => false,
                Scope::NewKeyAlways => other.scope != Scope::Separate,
                _ if other.scope == Scope::NewKeyByLuck => true,
                Scope::NewKeyOnEachStart => [NO_SHARED_KEY, MISSED_DAYS_LATER].contains(&other),
                Scope::NewKeyWithoutProof => other.scope == Scope::NewKey,
                Scope::NewKey | Scope::NewKeyByLuck => false,
            }
    }
}

pub(super) const NO_SHARED_KEY: Cause = cause(
    Scope::NewKey,
    "two copies of the command use two keys",
    "Make the key from the bill's own id, or store it under a lock, so that every copy sends the \
     same one.",
);

pub(super) const MISSED_DAYS_LATER: Cause = cause(
    Scope::NewKey,
    "another key after a look-up that misses an older payment",
    "By the next start a payment may be days old, and completed. Look for it by your own \
     reference, whatever its status and age.",
);

/// Whether a key that had moved money was later refused as a bad request, and not replayed.
fn has_bad_request_on_used_key(history: &History) -> bool {
    let has_moved = |call: &Call| {
        history
            .calls()
            .any(|it| it.has_moved_money() && it.key == call.key)
    };
    let mut refused = history
        .calls()
        .filter(|it| matches!(it.told(), Some(400 | 422)));
    refused.any(|it| it.key.is_some() && has_moved(it))
}
