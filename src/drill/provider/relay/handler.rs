//! Relays one call, and injects any fault before it is forwarded or after it is answered.

use actix_web::web::{Bytes, Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use serde_json::json;
use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::answers;
use super::body::Body;
use super::context::RunContext;
use super::request::Asked;
use super::safety::{self, masked};
use crate::drill::forwarding::{MAX_BODY, from_actix, to_actix};
use crate::engine::faults::{Effect, Fault, Loss, Phase};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::engine::system;
use crate::history::{Call, Event};
use crate::http::response;
use crate::http::socket::Socket;
use crate::operation::Caller;
use crate::primitives::text::excerpt;

const ERROR_CODES: [&str; 7] = [
    "/error/code",
    "/errors/0/code",
    "/code",
    "/errorCode",
    "/details/0/issue",
    "/error/type",
    "/name",
];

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
        context
            .state
            .lock()
            .add_doubt(Event::Unseen(problem.clone()));
        return Ok(to_actix(own_error(413, &problem)));
    };
    let request = from_actix(&http, body?).map_err(actix_web::error::ErrorBadRequest)?;
    let shared = &context.shared;
    let asked = Asked::new(&request, shared.upstream.base_path(), shared.api());
    if safety::has_live_credential(&request, &asked.body) {
        let sign = "the command sent a credential that looks live (it has `_live_`, or starts with \
                    `live_`). It was not forwarded.";
        shared.sign_of_real_money.set(sign.to_owned()).ok();
    }
    let call = {
        let mut state = context.state.lock();
        state.newest_sequence += 1;
        shared.call(&asked, state.newest_sequence, &state)
    };
    let socket = Socket::of(&http);
    let (reply, replied) = oneshot::channel();
    let relayed = RelayedCall {
        call,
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
            return self.failure(&effect, None);
        }
        let (context, call) = (&self.context, &mut self.call);
        if context.shared.sign_of_real_money.initialized() {
            return Reply::Send(own_error(403, "The drill has seen a sign of real money."));
        }
        if call
            .key
            .as_ref()
            .is_some_and(|it| context.state.lock().failed_keys.contains(it))
        {
            (call.entry.outcome, call.entry.reason) = (Outcome::Replayed, Some(Reason::Replay));
            return Reply::Send(self.providers_error(true));
        }
        let answer = match context.shared.upstream.send(request.clone()).await {
            Ok(answer) => answer,
            Err(cause) => {
                call.is_outcome_unknown = true;
                context
                    .state
                    .lock()
                    .add_doubt(Event::Unseen(format!("{cause}.")));
                return Reply::Send(own_error(502, &format!("The drill got {cause}.")));
            }
        };
        answers::learn(context, call, &request, &answer);
        if self.call.outcome == Outcome::Executed
            && let Some(effect) = self.fire(Phase::AfterCommit).await
        {
            return self.failure(&effect, Some(answer));
        }
        Reply::Send(answer)
    }

    /// `answer` is the upstream's, if it has given one.
    fn failure(&self, effect: &Effect, answer: Option<http::Response<Bytes>>) -> Reply {
        match (effect, answer) {
            // Any other status is a gateway's.
            (Effect::Fail(failure), answer) if failure.status == 500 => {
                let is_stored = answer.is_some() && self.context.shared.api().stores_errors;
                let key = self.call.key.clone().filter(|_| is_stored);
                self.context.state.lock().failed_keys.extend(key);
                Reply::Send(self.providers_error(is_stored))
            }
            (Effect::Fail(failure), _) => Reply::Send(own_error(
                failure.status,
                "The drill made this request fail.",
            )),
            (Effect::Lose(Loss::Truncate), Some(answer)) => Reply::Truncate(answer),
            (Effect::Lose(Loss::Reset), _) => Reply::Reset,
            _ => Reply::Drop,
        }
    }

    fn providers_error(&self, is_stored: bool) -> http::Response<Bytes> {
        let advice = is_stored.then_some((
            http::HeaderName::from_static("stripe-should-retry"),
            "false",
        ));
        error(500, advice, self.context.shared.api().internal_error.into())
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

    fn answer(&mut self, reply: Reply) {
        let entry = &mut self.call.entry;
        entry.ended_at = Some(system::wall_time());
        let Some(sender) = self.reply.take() else {
            return;
        };
        if let Reply::Send(answer) = &reply {
            if !answer.status().is_success() {
                let body = Body::new(answer.headers(), answer.body());
                let code = ERROR_CODES.iter().find_map(|it| body.at(it));
                entry.code = code.map(|it| excerpt(&masked(&it), 48));
            }
            entry.status = Some(answer.status().as_u16());
            let retry_after = answer.headers().get(RETRY_AFTER);
            entry.retry_after = retry_after.and_then(|it| it.to_str().ok()?.parse().ok());
            entry.answer_sent = !sender.is_closed() && !self.socket.has_left();
        }
        sender.send(reply).ok();
    }
}

fn own_error(status: u16, message: &str) -> http::Response<Bytes> {
    let body = json!({"error": {"type": "api_error", "message": message}});
    error(
        status,
        (status == 429).then_some((RETRY_AFTER, "1")),
        body.to_string().into(),
    )
}

fn error(
    status: u16,
    header: Option<(http::HeaderName, &str)>,
    body: Bytes,
) -> http::Response<Bytes> {
    let answer = http::Response::builder()
        .status(status)
        .header(CONTENT_TYPE, "application/json");
    let answer = header
        .into_iter()
        .fold(answer, |answer, (name, value)| answer.header(name, value));
    answer.body(body).unwrap_or_default()
}
