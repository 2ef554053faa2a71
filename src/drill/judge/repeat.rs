//! Why a payment was made twice, from what lies between the two calls.

use super::cause::{
    BUYER_RETRY, Cause, DOUBLE_SUBMIT, MISSED_DAYS_LATER, NEXT_DAY, NO_SHARED_KEY, NOT_RECORDED,
    Scope, TWO_INSTANCES, TWO_TABS, cause,
};
use super::comparison::{Difference, is_equal, original_of};
use crate::audit::{FindingCode, advice};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, Exit, History, Role, Timing};
use crate::operation::dialect::Advice;

pub fn cause_of(history: &History, difference: &Difference) -> Cause {
    if difference.lacks_a_cancel {
        return cause(
            Scope::Separate,
            "a payment is replaced though its cancel did not happen",
            "A cancel can fail like any write. Pay again only once you have seen the first \
             payment cancelled.",
        );
    }
    let Some((first, second)) = two_calls(history, difference) else {
        return of_webhooks(history)
            .or_else(|| of_duplicates(history))
            .unwrap_or_else(new_key_on_retry);
    };
    between(history, first, second)
}

/// Where only the upstream's books tell what moved, and they differ.
pub fn cause_by_the_books(history: &History) -> Cause {
    let accepted = || {
        history
            .calls()
            .filter(|it| it.is_outcome_unknown && it.has_moved_money())
    };
    let repeat_of = |first: &Call| {
        accepted().find(|it| it.sequence > first.sequence && it.action == first.action)
    };
    let first = history.first_faulted().filter(|it| it.has_moved_money());
    match first
        .into_iter()
        .chain(accepted())
        .find_map(|it| Some((it, repeat_of(it)?)))
    {
        Some((first, second)) => between(history, first, second),
        None => cause(
            Scope::Separate,
            "the upstream's books are not those of a run with no fault",
            "No accepted call was repeated, so look for a payment that was dropped or changed. Retry \
             with the same key and body until the answer is a 2xx, or exit with an error.",
        ),
    }
}

fn between(history: &History, first: &Call, second: &Call) -> Cause {
    match (&first.key, &second.key) {
        _ if first.is_checkout() && second.is_checkout() => TWO_TABS,
        (Some(a), Some(b)) if a == b && first.is_relayed() => cause(
            Scope::NewKeyAlways,
            "the upstream ignored the key",
            "The client sent the same key both times, so the fault is the upstream's. It must \
             store the key with the first answer, and replay that answer. If it did, and each answer \
             has an id of its own beside the payment's, point to the payment's with --id-at.",
        ),
        (Some(a), Some(b)) if a == b => cause(
            Scope::Separate,
            "a key that the provider has forgotten",
            FindingCode::ExpiredKeyReused.fix(first.advice()),
        ),
        _ if let Some(cause) = of_webhooks(history).or_else(|| of_duplicates(history)) => cause,
        (Some(_), Some(_)) => of_new_key(history, first, second),
        _ if first.is_relayed() => cause(
            Scope::NewKeyAlways,
            "no key",
            "Send the provider's idempotency key with every movement, and the same one on each \
             retry. If the client does send one, name its place with --key-in.",
        ),
        _ => cause(
            Scope::NewKeyAlways,
            "no key",
            FindingCode::MissingKey.fix(first.advice()),
        ),
    }
}

/// The call that made the surplus and the one that it repeats, the earlier first.
fn two_calls<'a>(history: &'a History, difference: &Difference) -> Option<(&'a Call, &'a Call)> {
    let copy = difference.surplus.first()?;
    let is_alike = |it: &&Call| {
        it.movement
            .as_ref()
            .is_some_and(|it| it.stands() && is_equal(it, copy))
    };
    let alike: Vec<_> = history.calls().filter(is_alike).collect();
    // Of several equal movements, two under one key are surely one payment.
    let under_one_key = alike.iter().find_map(|&first| {
        let is_repeat = |it: &&&Call| {
            it.sequence > first.sequence
                && it.key.is_some()
                && it.key == first.key
                && it.route == first.route
        };
        Some((first, *alike.iter().find(is_repeat)?))
    });
    under_one_key.or_else(|| {
        let original = original_of(copy, &history.movements()).map(|it| it.call);
        let a = original
            .and_then(|it| history.call(it))
            .or(history.first_faulted())?;
        let b = history.call(copy.call)?;
        Some(if a.sequence < b.sequence {
            (a, b)
        } else {
            (b, a)
        })
    })
}

fn of_webhooks(history: &History) -> Option<Cause> {
    let all_are_odd = history.has(|it| match it {
        Event::WebhooksTimed(timing) => *timing != Timing::Late,
        other => matches!(other, Event::Doomed | Event::InvoicePaymentsReturned),
    });
    let mut sent = history.webhooks().filter(|it| !it.attempts.is_empty());
    sent.any(|it| all_are_odd || it.fault.is_some()).then_some(cause(
        Scope::Separate,
        "a handler pays again for each webhook",
        "A webhook can arrive more than once, and one failure can send several events. Make the \
         new payment's key from the id of the event or of the payment that it is about.",
    ))
}

/// Where the drill has sent the same thing twice, or a fault has made the client do so.
fn of_duplicates(history: &History) -> Option<Cause> {
    let is_clicked_twice = history.visits().any(|it| it.is_buyers() && it.is_copy)
        || (history.has_a_service() && history.has(|it| matches!(it, Event::Started(Role::Copy))));
    let is_made_twice = |first: &Call| {
        let is_another = |it: &Call| {
            it.route == first.route && it.action == first.action && it.outcome == Outcome::Executed
        };
        first.money.is_none()
            && first.outcome == Outcome::Executed
            && history.calls_after(first).any(is_another)
    };
    if history.has(|it| matches!(it, Event::SecondInstance)) {
        Some(TWO_INSTANCES)
    } else if is_clicked_twice {
        Some(DOUBLE_SUBMIT)
    } else {
        history
            .first_faulted()
            .is_some_and(is_made_twice)
            .then_some(cause(
                Scope::Separate,
                "a record that leads to a payment is made twice, and each is paid",
                FindingCode::DuplicateCreated.fix(history.advice()),
            ))
    }
}

#[expect(clippy::too_many_lines, reason = "one table, whose order matters")]
fn of_new_key(history: &History, first: &Call, second: &Call) -> Cause {
    let is_call =
        |event: &Event, call: &Call| event.call().is_some_and(|it| it.sequence == call.sequence);
    let from_first = || history.events.iter().skip_while(|it| !is_call(it, first));
    let between: Vec<_> = from_first().take_while(|it| !is_call(it, second)).collect();
    let has = |is_wanted: fn(&Event) -> bool| between.iter().any(|it| is_wanted(it));
    let calls = || between.iter().filter_map(|it| it.call());
    let is_attempt = |it: &&Call| it.key == first.key && it.money.is_some();
    let attempts: Vec<_> = calls().filter(is_attempt).collect();
    let last = attempts.last().unwrap_or(&first);
    let look_up = calls().rfind(|it| it.is_read());

    let has_service = history.has_a_service();
    // A service's keys are its own, and not its buyer's.
    let is_start = |it: &Event| matches!(*it, Event::Started(role) if if has_service { role == Role::Service } else { role.is_main() });
    let has_restarted = between.iter().any(|it| is_start(it));
    let was_killed = has(|it| matches!(it, Event::Ended(_, Exit::Killed)));
    let since_the_restart = from_first().skip_while(|it| !is_start(it));
    let mut resent = since_the_restart.filter_map(Event::call).filter(is_attempt);
    let has_kept_its_key = has_restarted && resent.clone().next().is_some();
    let has_replayed = resent.any(|it| it.outcome == Outcome::Replayed || it.told_of_success());
    let mut backwards = between.iter().rev().filter(|it| {
        matches!(it, Event::Started(Role::Command))
            || it.call().is_some_and(|it| it.is_read() || is_attempt(&it))
    });
    let is_first_call_of_a_new_try = matches!(backwards.next(), Some(Event::Started(_)));

    match () {
        () if history.has(|it| matches!(it, Event::Started(Role::Copy))) => NO_SHARED_KEY,
        () if has(|it| matches!(it, Event::DaysPassed(_)))
            && first.told_unconfirmed()
            && look_up.is_some_and(Call::told_of_success) =>
        {
            MISSED_DAYS_LATER
        }
        () if has(|it| matches!(it, Event::OwnClockShifted)) && !has_kept_its_key => NEXT_DAY,
        () if has_service && !has_restarted && is_first_call_of_a_new_try => BUYER_RETRY,
        () if last.told() == Some(401) => cause(
            Scope::NewKey,
            "another key after a retry was refused",
            "A 401 refuses that one attempt, and an earlier one may have gone through. Renew the \
             token, and retry with the same key.",
        ),
        () if has_restarted && has_replayed => cause(
            Scope::Separate,
            "a second payment beside the one that was resumed",
            "The stored key did its work after the restart, and the bill was then queued again \
             under another. Let each bill have one job: make the job, or its key, from the bill's id.",
        ),
        () if was_killed && !has_kept_its_key && first.told_of_success() => NOT_RECORDED,
        () if has_restarted && !has_kept_its_key && (was_killed || look_up.is_none()) => cause(
            Scope::NewKeyOnEachStart,
            "another key after a restart",
            "Store the key before the first attempt, or make it from the bill's own id, so that \
             the next start sends the same one. For a part payment, add the instalment's number, \
             and never what has been paid so far.",
        ),
        () if first.told_of_success() && !first.is_faulted() => cause(
            Scope::NewKeyOnEachStart,
            "another key for a payment that was already made",
            "The fault was on another call. Store each payment's key and result before going on, \
             and on a failure repeat only the payment that failed.",
        ),
        () if look_up.is_some_and(|it| !it.told_of_success()) => cause(
            Scope::NewKey,
            "another key after a look-up that failed",
            "A look-up that fails says nothing. Repeat it until it succeeds, or stop with an error.",
        ),
        () if has(|it| matches!(it, Event::Crowd(_))) => cause(
            Scope::NewKey,
            "another key after reading one page",
            "Other payments can push yours off the first page. Follow the cursor to the end of \
             the list.",
        ),
        () if look_up.is_some() => cause(
            Scope::NewKey,
            "another key after an empty look-up",
            first.advice().after_empty_list,
        ),
        () if last.told_that(Reason::StillRunning) => cause(
            Scope::NewKeyWithoutProof,
            "another key while the first is still running",
            advice::AFTER_STILL_RUNNING,
        ),
        () if last.told_that(Reason::Mismatch) => cause(
            Scope::NewKeyAlways,
            "another key after the body changed",
            FindingCode::KeyReused.fix(first.advice()),
        ),
        () if last.told_unconfirmed() => cause(
            Scope::NewKeyWithoutProof,
            "another key after payment_unconfirmed",
            first.advice().after_unconfirmed,
        ),
        () if last.told() == Some(500) && first.is_a_buyers_payment() => cause(
            Scope::NewKeyWithoutProof,
            "another key after a 500",
            first.advice().after_unconfirmed,
        ),
        () if last.told() == Some(500) && first.is_relayed() => cause(
            Scope::NewKeyWithoutProof,
            "another key after a 500",
            "A 500 can follow a payment that was made. Retry with the same key. If that only \
             repeats the 500, look the payment up, or leave it to a person.",
        ),
        () if history.replacement().is_some_and(|it| it.id == first.id) => cause(
            Scope::NewKey,
            "another key on a retry of the replacement",
            "The payment that replaces an unconfirmed one can lose its answer too. Give it one \
             key, and retry with that.",
        ),
        () if attempts.len() > 1 => cause(
            Scope::NewKeyWithoutProof,
            "another key once the inner retries are used up",
            "An outer loop calls again with a new key. Make the key outside every retry loop, \
             your own and the library's, and pass it in.",
        ),
        () if first.was_parked() && !first.was_hung_up_on() => cause(
            Scope::NewKeyWithoutProof,
            "another key after a slow answer",
            "Make the key once for each payment, never from the time, and give it to whichever \
             attempt or worker takes over.",
        ),
        () => new_key_on_retry(),
    }
}

fn new_key_on_retry() -> Cause {
    cause(
        Scope::NewKeyAlways,
        "another key on a retry",
        FindingCode::PaidTwice.fix(&Advice::GENERAL),
    )
}
