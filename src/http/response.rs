//! Answers as HTTP responses, and the ways to lose one.

use actix_web::body::{BoxBody, SizedStream};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use futures_util::{StreamExt, stream};

use super::prefix::public_path;
use super::socket::Socket;
use crate::engine::requests::answer::Answer;
use crate::operation::ResponseAction;
use crate::operation::dialect::Wire;
use crate::primitives::error::{Code, Error};

fn of_answer(answer: Answer, wire: &Wire) -> HttpResponse {
    let status = StatusCode::from_u16(answer.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let mut response = HttpResponse::build(status);
    for header in (wire.other_headers)(&answer) {
        response.insert_header(header);
    }
    if let Some(location) = answer.location.filter(|_| status == StatusCode::CREATED) {
        response.insert_header((header::LOCATION, location));
    }
    if let Some(seconds) = answer.retry_after {
        response.insert_header((header::RETRY_AFTER, seconds));
    }
    if answer.replayed {
        response.insert_header((wire.replayed_header, "true"));
    }
    match answer.body {
        Some(body) => response
            .insert_header(ContentType::json())
            .body(String::from(Box::<str>::from(body))),
        None => response.finish(),
    }
}

pub fn refusal(error: Error, wire: &Wire) -> HttpResponse {
    of_answer(wire.errors.answer(error), wire)
}

impl ResponseError for Error {
    fn error_response(&self) -> HttpResponse {
        refusal(self.clone(), &Wire::OURS)
    }
}

/// A 405 for a path that takes only these `methods`.
pub fn wrong_method(methods: &str) -> HttpResponse {
    wrong_method_on(&Wire::OURS, methods)
}

pub fn wrong_method_on(wire: &Wire, methods: &str) -> HttpResponse {
    let error = Code::MethodNotAllowed.because(format!("This path takes {methods}."));
    let mut response = refusal(error, wire);
    if let Ok(methods) = methods.parse() {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

/// Puts the public prefix before the answer's location, which is stored without it.
pub fn located(mut action: ResponseAction, request: &HttpRequest) -> ResponseAction {
    if let ResponseAction::Send(answer) | ResponseAction::Truncate(answer) = &mut action {
        answer.location = answer
            .location
            .take()
            .map(|path| public_path(request, path));
    }
    action
}

pub fn perform(action: ResponseAction, wire: &Wire, socket: &Socket) -> HttpResponse {
    match action {
        ResponseAction::Send(answer) => of_answer(answer, wire),
        ResponseAction::Truncate(answer) if answer.body.is_some() => {
            let body = Bytes::copy_from_slice(answer.text().as_bytes());
            truncated(of_answer(answer, wire), &body)
        }
        ResponseAction::Truncate(_) | ResponseAction::Drop => dropped(socket),
        ResponseAction::Reset => reset(socket),
    }
}

/// Closes the connection with no byte sent.
pub fn dropped(socket: &Socket) -> HttpResponse {
    socket.hang_up();
    aborted()
}

/// Ends the connection with a TCP reset, and no byte sent.
pub fn reset(socket: &Socket) -> HttpResponse {
    socket.reset_on_close();
    aborted()
}

/// Announces all of `body`, sends half of it, and closes.
pub fn truncated(head: HttpResponse, body: &Bytes) -> HttpResponse {
    let half = stream::iter([Ok(body.slice(..body.len() / 2))]);
    let cut = stream::once(async {
        // actix sends what it has only once the body makes it wait.
        tokio::task::yield_now().await;
        Err(std::io::Error::other("truncated by a fault"))
    });
    head.set_body(BoxBody::new(SizedStream::new(
        body.len() as u64,
        half.chain(cut),
    )))
}

/// When a body fails at once, actix closes the connection without sending the head either.
fn aborted() -> HttpResponse {
    let failure: std::io::Result<Bytes> = Err(std::io::Error::other("ended by a fault"));
    HttpResponse::Ok().streaming(stream::iter([failure]))
}
