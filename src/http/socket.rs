//! The TCP connection under a request. actix has no way to answer with no byte, or with a reset.

use std::any::Any;
use std::io::ErrorKind;
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::sync::{Arc, Weak};
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Extensions;
use actix_web::rt::net::TcpStream;
use socket2::SockRef;

use super::tls_stream::{TlsSession, TlsStream};
use crate::operation::Caller;

/// Holding one does not keep the connection open. It is empty if the process had no file descriptor
/// to spare, and the client then counts as still there.
#[derive(Clone, Default)]
pub struct Socket(Option<Weak<Connection>>);

struct Connection {
    tcp: socket2::Socket,
    tls: Option<TlsSession>,
}

/// For `HttpServer::on_connect`: keeps a second handle on the connection for as long as it lasts.
pub fn capture(connection: &dyn Any, data: &mut Extensions) {
    if let Some(stream) = connection.downcast_ref::<TcpStream>()
        && let Ok(tcp) = SockRef::from(stream).try_clone()
    {
        data.insert(Arc::new(Connection { tcp, tls: None }));
    }
}

pub(super) fn capture_tls(stream: &TlsStream, data: &mut Extensions) {
    if let Ok(tcp) = stream.clone_socket() {
        let tls = Some(stream.session());
        data.insert(Arc::new(Connection { tcp, tls }));
    }
}

impl Socket {
    pub fn of(request: &HttpRequest) -> Self {
        Self(request.conn_data().map(Arc::downgrade))
    }

    fn open(&self) -> Option<Arc<Connection>> {
        self.0.as_ref()?.upgrade()
    }

    /// Sends a FIN now, so that nothing written later leaves.
    pub fn hang_up(&self) {
        if let Some(connection) = self.open() {
            if let Some(tls) = &connection.tls {
                tls.close();
            }
            connection.tcp.shutdown(Shutdown::Write).ok();
        }
    }

    /// Makes the coming close a TCP reset.
    pub fn reset_on_close(&self) {
        self.open()
            .map(|it| it.tcp.set_linger(Some(Duration::ZERO)));
    }
}

impl Caller for Socket {
    fn has_left(&self) -> bool {
        self.0.is_some() && self.open().is_none_or(|it| it.is_closed_by_client())
    }
}

impl Connection {
    fn is_closed_by_client(&self) -> bool {
        let has_ended = match self.tcp.peek(&mut [MaybeUninit::uninit()]) {
            Ok(bytes) => bytes == 0,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        };
        has_ended
            || self
                .tls
                .as_ref()
                .is_some_and(TlsSession::is_closed_by_client)
    }
}
