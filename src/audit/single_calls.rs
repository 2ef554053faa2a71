//! The findings that one or two calls show, with no need to follow an action across keys.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::Call;
use super::history::{Forgery, History};
use super::movement::Sum;
use super::{Finding, FindingCode};
use crate::engine::requests::idempotency::{self, Reason};
use crate::engine::requests::journal;
use crate::operation::dialect::Advice;

/// A timer may fire a little early, and the journal's times are rounded.
const TIMER_SLACK: Duration = Duration::from_millis(50);

pub fn find(history: &History) -> Vec<Finding> {
    let calls = &history.calls;
    let with_reason = |reason| calls.iter().filter(move |it| it.reason == Some(reason));
    let mut findings = Vec::from_iter(incomplete_journal(history));
    findings.extend(history.forgeries.iter().map(forgery_accepted));
    findings.extend(keys_reused(calls));
    findings.extend(by_route(
        FindingCode::ExpiredKeyReused,
        "ran as a new action, because its key had been forgotten",
        with_reason(Reason::KeyExpired),
    ));
    findings.extend(by_route(
        FindingCode::RetryAfterIgnored,
        "was retried before its Retry-After had passed",
        hasty_retries(calls),
    ));
    findings.extend(by_route(
        FindingCode::MissingKey,
        "was sent without a usable idempotency key",
        calls.iter().filter(|call| lacks_key(call)),
    ));
    findings.extend(by_route(
        FindingCode::MissingContentType,
        "had a body that was not marked as JSON",
        calls.iter().filter(|call| lacks_content_type(call)),
    ));
    findings
}

/// An audit of an empty or truncated journal must not pass.
fn incomplete_journal(history: &History) -> Option<Finding> {
    if history.is_truncated {
        let message = format!(
            "The oldest calls were not judged: the journal holds at most {} calls, and fewer if \
             they are large.",
            journal::CAPACITY
        );
        return Some(Finding::new(FindingCode::JournalTruncated, message, &[]));
    }
    let message = "The client made no call with this token, so there was nothing to judge.";
    let finding = || Finding::new(FindingCode::NothingChecked, message.to_owned(), &[]);
    history.calls.is_empty().then(finding)
}

fn forgery_accepted(forgery: &Forgery) -> Finding {
    let message = format!(
        "The webhook endpoint {} answered 2xx to a {} event with a wrong signature ({}). Anyone \
         who knows its URL can tell it that money has moved.",
        forgery.endpoint_id, forgery.event_type, forgery.delivery_id
    );
    Finding::new(FindingCode::ForgedWebhookAccepted, message, &[])
        .fixed_by(Advice::of(forgery.dialect).forged_webhook)
}

/// One finding for each key, which names the request that owns it and those that were refused.
fn keys_reused(calls: &[Call]) -> Vec<Finding> {
    let mut owners = HashMap::new();
    let mut refused = BTreeMap::<_, Vec<&Call>>::new();
    for call in calls {
        let Some(key) = &call.key else { continue };
        let scoped = (key, call.key_scope);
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
        let message = format!("{} was refused. {cause}.", last.route());
        let sum = Sum::in_any(&[last]);
        Some(Finding::new(FindingCode::KeyReused, message, calls).about(sum))
    };
    refused.values().filter_map(describe).collect()
}

/// One finding for each route, since a client makes such a mistake on every call.
fn by_route<'a>(
    code: FindingCode,
    complaint: &str,
    calls: impl IntoIterator<Item = &'a Call>,
) -> Vec<Finding> {
    let mut routes = BTreeMap::<_, Vec<_>>::new();
    for call in calls {
        routes.entry(&call.operation).or_default().push(call);
    }
    let describe = |calls: &Vec<&Call>| {
        let route = calls.first()?.route();
        let message = match calls.len() {
            1 => format!("{route} {complaint}."),
            times => format!("{route} {complaint} ({times} times)."),
        };
        Some(Finding::new(code, message, calls))
    };
    routes.values().filter_map(describe).collect()
}

/// Only after a 429 or a 503: the `Retry-After` of a 409 is our own hint, and no vendor's rule.
fn hasty_retries(calls: &[Call]) -> Vec<&Call> {
    let mut told_to_wait = HashMap::new();
    let mut hasty = Vec::new();
    for call in calls {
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
            [call.dialect.wire.key_header, idempotency::ARGUMENT].contains(&&*it.field)
        })
    };
    call.moves_money()
        && call.key.is_none()
        && (!matches!(call.status, Some(400 | 413)) || is_refused_for_it())
}

fn lacks_content_type(call: &Call) -> bool {
    let subtype = call.dialect.wire.media_type.rsplit('/').next();
    let is_marked = |it: &String| {
        it.to_ascii_lowercase()
            .contains(subtype.unwrap_or_default())
    };
    call.transport == journal::Transport::Rest
        && call.request_body.is_some()
        && !call.content_type.as_ref().is_some_and(is_marked)
}
