//! Relays one call, and injects any fault before it is forwarded or after it is answered.

use actix_web::web::{Bytes, Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::conversion::{from_actix, to_actix};
use super::message::{self, MAX_BODY};
use super::{Context, secrets};
use crate::drill::call::{Answer, Call, Effect};
use crate::drill::fault::Fault;
use crate::drill::route::{self, Route};
use crate::engine::faults::{Action, Phase};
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
    context: Data<Context>,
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
        context: Context::clone(&context),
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
fn describe(context: &Context, request: &http::Request<Bytes>, fields: &Value) -> Call {
    let shared = &context.shared;
    let (method, path) = (request.method().as_str(), request.uri().path());
    let (sequence, run) = {
        let mut state = context.state.lock();
        state.newest_sequence += 1;
        (state.newest_sequence, state.run.clone())
    };
    let secrets = shared.secrets.lock();
    let money_route = shared.money_routes.iter().find(|it| it.fits(method, path));
    let money = money_route.map(|route| {
        let mut details = message::details(&route.to_string(), fields);
        let in_any_run = |text: String| text.replace(&run, "$PLAYMONEY_RUN");
        details.payee = details.payee.map(in_any_run);
        details.memo = details.memo.map(in_any_run);
        details
    });
    Call {
        id: format!("call_{sequence}"),
        sequence,
        route: money_route.cloned().unwrap_or_else(|| Route {
            method: method.to_owned(),
            template: secrets.hide(&route::guess_template(path)),
        }),
        path: excerpt(&secrets.hide(path), 200),
        key: message::key(request, fields, shared.key_place.as_deref()),
        dialect: None,
        money,
        reached: None,
        faulted_in: None,
        ran_late: false,
        effect: Effect::NotRun,
        answer: Answer::Lost,
    }
}

struct RelayedCall {
    call: Call,
    context: Context,
    /// The run's evidence is not complete while this is held.
    in_flight: Option<TaskTrackerToken>,
    socket: Socket,
    reply: Option<oneshot::Sender<Reply>>,
}

impl RelayedCall {
    async fn run(mut self, request: http::Request<Bytes>) {
        let reply = self.forward_with_faults(request).await;
        self.answer(reply);
        self.context.state.lock().save(&self.call);
    }

    async fn forward_with_faults(&mut self, request: http::Request<Bytes>) -> Reply {
        if let Some(fault) = self.fire(Phase::BeforeReserve) {
            if fault.action != Action::Hold {
                return failure(&fault);
            }
            if !self.hold(&fault).await {
                return Reply::Drop;
            }
            self.call.ran_late = true;
        }
        let path = request.uri().path().to_owned();
        let answer = match self.context.shared.upstream.send(request).await {
            Ok(answer) => answer,
            Err(cause) => {
                self.call.effect = Effect::Unknown;
                self.context.state.lock().add_doubt(format!("{cause}."));
                return Reply::Send(own_error(502, &format!("The drill got {cause}.")));
            }
        };
        self.call.effect = self.effect_of(&answer, &path);
        if self.call.effect != Effect::MovedMoney {
            return Reply::Send(answer);
        }
        match self.fire(Phase::AfterCommit) {
            None => Reply::Send(answer),
            Some(fault) if fault.action == Action::Truncate => Reply::Truncate(answer),
            Some(fault) if fault.action != Action::Hold => failure(&fault),
            Some(fault) if self.hold(&fault).await => Reply::Send(answer),
            Some(_) => Reply::Drop,
        }
    }

    fn fire(&mut self, phase: Phase) -> Option<Fault> {
        let mut state = self.context.state.lock();
        let fault = state.fire(&mut self.call, phase);
        state.save(&self.call);
        fault
    }

    /// Returns whether it was released, and not discarded.
    async fn hold(&mut self, fault: &Fault) -> bool {
        let (waker, woken) = oneshot::channel();
        self.context
            .state
            .lock()
            .holds
            .insert(self.call.id.clone(), waker);
        if fault.hang_up {
            self.answer(Reply::Drop);
        }
        self.in_flight = None;
        self.in_flight = woken.await.ok();
        self.in_flight.is_some()
    }

    fn effect_of(&self, answer: &http::Response<Bytes>, path: &str) -> Effect {
        let (shared, status) = (&self.context.shared, answer.status());
        let fields = message::fields(answer.headers(), answer.body());
        let found = fields
            .iter()
            .flat_map(secrets::in_fields)
            .chain(secrets::in_headers(answer.headers()));
        shared.secrets.lock().learn(found);
        if self.call.money.is_none() || status.is_client_error() {
            return if status.is_success() {
                Effect::Done
            } else {
                Effect::Refused
            };
        }
        let mut state = self.context.state.lock();
        let problem = match fields.map(|it| message::id(&it, &shared.id_pointers)) {
            _ if !status.is_success() => "does not say whether money moved".to_owned(),
            Ok(Some(id)) => {
                return state.add_id(&self.call, path, id, &mut shared.seen_ids.lock());
            }
            Ok(None) if shared.id_pointers.is_empty() => {
                "has no `id`. Point to it with --id-at, as in --id-at /payment/reference".to_owned()
            }
            Ok(None) => format!("has no id at {}", shared.id_pointers.join(" or ")),
            Err(problem) => format!("has no id to be found: it {problem}"),
        };
        let (status, route) = (status.as_u16(), &self.call.route);
        state.add_doubt(format!("the upstream's {status} to {route} {problem}."));
        Effect::Unknown
    }

    /// Only the first reply reaches the client.
    fn answer(&mut self, reply: Reply) {
        let Some(sender) = self.reply.take() else {
            return;
        };
        if let Reply::Send(answer) = &reply
            && !sender.is_closed()
            && !self.socket.has_left()
        {
            let is_error = !answer.status().is_success();
            let fields = is_error
                .then(|| message::fields(answer.headers(), answer.body()).ok())
                .flatten();
            let code = fields.as_ref().and_then(message::error_code);
            let code = code.map(|it| excerpt(&self.context.shared.secrets.lock().hide(&it), 48));
            self.call.answer = Answer::Status(answer.status().as_u16(), code);
        }
        sender.send(reply).ok();
    }
}

fn failure(fault: &Fault) -> Reply {
    match fault.action {
        Action::Error => Reply::Send(own_error(
            fault.status.unwrap_or(500),
            "The drill made this request fail.",
        )),
        Action::Reset => Reply::Reset,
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
