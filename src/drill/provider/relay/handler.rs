//! Relays one call, and injects any fault before it is forwarded or after it is answered.

use actix_web::web::{Bytes, Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::context::RunContext;
use super::{message, secrets};
use crate::drill::forwarding::{MAX_BODY, from_actix, to_actix};
use crate::engine::faults::{Effect, Fault, Loss, Phase};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::requests::request_id::RequestId;
use crate::engine::system;
use crate::history::{Call, Route, digest, route};
use crate::http::response;
use crate::http::socket::Socket;
use crate::operation::Caller;
use crate::primitives::text::excerpt;

enum Reply {
    Send(http::Response<Bytes>),
    Truncate(http::Response<Bytes>),
    Drop,
    Reset,
}

pub async fn relay(
    http: HttpRequest,
    payload: Payload,
    context: Data<RunContext>,
) -> actix_web::Result<HttpResponse> {
    let Ok(body) = payload.to_bytes_limited(MAX_BODY).await else {
        let problem = format!(
            "a request's body is over the relay's limit of {} MiB.",
            MAX_BODY >> 20
        );
        context.state.lock().add_doubt(problem.clone());
        return Ok(to_actix(own_error(413, &problem)));
    };
    let request = from_actix(&http, body?).map_err(actix_web::error::ErrorBadRequest)?;
    let fields = message::fields(request.headers(), request.body()).unwrap_or_default();
    let mut found = secrets::in_headers(request.headers());
    found.extend(
        [&fields, &message::query_of(&request)]
            .into_iter()
            .flat_map(secrets::in_fields),
    );
    found.extend(secrets::in_encoded_pairs(
        request.uri().query().unwrap_or(""),
    ));
    let is_live = found.iter().any(|it| secrets::looks_live(it));
    context.shared.secrets.lock().learn(found);
    if is_live {
        context.shared.saw_live_credential.cancel();
    }
    if context.shared.saw_live_credential.is_cancelled() {
        let problem = "The drill forwards nothing with a live credential.";
        return Ok(to_actix(own_error(403, problem)));
    }

    let socket = Socket::of(&http);
    let (reply, replied) = oneshot::channel();
    let relayed = RelayedCall {
        call: describe(&context, &request, &fields),
        context: RunContext::clone(&context),
        in_flight: Some(context.in_flight.token()),
        socket: socket.clone(),
        reply: Some(reply),
    };
    // Apart from the connection, so that a client which hangs up hides no answer from the relay.
    actix_web::rt::spawn(relayed.run(request));
    Ok(match replied.await.unwrap_or(Reply::Drop) {
        Reply::Send(answer) => to_actix(answer),
        Reply::Truncate(answer) => {
            let body = answer.body().clone();
            response::truncated(to_actix(answer), &body)
        }
        Reply::Drop => response::dropped(&socket),
        Reply::Reset => response::reset(&socket),
    })
}

/// Numbers a request, and describes it. Its key, payee and memo are masked when the run ends.
fn describe(context: &RunContext, request: &http::Request<Bytes>, fields: &Value) -> Call {
    let shared = &context.shared;
    let (method, path) = (request.method().as_str(), request.uri().path());
    let (sequence, run) = {
        let mut state = context.state.lock();
        state.newest_sequence += 1;
        (state.newest_sequence, state.run.clone())
    };
    let secrets = shared.secrets.lock();
    let money_route = shared.money_routes.iter().find(|it| it.fits(method, path));
    let route = money_route.cloned().unwrap_or_else(|| Route {
        method: method.to_owned(),
        template: secrets.hide(&route::guess_template(path)),
    });
    let id = RequestId::new(format!("call_{sequence}"));
    let entry = JournalEntry {
        sequence,
        key: message::key(request, fields, shared.key_place.as_deref()),
        // The query may hold a secret, and is left out.
        ..JournalEntry::new(
            id,
            &route.to_string(),
            method,
            excerpt(&secrets.hide(path), 200),
        )
    };
    let mut call = Call::new(entry, route);
    call.action = digest((request.uri(), request.body()));
    if money_route.is_some() {
        let mut money = message::money(&call.route.to_string(), fields);
        let in_any_run = |text: String| text.replace(&run, "$PLAYMONEY_RUN");
        money.payee = money.payee.map(in_any_run);
        money.memo = money.memo.map(in_any_run);
        call.action = digest((path, &money.payee, &money.amount));
        call.label = digest(&money.memo);
        call.money = Some(money);
    }
    call
}

struct RelayedCall {
    call: Call,
    context: RunContext,
    /// The run's history is not complete while this is held.
    in_flight: Option<TaskTrackerToken>,
    socket: Socket,
    reply: Option<oneshot::Sender<Reply>>,
}

impl RelayedCall {
    async fn run(mut self, request: http::Request<Bytes>) {
        let reply = self.forward_with_faults(request).await;
        if self.call.outcome == Outcome::Running {
            self.call.entry.outcome = Outcome::NotRun;
        }
        self.answer(reply);
        self.context.state.lock().save(&self.call);
    }

    async fn forward_with_faults(&mut self, request: http::Request<Bytes>) -> Reply {
        if let Some(effect) = self.fire(Phase::BeforeReserve).await {
            return failure(&effect, None);
        }
        let path = request.uri().path().to_owned();
        let answer = match self.context.shared.upstream.send(request).await {
            Ok(answer) => answer,
            Err(cause) => {
                self.call.is_outcome_unknown = true;
                self.context.state.lock().add_doubt(format!("{cause}."));
                return Reply::Send(own_error(502, &format!("The drill got {cause}.")));
            }
        };
        self.learn_from(&answer, &path);
        if self.call.outcome == Outcome::Executed
            && let Some(effect) = self.fire(Phase::AfterCommit).await
        {
            return failure(&effect, Some(answer));
        }
        Reply::Send(answer)
    }

    /// Returns what ends the call here. After a hold that is released, it goes on.
    async fn fire(&mut self, phase: Phase) -> Option<Effect> {
        let (waker, woken) = oneshot::channel();
        let Fault { effect, .. } = {
            let mut state = self.context.state.lock();
            let fault = state.fire(&mut self.call, phase);
            state.save(&self.call);
            if let Effect::Park { .. } = fault.as_ref()?.effect {
                state.holds.insert(self.call.sequence, waker);
            }
            state.news.push(self.call.clone());
            fault?
        };
        self.context.has_news.notify_one();
        let Effect::Park { hang_up, .. } = effect else {
            return Some(effect);
        };
        if hang_up {
            self.reply.take().map(|it| it.send(Reply::Drop));
        }
        self.in_flight = None;
        self.in_flight = woken.await.ok();
        self.in_flight.is_none().then_some(Effect::Lose(Loss::Drop))
    }

    fn learn_from(&mut self, answer: &http::Response<Bytes>, path: &str) {
        let (shared, status, call) = (&self.context.shared, answer.status(), &mut self.call);
        let fields = message::fields(answer.headers(), answer.body());
        let found = fields
            .iter()
            .flat_map(secrets::in_fields)
            .chain(secrets::in_headers(answer.headers()));
        shared.secrets.lock().learn(found);
        // These four may come before the upstream has looked at the key.
        let has_run = call.key.is_some() && ![401, 403, 409, 429].contains(&status.as_u16());
        call.entry.reason = has_run.then_some(Reason::NewKey);
        call.entry.outcome = if status.is_success() {
            Outcome::Executed
        } else {
            Outcome::Refused
        };

        let mut state = self.context.state.lock();
        if call.is_read() {
            // Of a look-up's answer, the audit needs only the movements that it shows.
            let text = fields.as_ref().map(Value::to_string).unwrap_or_default();
            let moved = state.calls.values().filter_map(|it| it.movement.as_ref());
            let shown: Vec<_> = moved
                .map(|it| &it.id)
                .filter(|&id| text.contains(id))
                .collect();
            call.entry.response_body = serde_json::value::to_raw_value(&shown).ok();
        }
        if call.money.is_none() || status.is_client_error() {
            return;
        }
        let problem = match fields.map(|it| message::id(&it, &shared.id_pointers)) {
            _ if !status.is_success() => "does not say whether money moved".to_owned(),
            Ok(Some(id)) => {
                call.entry.location = Some(id.text.clone());
                call.movement = state.add_id(call, path, id, &mut shared.seen_ids.lock());
                if call.movement.is_none() {
                    call.entry.outcome = Outcome::Replayed;
                }
                return state.save(call);
            }
            Ok(None) if shared.id_pointers.is_empty() => {
                "has no `id`. Point to it with --id-at, as in --id-at /payment/reference".to_owned()
            }
            Ok(None) => format!("has no id at {}", shared.id_pointers.join(" or ")),
            Err(problem) => format!("has no id to be found: it {problem}"),
        };
        let (status, route) = (status.as_u16(), &call.route);
        state.add_doubt(format!("the upstream's {status} to {route} {problem}."));
        (call.is_outcome_unknown, call.entry.outcome) = (true, Outcome::NotRun);
    }

    fn answer(&mut self, reply: Reply) {
        let entry = &mut self.call.entry;
        entry.ended_at = Some(system::wall_time());
        let Some(sender) = self.reply.take() else {
            return;
        };
        if let Reply::Send(answer) = &reply {
            let is_error = !answer.status().is_success();
            let fields = is_error.then(|| message::fields(answer.headers(), answer.body()).ok());
            let code = fields.flatten().as_ref().and_then(message::error_code);
            entry.code = code.map(|it| excerpt(&self.context.shared.secrets.lock().hide(&it), 48));
            entry.status = Some(answer.status().as_u16());
            let retry_after = answer.headers().get(RETRY_AFTER);
            entry.retry_after = retry_after.and_then(|it| it.to_str().ok()?.parse().ok());
            entry.answer_sent = !sender.is_closed() && !self.socket.has_left();
        }
        sender.send(reply).ok();
    }
}

/// `answer` is the upstream's, if it has given one.
fn failure(effect: &Effect, answer: Option<http::Response<Bytes>>) -> Reply {
    match (effect, answer) {
        (Effect::Fail(failure), _) => Reply::Send(own_error(
            failure.status,
            "The drill made this request fail.",
        )),
        (Effect::Lose(Loss::Truncate), Some(answer)) => Reply::Truncate(answer),
        (Effect::Lose(Loss::Reset), _) => Reply::Reset,
        _ => Reply::Drop,
    }
}

fn own_error(status: u16, message: &str) -> http::Response<Bytes> {
    let body = json!({"error": {"type": "api_error", "message": message}});
    let mut answer = http::Response::builder()
        .status(status)
        .header(CONTENT_TYPE, "application/json");
    if status == 429 {
        answer = answer.header(RETRY_AFTER, 1);
    }
    answer.body(body.to_string().into()).unwrap_or_default()
}
