//! The findings that one or two calls show, with no need to follow an action across keys.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use super::finding::{Finding, FindingCode};
use crate::engine::requests::idempotency::{self, Reason};
use crate::engine::requests::journal;
use crate::engine::webhooks::delivery::{Attempt, Delivery};
use crate::history::{Call, Event, History};
use crate::primitives::time::Timestamp;

/// A timer may fire a little early, and the journal's times are rounded.
const TIMER_SLACK: Duration = Duration::from_millis(50);

pub fn find(history: &History) -> Vec<Finding> {
    let with_reason = |reason| history.calls().filter(move |it| it.reason == Some(reason));
    let mut findings = Vec::from_iter(incomplete_journal(history));
    findings.extend(accepted_forgeries(history).map(|it| forgery_accepted(it, history)));
    findings.extend(keys_reused(history));
    findings.extend(made_twice_under_one_key(history));
    findings.extend(by_route(
        FindingCode::ExpiredKeyReused,
        "ran as a new action, because its key had been forgotten",
        with_reason(Reason::KeyExpired),
    ));
    findings.extend(by_route(
        FindingCode::RetryAfterIgnored,
        "was retried before its Retry-After had passed",
        hasty_retries(history),
    ));
    findings.extend(by_route(
        FindingCode::MissingKey,
        "was sent without a usable idempotency key",
        history.calls().filter(|call| lacks_key(call)),
    ));
    findings.extend(by_route(
        FindingCode::MissingContentType,
        "had a body that was not marked as JSON",
        history.calls().filter(|call| lacks_content_type(call)),
    ));
    findings.extend(by_route(
        FindingCode::DatedKey,
        "had today's date in its key",
        history.calls().filter(|call| has_dated_key(call)),
    ));
    findings
}

/// An audit of an empty or truncated journal must not pass.
fn incomplete_journal(history: &History) -> Option<Finding> {
    if history.has(|it| matches!(it, Event::CallsDropped)) {
        let message = format!(
            "The oldest calls were not judged: the journal holds at most {} calls, and fewer if \
             they are large.",
            journal::CAPACITY
        );
        return Some(Finding::new(FindingCode::JournalTruncated, message, &[]));
    }
    let message = "The client made no call with this token, so there was nothing to judge.";
    let finding = || Finding::new(FindingCode::NothingChecked, message.to_owned(), &[]);
    history.calls().next().is_none().then(finding)
}

/// The newest wrongly signed webhook that each endpoint accepted.
fn accepted_forgeries(history: &History) -> impl Iterator<Item = &Delivery> {
    let mut endpoints = HashSet::new();
    history.webhooks().rev().filter(move |it| {
        let is_accepted = it.attempts.iter().any(Attempt::was_accepted_by_a_receiver);
        it.is_forged() && is_accepted && endpoints.insert(it.endpoint_id.as_str())
    })
}

fn forgery_accepted(forgery: &Delivery, history: &History) -> Finding {
    let message = format!(
        "The webhook endpoint {} answered 2xx to a {} event with a wrong signature ({}). Anyone \
         who knows its URL can tell it that money has moved.",
        forgery.endpoint_id, forgery.event_type, forgery.meta.id
    );
    Finding::new(FindingCode::ForgedWebhookAccepted, message, &[])
        .fixed_by(history.advice().forged_webhook)
}

/// One finding for each key, which names the request that owns it and those that were refused.
fn keys_reused(history: &History) -> Vec<Finding> {
    let mut owners = HashMap::new();
    let mut refused = BTreeMap::<_, Vec<&Call>>::new();
    for call in history.calls() {
        let Some(key) = &call.key else { continue };
        let scoped = (key, call.operation.as_ref().and_then(|it| it.key_scope()));
        match call.reason {
            Some(Reason::Mismatch) => refused
                .entry(scoped)
                .or_insert_with(|| Vec::from_iter(owners.get(&scoped).copied()))
                .push(call),
            Some(Reason::NewKey | Reason::KeyExpired | Reason::EarlierAttemptFailed) => {
                owners.insert(scoped, call);
            }
            _ => {}
        }
    }
    let describe = |calls: &Vec<&Call>| {
        let last = calls.last()?;
        let problem = last.problem();
        let cause = problem
            .as_ref()
            .and_then(|it| it.message.split(". ").next());
        let cause = cause.unwrap_or("Its key belongs to a different request");
        let message = format!("{} was refused. {cause}.", last.line());
        let sum = last.sum();
        Some(Finding::new(FindingCode::KeyReused, message, calls).about(sum))
    };
    refused.values().filter_map(describe).collect()
}

/// A key whose first attempt failed after its effect runs again.
fn made_twice_under_one_key(history: &History) -> Vec<Finding> {
    let (mut makers, mut findings) = (HashMap::new(), Vec::new());
    for call in history
        .calls()
        .filter(|it| it.took_effect() && it.location.is_some())
    {
        let Some(key) = &call.key else { continue };
        let runs_again = matches!(
            call.reason,
            Some(Reason::EarlierAttemptFailed | Reason::EarlierAttemptDied)
        );
        if let Some(first) = makers
            .insert((key, &call.route), call)
            .filter(|_| runs_again)
        {
            let message = format!(
                "{} made two records under one key, since its first attempt failed after its effect.",
                call.line()
            );
            let fix = "After a 5xx or a crash, a key does not guard this write. Look for the record, and retry only if it is not there.";
            findings.push(
                Finding::new(FindingCode::DuplicateCreated, message, &[first, call]).fixed_by(fix),
            );
        }
    }
    findings
}

/// One finding for each route, since a client makes such a mistake on every call.
fn by_route<'a>(
    code: FindingCode,
    complaint: &str,
    calls: impl IntoIterator<Item = &'a Call>,
) -> Vec<Finding> {
    let mut routes = BTreeMap::<_, Vec<_>>::new();
    for call in calls {
        routes.entry(&call.entry.operation).or_default().push(call);
    }
    let describe = |calls: &Vec<&Call>| {
        let route = calls.first()?.line();
        let message = match calls.len() {
            1 => format!("{route} {complaint}."),
            times => format!("{route} {complaint} ({times} times)."),
        };
        Some(Finding::new(code, message, calls))
    };
    routes.values().filter_map(describe).collect()
}

/// Only after a 429 or a 503: the `Retry-After` of a 409 is our own hint, and no vendor's rule.
fn hasty_retries(history: &History) -> Vec<&Call> {
    let mut told_to_wait = HashMap::new();
    let mut hasty = Vec::new();
    for call in history.calls() {
        let body = call
            .request_body
            .as_deref()
            .map(serde_json::value::RawValue::get);
        let request = (&call.path, &call.query, &call.key, body);
        if told_to_wait
            .remove(&request)
            .is_some_and(|refusal| is_too_soon(refusal, call))
        {
            hasty.push(call);
        }
        if call.answer_sent && matches!(call.status, Some(429 | 503)) {
            told_to_wait.insert(request, call);
        }
    }
    hasty
}

/// A client may wait in wall time, and a test may move the clock instead.
fn is_too_soon(refusal: &Call, retry: &Call) -> bool {
    let waited = retry.started_at.since(refusal.started_at);
    let waited = waited.max(retry.received_at.since(refusal.received_at));
    let asked = Duration::from_secs(refusal.retry_after.unwrap_or(0).into());
    refusal.had_failed_before(retry) && waited + TIMER_SLACK < asked
}

fn lacks_key(call: &Call) -> bool {
    // A request that is refused for another header, or for its size, is journaled with no key.
    let is_refused_for_it = || {
        let detail = call.problem().and_then(|it| it.details.into_iter().next());
        detail.is_some_and(|it| {
            it.field == idempotency::ARGUMENT
                || call.wire().is_some_and(|wire| it.field == wire.key_header)
        })
    };
    call.money.is_some()
        && call.key.is_none()
        && (!matches!(call.status, Some(400 | 413)) || is_refused_for_it())
}

fn lacks_content_type(call: &Call) -> bool {
    let subtype = call.wire().and_then(|it| it.media_type.rsplit('/').next());
    let is_marked = |it: &String| {
        it.to_ascii_lowercase()
            .contains(subtype.unwrap_or_default())
    };
    call.transport == journal::Transport::Rest
        && call.request_body.is_some()
        && !call.content_type.as_ref().is_some_and(is_marked)
}

/// With or without separators, in any time zone.
fn has_dated_key(call: &Call) -> bool {
    let key = call.key.as_ref().filter(|_| call.money.is_some());
    let key = key
        .map(|it| it.replace(['-', '_', '/', '.'], ""))
        .unwrap_or_default();
    let ends_of_today = [
        call.started_at - Duration::from_hours(12),
        call.started_at + Duration::from_hours(12),
    ];
    let date = |time: Timestamp| jiff::Timestamp::from(time).strftime("%Y%m%d").to_string();
    ends_of_today.into_iter().any(|it| key.contains(&date(it)))
}
