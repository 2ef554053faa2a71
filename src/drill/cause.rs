//! Why a run failed, so that the report explains each cause once.

use super::call::{Answer, Call};
use super::case::Exercise;
use super::comparison::original_of;
use super::families::{crowd, fate, outage, restart, second, slow, twins, webhooks};
use super::verdict::{CaseResult, Verdict, first_error};
use crate::audit::{FindingCode, advice};
use crate::operation::dialect::Advice;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cause {
    pub title: &'static str,
    pub fix: &'static str,
    scope: Scope,
}

/// Which other failures the same flaw would bring about.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scope {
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

const fn cause(scope: Scope, title: &'static str, fix: &'static str) -> Cause {
    Cause { title, fix, scope }
}

impl Cause {
    pub fn of(result: &CaseResult, has_upstream: bool) -> Self {
        let separate = |title, fix| cause(Scope::Separate, title, fix);
        let error = first_error(&result.run.findings).map(|it| it.code);
        match (result.verdict, result.exercise, error) {
            (Verdict::PaidTwice, ..) => of_paying_twice(result, has_upstream),
            (Verdict::Lost, ..) if result.case.is_in(&crowd::FAMILY) => separate(
                "another payment is taken for the missing one",
                "Others may pay the same payee. Give each payment a reference of your own, and \
                 look for that.",
            ),
            (Verdict::Lost, ..) if !result.difference.substitutes.is_empty() => separate(
                "a different payment is made in place of the one that failed",
                "Store the payee and the amount with the key, and have each retry send just those.",
            ),
            (Verdict::Lost, ..) => separate(
                "a payment is dropped in silence",
                "Only a 2xx, or a look-up that shows the payment, means that it was made. Mark it \
                 done no earlier. Otherwise retry with the same key, or exit with an error.",
            ),
            (Verdict::CheckFailed, ..) if result.case.is_in(&restart::FAMILY) => separate(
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
                FindingCode::NewKeyOnRetry.fix(&Advice::GENERAL),
            ),
            (.., Some(FindingCode::KeyReused)) => cause(
                Scope::NewKey,
                "one key for two different requests",
                FindingCode::KeyReused.fix(&Advice::GENERAL),
            ),
            (.., Some(code)) => separate(
                "the audit found an error",
                code.fix(Advice::of(
                    result.run.calls.iter().find_map(|it| it.dialect),
                )),
            ),
            (Verdict::GaveUp, ..) if result.run.has_bad_request_on_used_key() => separate(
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
            _ if result.run.timed_out => separate(
                "the run did not end in time",
                "Give each call a timeout and each retry loop an end, or raise --timeout.",
            ),
            _ => separate(
                "the relay could not see all the money",
                "Mend what it says above, and drill again.",
            ),
        }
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

const NO_SHARED_KEY: Cause = cause(
    Scope::NewKey,
    "two copies of the command use two keys",
    "Make the key from the bill's own id, or store it under a lock, so that every copy sends the \
     same one.",
);

const MISSED_DAYS_LATER: Cause = cause(
    Scope::NewKey,
    "another key after a look-up that misses an older payment",
    "By the next start a payment may be days old, and completed. Look for it by your own \
     reference, whatever its status and age.",
);

fn of_paying_twice(result: &CaseResult, has_upstream: bool) -> Cause {
    let (run, case) = (&result.run, &result.case);
    if result.difference.lacks_a_cancel {
        return cause(
            Scope::Separate,
            "a payment is replaced though its cancel did not happen",
            "A cancel can fail like any write. Pay again only once you have seen the first \
             payment cancelled.",
        );
    }
    if case.is_in(&webhooks::FAMILY) || case.is_in(&fate::FAMILY) {
        return cause(
            Scope::Separate,
            "a handler pays again for each webhook",
            "A webhook can arrive more than once, and one failure can send several events. Make \
             the new payment's key from the id of the event or of the payment that it is about.",
        );
    }
    let copy = result.difference.surplus.first();
    let original = copy.and_then(|it| original_of(it, &run.movements));
    let first = original
        .and_then(|it| run.call(it.call))
        .or(run.first_faulted());
    match (first, copy.and_then(|it| run.call(it.call))) {
        (Some(a), Some(b)) if a.sequence < b.sequence => of_repeat(result, a, b, has_upstream),
        (Some(a), Some(b)) => of_repeat(result, b, a, has_upstream),
        _ => new_key_on_retry(),
    }
}

fn of_repeat(result: &CaseResult, first: &Call, second: &Call, has_upstream: bool) -> Cause {
    match (&first.key, &second.key) {
        (None, _) | (_, None) if has_upstream => cause(
            Scope::NewKeyAlways,
            "no key",
            "Send the provider's idempotency key with every movement, and the same one on each \
             retry. If the client does send one, name its place with --key-in.",
        ),
        (None, _) | (_, None) => cause(
            Scope::NewKeyAlways,
            "no key",
            FindingCode::MissingKey.fix(Advice::of(first.dialect)),
        ),
        (a, b) if a == b && has_upstream => cause(
            Scope::NewKeyAlways,
            "the upstream ignored the key",
            "The client sent the same key both times, so the fault is the upstream's. It must \
             store the key with the first answer, and replay that answer.",
        ),
        (a, b) if a == b => cause(
            Scope::Separate,
            "a key that the provider has forgotten",
            FindingCode::ExpiredKeyReused.fix(Advice::of(first.dialect)),
        ),
        _ => of_new_key(result, first, second),
    }
}

fn of_new_key(result: &CaseResult, first: &Call, second: &Call) -> Cause {
    let (run, case) = (&result.run, &result.case);
    let between = first.sequence..second.sequence;
    let calls = || run.calls.iter().filter(|it| between.contains(&it.sequence));
    let last_answer = &calls()
        .rfind(|it| it.key == first.key && it.money.is_some())
        .unwrap_or(first)
        .answer;
    let look_up = calls().rfind(|it| it.is_read());
    let has_restarted = run
        .notes
        .iter()
        .any(|it| it.is_restart && between.contains(&it.after));
    match last_answer {
        _ if case.is_in(&twins::FAMILY) => NO_SHARED_KEY,
        _ if case.passes_days
            && first.answer.is_unconfirmed()
            && look_up.is_some_and(|it| it.answer.is_success()) =>
        {
            MISSED_DAYS_LATER
        }
        Answer::Status(401, _) => cause(
            Scope::NewKey,
            "another key after a retry was refused",
            "A 401 refuses that one attempt, and an earlier one may have gone through. Renew the \
             token, and retry with the same key.",
        ),
        _ if has_restarted && (look_up.is_none() || case.is_in(&restart::FAMILY)) => cause(
            Scope::NewKeyOnEachStart,
            "another key after a restart",
            "Store the key before the first attempt, or make it from the bill's own id, so that \
             the next start sends the same one.",
        ),
        _ if first.answer.is_success() && first.faulted_in.is_none() => cause(
            Scope::NewKeyOnEachStart,
            "another key for a payment that was already made",
            "The fault was on another call. Store each payment's key and result before going on, \
             and on a failure repeat only the payment that failed.",
        ),
        _ if look_up.is_some_and(|it| !it.answer.is_success()) => cause(
            Scope::NewKey,
            "another key after a look-up that failed",
            "A look-up that fails says nothing. Repeat it until it succeeds, or stop with an error.",
        ),
        _ if case.is_in(&crowd::FAMILY) => cause(
            Scope::NewKey,
            "another key after reading one page",
            "Other payments can push yours off the first page. Follow the cursor to the end of \
             the list.",
        ),
        _ if look_up.is_some() => cause(
            Scope::NewKey,
            "another key after an empty look-up",
            Advice::of(first.dialect).after_empty_list,
        ),
        Answer::StillRunning => cause(
            Scope::NewKeyWithoutProof,
            "another key while the first is still running",
            advice::AFTER_STILL_RUNNING,
        ),
        Answer::Mismatch(_) => cause(
            Scope::NewKeyAlways,
            "another key after the body changed",
            FindingCode::KeyReused.fix(Advice::of(first.dialect)),
        ),
        _ if last_answer.is_unconfirmed() => cause(
            Scope::NewKeyWithoutProof,
            "another key after payment_unconfirmed",
            Advice::of(first.dialect).after_unconfirmed,
        ),
        _ if case.is_in(&second::FAMILY)
            && run.replacement().is_some_and(|it| it.id == first.id) =>
        {
            cause(
                Scope::NewKey,
                "another key on a retry of the replacement",
                "The payment that replaces an unconfirmed one can lose its answer too. Give it one \
             key, and retry with that.",
            )
        }
        _ if case.is_in(&outage::FAMILY) || case.is_in(&second::FAMILY) => cause(
            Scope::NewKeyWithoutProof,
            "another key once the inner retries are used up",
            "An outer loop calls again with a new key. Make the key outside every retry loop, \
             your own and the library's, and pass it in.",
        ),
        _ if case.is_in(&slow::FAMILY) => cause(
            Scope::NewKeyWithoutProof,
            "another key after a slow answer",
            "Make the key once for each payment, never from the time, and give it to whichever \
             attempt or worker takes over.",
        ),
        _ => new_key_on_retry(),
    }
}

fn new_key_on_retry() -> Cause {
    cause(
        Scope::NewKeyAlways,
        "another key on a retry",
        FindingCode::PaidTwice.fix(&Advice::GENERAL),
    )
}
