//! The address at which the buyer and the webhooks reach the service. It decides nothing: the run's
//! loop gets each request, and says what to answer.

use std::net::{Ipv4Addr, TcpListener};

use actix_web::body::{BodyStream, BoxBody};
use actix_web::dev::ServerHandle;
use actix_web::error::{ErrorBadRequest, ErrorPayloadTooLarge};
use actix_web::web::{self, Bytes, Data, Payload};
use actix_web::{App, HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use tokio::sync::{mpsc, oneshot};

use crate::drill::forwarding::{Forwarded, MAX_BODY, from_actix, to_actix};
use crate::http::socket::Socket;
use crate::http::{response, server};

/// Where the provider sends its webhooks, so that no request of the buyer's is taken for one.
pub const WEBHOOK_PATH: &str = "/_playmoney/webhook";

pub struct Arrival {
    pub request: http::Request<Bytes>,
    /// Dropping it closes the connection with no answer.
    pub reply: oneshot::Sender<Forwarded>,
}

/// Dropping it closes its port.
pub struct FrontDoor {
    pub url: String,
    pub arrivals: mpsc::UnboundedReceiver<Arrival>,
    server: ServerHandle,
}

impl FrontDoor {
    pub fn open() -> anyhow::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let url = format!("http://{}", listener.local_addr()?);
        let (sender, arrivals) = mpsc::unbounded_channel();
        let app = move || {
            App::new()
                .app_data(Data::new(sender.clone()))
                .default_service(web::to(hand_over))
        };
        Ok(Self {
            url,
            arrivals,
            server: server::start(listener, None, 1, app)?,
        })
    }
}

impl Drop for FrontDoor {
    fn drop(&mut self) {
        // The order is sent at once. The future would only wait for it.
        drop(self.server.stop(false));
    }
}

async fn hand_over(
    http: HttpRequest,
    payload: Payload,
    arrivals: Data<mpsc::UnboundedSender<Arrival>>,
) -> actix_web::Result<HttpResponse> {
    let too_large = |_| {
        ErrorPayloadTooLarge(format!(
            "The drill takes a body of {} MiB at most.",
            MAX_BODY >> 20
        ))
    };
    let body = payload
        .to_bytes_limited(MAX_BODY)
        .await
        .map_err(too_large)??;
    let request = from_actix(&http, body).map_err(ErrorBadRequest)?;
    let (reply, replied) = oneshot::channel();
    arrivals.send(Arrival { request, reply }).ok();
    Ok(match replied.await {
        Err(_) => response::dropped(&Socket::of(&http)),
        Ok(Forwarded { start, rest: None }) => to_actix(start),
        Ok(Forwarded {
            start,
            rest: Some(rest),
        }) => {
            let first = Some(start.body().clone()).filter(|it| !it.is_empty());
            let body = BodyStream::new(stream::iter(first.map(Ok)).chain(rest));
            to_actix(start).set_body(BoxBody::new(body))
        }
    })
}
