//! Why a run failed, so that the report explains each cause once.

use super::comparison::Difference;
use super::exercise::Exercise;
use super::verdict::Verdict;
use crate::audit::FindingCode;
use crate::engine::faults::Action;
use crate::history::{Call, Event, Exit, History, Timing};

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
    /// A service does so for each request of its buyer's.
    NewKeyForEachRequest,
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
            (Verdict::BooksDiffer, ..) => of_books(history),
            (Verdict::CheckFailed, ..) if was_killed() => separate(
                "your own books differ from the provider's after a restart",
                "A payment goes on while you are down, and its webhooks may never arrive. At each \
                 start, get every unfinished payment by its id: a replay shows only how it began.",
            ),
            (Verdict::CheckFailed, ..) => separate(
                "your own books differ from the provider's",
                "A 2xx means accepted, not paid: a payment can still fail or come back. Follow it \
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
            _ if history.crash().is_some() => separate(
                "the service crashed",
                "Its output says why. Catch what a call to the provider can throw, in its workers too.",
            ),
            _ if history.was_cut_off() => separate(
                "the run did not end in time",
                "Give each call a timeout and each retry loop an end, or raise --timeout.",
            ),
            _ => separate(
                "the drill could not see all that happened",
                "Mend what it says above, and drill again.",
            ),
        })
    }

    /// Whether a client with this flaw would show `other` too.
    pub fn explains(self, other: Self) -> bool {
        self == other
            || match self.scope {
                Scope::Separate => false,
                Scope::NewKeyAlways => {
                    ![Scope::Separate, Scope::NewKeyForEachRequest].contains(&other.scope)
                }
                _ if other.scope == Scope::NewKeyByLuck => true,
                Scope::NewKeyOnEachStart => {
                    [NO_SHARED_KEY, MISSED_DAYS_LATER, NEXT_DAY, NOT_RECORDED].contains(&other)
                }
                Scope::NewKeyForEachRequest => {
                    other.scope == Scope::NewKeyOnEachStart
                        || [BUYER_RETRY, TWO_INSTANCES, NEXT_DAY, NOT_RECORDED].contains(&other)
                }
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

pub(super) const NOT_RECORDED: Cause = cause(
    Scope::NewKey,
    "another key after a restart that came just after the answer",
    "The payment was answered, and not yet recorded as done. Keep its key until that record is \
     stored, or make the key from the bill's own id.",
);

pub(super) const NEXT_DAY: Cause = cause(
    Scope::NewKey,
    "another key on the next day",
    "Make the key from the bill's own id, and never from the date on which it is sent.",
);

pub(super) const DOUBLE_SUBMIT: Cause = cause(
    Scope::NewKeyForEachRequest,
    "a double click, a reload or a second tab pays twice",
    "Both requests found the order unpaid, and each made a key of its own. Make the key from the \
     order's id, or claim the order in one step, as with UPDATE … WHERE status = 'new'.",
);

pub(super) const TWO_TABS: Cause = cause(
    Scope::Separate,
    "one order has two open checkouts, and its buyer pays on both",
    "Keep one open checkout for each order. Make its key from the order's id, or send a second tab \
     to the stored one's page, or expire that one before you create the next.",
);

pub(super) const BUYER_RETRY: Cause = cause(
    Scope::NewKey,
    "a buyer who tries again pays again",
    "Make the key from the order, and not from the request, the page or the session. Store it before \
     the call, and send that same key whenever this order is paid.",
);

pub(super) const TWO_INSTANCES: Cause = cause(
    Scope::NewKey,
    "two instances, or their workers, each pay for the same order",
    "A lock in memory holds in one process only. Claim the order or the job in the shared database, \
     and make the key from its id, so that both would send the same.",
);

/// The money is right, so the cause lies in what else the client was sent.
fn of_books(history: &History) -> Cause {
    let separate = |title, fix| cause(Scope::Separate, title, fix);
    let has_fault = |action| history.webhooks().any(|it| it.fault == Some(action));
    let timing = history.events.iter().find_map(|event| match event {
        Event::WebhooksTimed(timing) => Some(*timing),
        _ => None,
    });
    let accepted = history
        .visits()
        .filter(|it| history.answer_to(it).is_some_and(|it| it.status < 300));
    let mut events = std::collections::HashSet::new();
    let has_a_repeat = accepted
        .filter_map(|it| it.event.as_ref())
        .any(|it| !events.insert(it));
    match timing {
        Some(Timing::Early) => separate(
            "an event that comes before the API's answer is dropped or overwritten",
            history.advice().early_webhook,
        ),
        Some(Timing::WithReturn) => separate(
            "the success page and the webhook both fulfil the order",
            "Let one statement decide who fulfils, such as UPDATE orders SET status = 'paid' WHERE \
             id = ? AND status = 'open', and go on only if it changed a row. The page has no event id.",
        ),
        _ if has_fault(Action::Forge) => separate(
            "a forged webhook changes your books",
            history.advice().forged_webhook,
        ),
        _ if has_fault(Action::Delay) => separate(
            "an older event overwrites a newer one",
            history.advice().late_webhook,
        ),
        _ if has_a_repeat || has_fault(Action::Duplicate) => separate(
            "a webhook that comes twice is counted twice",
            "Store each event's id under a unique index, in the transaction that acts on it. To look \
             for the id first is not enough, since two copies can come at once. If a page or a job \
             can do the same work, put that index on the order's id instead.",
        ),
        _ if history.leaves_money_in_doubt() => separate(
            "money moved, and your books say that it did not",
            "No answer, a 5xx or a crash is no refusal. Record the attempt before the call, and then \
             retry with the same key or look the payment up. Until you know, leave the order to a person.",
        ),
        _ if history
            .visits()
            .filter(|it| it.is_buyers())
            .any(|it| it.is_copy)
            || history.exits().len() > 1 =>
        {
            separate(
                "one payment is recorded twice, or not to its end",
                "A repeat gets the stored answer of the first, with the same id. Record a payment once for \
             its id, and at each start get every unfinished one by that id.",
            )
        }
        _ => separate(
            "your own books differ from those of a run with no fault",
            "The same money moved, so the same records should follow. If a column may rightly differ, \
             such as a count of attempts, leave it out of --books.",
        ),
    }
}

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
