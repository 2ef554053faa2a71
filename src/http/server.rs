//! An actix server that never ends a connection unasked.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_http::{HttpService, Request};
use actix_service::boxed::{self, BoxServiceFactory};
use actix_service::{IntoServiceFactory, ServiceFactoryExt, fn_service, map_config};
use actix_web::body::MessageBody;
use actix_web::dev::{
    AppConfig, Payload, Server, ServerHandle, ServiceFactory, ServiceRequest, ServiceResponse,
};
use actix_web::http::{ConnectionType, header};
use actix_web::middleware::{Next, from_fn};
use actix_web::{App, Error, HttpServer};
use rustls::ServerConfig;
use tokio_rustls::TlsAcceptor;

use super::{handshake, socket};

/// How long a connection may wait for a request, its first included. Clients keep an idle one for
/// less (the JDK's for up to 20 minutes), so none is closed under a request.
const IDLE_TIMEOUT: Duration = Duration::from_mins(30);

/// How long a stop waits for answers to be sent, in seconds.
const SHUTDOWN_TIMEOUT: u64 = 1;

/// An app with its type erased, so that the TLS server is compiled once for all of them.
type AnyApp = BoxServiceFactory<AppConfig, Request, ServiceResponse, Error, ()>;

/// How the URLs of a server with these settings start.
pub fn scheme(tls: Option<&Arc<ServerConfig>>) -> &'static str {
    if tls.is_some() { "https" } else { "http" }
}

/// Serves `app` until the handle stops it. Its handlers can reach their [`socket::Socket`].
pub fn start<T, B>(
    listener: TcpListener,
    tls: Option<Arc<ServerConfig>>,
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
    let app = move || app().wrap(from_fn(decline_upgrade));
    let running = match tls {
        None => HttpServer::new(app)
            .workers(workers)
            .on_connect(socket::capture)
            .tcp_nodelay(true)
            .keep_alive(IDLE_TIMEOUT)
            .client_request_timeout(IDLE_TIMEOUT)
            .disable_signals()
            .shutdown_timeout(SHUTDOWN_TIMEOUT)
            .listen(listener)?
            .run(),
        Some(tls) => {
            let app = parking_lot::Mutex::new(app);
            let erased = move || {
                let app = app.lock()().into_factory();
                boxed::factory(app.map(ServiceResponse::map_into_boxed_body))
            };
            run_over_tls(listener, tls.into(), workers, Arc::new(erased))?
        }
    };
    let handle = running.handle();
    actix_web::rt::spawn(running);
    Ok(handle)
}

/// `HttpServer` has TLS too, but it lets nobody answer a plain request, or choose how TLS ends.
fn run_over_tls(
    listener: TcpListener,
    acceptor: TlsAcceptor,
    workers: usize,
    app: Arc<dyn Fn() -> AnyApp + Send + Sync>,
) -> std::io::Result<Server> {
    let builder = actix_server::Server::build()
        .workers(workers)
        .disable_signals()
        .shutdown_timeout(SHUTDOWN_TIMEOUT);
    let stopping = builder.graceful_shutdown_signal();
    let service = move || {
        let (acceptor, stopping) = (acceptor.clone(), stopping.clone());
        let accept = fn_service(move |tcp| {
            let accepting = handshake::accept(acceptor.clone(), tcp);
            async {
                let stream = tokio::time::timeout(IDLE_TIMEOUT, accepting).await;
                Ok((stream.ok().flatten().ok_or(())?, None))
            }
        });
        let http = HttpService::build()
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .on_connect_ext(socket::capture_tls)
            .keep_alive(IDLE_TIMEOUT)
            .client_request_timeout(IDLE_TIMEOUT)
            // As `HttpServer` sets it.
            .client_disconnect_timeout(Duration::from_secs(1))
            .h1(map_config(app(), |()| AppConfig::default()));
        accept.and_then(http.map_err(drop))
    };
    Ok(builder.listen("https", listener, service)?.run())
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
