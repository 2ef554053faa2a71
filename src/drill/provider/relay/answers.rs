//! What a run learns from each answer of the upstream's.

use actix_web::web::Bytes;
use http::{Request, Response, header};

use super::body::Body;
use super::context::RunContext;
use super::evidence::{self, Evidence};
use super::movements::unproved;
use super::request::Asked;
use super::{apis, safety};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, Movement, State};

pub fn learn(
    context: &RunContext,
    call: &mut Call,
    request: &Request<Bytes>,
    answer: &Response<Bytes>,
) {
    let (shared, status) = (&context.shared, answer.status());
    let body = Body::new(answer.headers(), answer.body());
    if let Some(mark) = safety::live_mark(&body) {
        let sign = format!(
            "the upstream's answer to {} has `{mark}`, so that call may have been real. No more were forwarded.",
            call.route
        );
        shared.sign_of_real_money.set(sign).ok();
    }
    let asked_of = |api| Asked::new(request, shared.upstream.base_path(), api);
    if shared.api.get().is_none()
        && status.is_success()
        && let Some(api) = apis::ALL
            .into_iter()
            .find(|&it| evidence::is_from(it, &asked_of(it), &body))
    {
        let api = *shared.api.get_or_init(|| api);
        let received_at = call.received_at;
        *call = shared.call(&asked_of(api), call.sequence, &context.state.lock());
        call.entry.received_at = received_at;
    }
    // These four may come before the upstream has looked at the key.
    let has_run = call.key.is_some() && ![401, 403, 409, 429].contains(&status.as_u16());
    call.entry.reason = has_run.then_some(Reason::NewKey);
    call.entry.outcome = if status.is_success() {
        Outcome::Executed
    } else {
        Outcome::Refused
    };

    let asked = asked_of(shared.api());
    let evidence = match asked.known {
        _ if status.is_client_error() || (call.money.is_none() && asked.known.is_none()) => None,
        _ if !status.is_success() => Some(Evidence::Unproved(format!("is a {}", status.as_u16()))),
        Some(_) => Some(evidence::by_table(&asked, &body)),
        None => Some(evidence::by_id(
            &asked,
            answer,
            &body,
            &shared.id_pointers,
            &shared.moved_if,
        )),
    };
    if let Some(evidence) = evidence {
        record(context, call, &asked, evidence);
    }
    let mut state = context.state.lock();
    if status.is_success() && shared.is_unexpected_write(&call.route) {
        let reason = format!(
            "no clean run calls {}, which may move money. If it does, name it with --money.",
            call.route
        );
        state.add_doubt(Event::Unseen(reason));
    }
    if call.is_read() {
        // Of a look-up's answer, the audit needs only the movements that it shows.
        let moved = state.movements.made.values().map(|it| &it.id);
        let shown: Vec<_> = moved.filter(|&id| body.0.contains(id)).collect();
        call.entry.response_body = serde_json::value::to_raw_value(&shown).ok();
    }
    if !shared.money_routes.is_empty() {
        state.movements.shown.add(&call.route, answer, &body);
    }
    state.save(call);
}

fn record(context: &RunContext, call: &mut Call, asked: &Asked<'_>, evidence: Evidence) {
    let state = &mut *context.state.lock();
    let doubt = match evidence {
        Evidence::Refused => return call.entry.outcome = Outcome::Refused,
        Evidence::Prepared { found, waits } => {
            if waits {
                state
                    .waiting
                    .entry(found.id.clone())
                    .or_insert((call.sequence, asked.request.clone()));
            }
            let money = asked.money(&call.route, &state.run);
            call.entry.location = Some(found.id.clone()).filter(|it| !it.is_empty());
            state.movements.prepared.entry(found.id).or_insert(money);
            return;
        }
        Evidence::Moved(found) => {
            state.waiting.remove(&found.id);
            let seen = &mut context.shared.seen_ids.lock();
            let Err(doubt) = state.movements.add(call, asked, found, &state.run, seen) else {
                return;
            };
            doubt
        }
        Evidence::Unproved(problem) => unproved(call, &problem),
    };
    state.add_doubt(match doubt {
        // With a provider that we know, `--books` are the client's own, and cannot tell.
        Event::Unproved(reason) if asked.known.is_some() => Event::Unseen(reason),
        other => other,
    });
    call.is_outcome_unknown = true;
    if call.outcome == Outcome::Executed {
        let money = call.money.clone().unwrap_or_default();
        call.movement = Some(Movement {
            id: String::new(),
            call: call.sequence,
            money,
            state: State::Unproved,
        });
    } else {
        call.entry.outcome = Outcome::NotRun;
    }
}

/// A buyer's browser does not go through the relay. So this gets each object that waited for one,
/// with the credentials of the call that made it.
pub async fn ask_what_buyers_paid(context: &RunContext) {
    let (shared, waiting) = (&context.shared, context.state.lock().waiting.clone());
    for (id, (sequence, request)) in waiting {
        let asked = Asked::new(&request, shared.upstream.base_path(), shared.api());
        let collection = request
            .uri()
            .path()
            .split(&id)
            .next()
            .unwrap_or("")
            .trim_end_matches('/');
        let mut get = Request::get(format!("{collection}/{id}"));
        for (name, value) in request.headers() {
            if ![header::CONTENT_LENGTH, header::CONTENT_ENCODING].contains(name)
                && !asked.api.keys.contains(&name.as_str())
            {
                get = get.header(name, value);
            }
        }
        let send = async { shared.upstream.send(get.body(Bytes::new())?).await };
        let answer = send.await.ok().filter(|it| it.status().is_success());
        let evidence =
            answer.map(|it| evidence::by_table(&asked, &Body::new(it.headers(), it.body())));
        let Some(mut call) = context.state.lock().calls.get(&sequence).cloned() else {
            continue;
        };
        match evidence {
            Some(moved @ Evidence::Moved(_)) => record(context, &mut call, &asked, moved),
            Some(Evidence::Prepared { .. } | Evidence::Refused) => continue,
            _ => context.state.lock().add_doubt(Event::Unseen(format!(
                "a buyer may have paid what {} made, and a GET of it failed.",
                call.route
            ))),
        }
        context.state.lock().save(&call);
    }
}
