//! An actix server that never ends a connection unasked.

use std::net::TcpListener;
use std::time::Duration;

use actix_web::body::MessageBody;
use actix_web::dev::{Payload, ServerHandle, ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::{ConnectionType, header};
use actix_web::middleware::{Next, from_fn};
use actix_web::{App, Error, HttpServer};

use super::socket;

/// How long a connection may wait for a request, its first included. Clients keep an idle one for
/// less (the JDK's for up to 20 minutes), so none is closed under a request.
const IDLE_TIMEOUT: Duration = Duration::from_mins(30);

/// Serves `app` until the handle stops it. Its handlers can reach their [`socket::Socket`].
pub fn start<T, B>(
    listener: TcpListener,
    workers: usize,
    app: impl Fn() -> App<T> + Send + Clone + 'static,
) -> std::io::Result<ServerHandle>
where
    T: ServiceFactory<
            ServiceRequest,
            Config = (),
            Response = ServiceResponse<B>,
            Error = Error,
            InitError = (),
        > + 'static,
    B: MessageBody + 'static,
{
    // The standard library's backlog of 128 would drop a burst of connections.
    socket2::SockRef::from(&listener).listen(1024)?;
    let running = HttpServer::new(move || app().wrap(from_fn(decline_upgrade)))
        .workers(workers)
        .on_connect(socket::capture)
        .tcp_nodelay(true)
        .keep_alive(IDLE_TIMEOUT)
        .client_request_timeout(IDLE_TIMEOUT)
        .disable_signals()
        .shutdown_timeout(1)
        .listen(listener)?
        .run();
    let handle = running.handle();
    actix_web::rt::spawn(running);
    Ok(handle)
}

/// actix closes a connection whose request offered an `Upgrade`, as the JDK's client does with
/// `h2c`. The answer must say so, or the client sends its next request into the closing connection.
async fn decline_upgrade<B: MessageBody>(
    mut request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    if !request.head().upgrade() {
        return next.call(request).await;
    }
    // After an offer of `websocket`, actix takes the rest of the connection for the body.
    let headers = request.headers();
    let length = headers.get(header::CONTENT_LENGTH);
    if length.is_none_or(|it| it == "0") && !headers.contains_key(header::TRANSFER_ENCODING) {
        request.set_payload(Payload::None);
    }
    let mut response = next.call(request).await?;
    let head = response.response_mut().head_mut();
    head.set_connection_type(ConnectionType::Close);
    Ok(response)
}
