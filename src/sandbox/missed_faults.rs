//! The faults that a test asked for and that did not happen, so that it has proved nothing of them.

use std::collections::BTreeMap;

use crate::engine::books::Books;
use crate::engine::faults::Action;
use crate::engine::faults::rule::Rule;
use crate::engine::records::Filters;
use crate::engine::requests::journal;
use crate::engine::webhooks::delivery::{Attempt, Delivery, Status};
use crate::primitives::error::Result;

/// A sentence for each. A webhook fault must have happened once for each endpoint and event type.
pub async fn find(books: &mut Books) -> Result<Vec<String>> {
    let rules = books.business.fault_rules.iter();
    let mut missed: Vec<_> = rules.filter(|it| it.fired == 0).map(never_fired).collect();
    for action in Action::ON_WEBHOOKS {
        let faulted = books.all::<Delivery>(Filters::by("fault", action), journal::CAPACITY);
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for delivery in faulted.await? {
            let kind = (
                delivery.endpoint_id.to_string(),
                delivery.event_type.clone(),
            );
            alike.entry(kind).or_default().push(delivery);
        }
        for ((endpoint, event), deliveries) in alike {
            if let Some(cause) = why_missed(books, action, &endpoint, &deliveries).await? {
                let fault = format!("The {action} on {event}");
                missed.push(format!(
                    "{fault} reached no receiver at {endpoint}: {cause}."
                ));
            }
        }
    }
    Ok(missed)
}

fn never_fired(rule: &Rule) -> String {
    let spec = &rule.spec;
    let target = [&spec.method, &spec.path, &spec.event].map(Option::as_deref);
    let target: Vec<_> = target.into_iter().flatten().collect();
    format!("The {} on {} never fired.", spec.action, target.join(" "))
}

/// `deliveries` are newest first.
async fn why_missed(
    books: &mut Books,
    action: Action,
    endpoint: &str,
    deliveries: &[Delivery],
) -> Result<Option<String>> {
    let to_endpoint = || Filters::by("endpoint_id", endpoint);
    let others;
    // A drop sends nothing, so only the endpoint's other webhooks show whether anyone listens.
    let evidence = if action == Action::Drop {
        others = books.all(to_endpoint(), journal::CAPACITY).await?;
        &others
    } else {
        deliveries
    };
    let attempts = evidence.iter().flat_map(|it| it.attempts.iter().rev());
    let sent: Vec<_> = attempts.filter(|it| !it.is_dropped()).collect();
    let Some(newest) = sent.first() else {
        let is_waiting = deliveries.iter().any(|it| it.status == Status::Pending);
        return Ok(match action {
            Action::Drop => None,
            _ if is_waiting => Some("it has not been sent yet. Advance the clock".to_owned()),
            _ => Some("the endpoint was disabled or deleted first".to_owned()),
        });
    };
    // A handler may refuse an event whose record is not there yet, so that it comes again.
    let counts = |it: &Attempt| match it.status {
        Some(200..=299) => true,
        Some(_) => action == Action::Early && comes_from_a_handler(it),
        None => false,
    };
    if sent.iter().any(|it| counts(it)) {
        return Ok(None);
    }
    let Some(status) = sent.iter().find_map(|it| it.status) else {
        return Ok(newest.error.clone());
    };
    // A handler may refuse a forgery. If so, it has taken other webhooks.
    let taken = to_endpoint().and("status", Status::Succeeded);
    let taken = books.newest::<Delivery>(taken).await?;
    Ok(taken.is_none().then(|| {
        format!("it answered {status}, and has taken no webhook. Check its URL and its secret")
    }))
}

/// The statuses left out are those of a router or a proxy that found no handler.
fn comes_from_a_handler(attempt: &Attempt) -> bool {
    !matches!(
        attempt.status,
        None | Some(300..=399 | 404 | 405 | 501 | 502)
    )
}
