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

use crate::operation::Caller;

/// Holding one does not keep the connection open. It is empty if the process had no file descriptor
/// to spare, and the client then counts as still there.
#[derive(Clone, Default)]
pub struct Socket(Option<Weak<socket2::Socket>>);

/// For `HttpServer::on_connect`: keeps a second handle on the connection for as long as it lasts.
pub fn capture(connection: &dyn Any, data: &mut Extensions) {
    if let Some(stream) = connection.downcast_ref::<TcpStream>()
        && let Ok(handle) = SockRef::from(stream).try_clone()
    {
        data.insert(Arc::new(handle));
    }
}

impl Socket {
    pub fn of(request: &HttpRequest) -> Self {
        Self(request.conn_data().map(Arc::downgrade))
    }

    fn open(&self) -> Option<Arc<socket2::Socket>> {
        self.0.as_ref()?.upgrade()
    }

    /// Sends a FIN now, so that nothing written later leaves.
    pub fn hang_up(&self) {
        self.open().map(|socket| socket.shutdown(Shutdown::Write));
    }

    /// Makes the coming close a TCP reset.
    pub fn reset_on_close(&self) {
        self.open()
            .map(|socket| socket.set_linger(Some(Duration::ZERO)));
    }
}

impl Caller for Socket {
    fn has_left(&self) -> bool {
        self.0.is_some()
            && self
                .open()
                .is_none_or(|socket| match socket.peek(&mut [MaybeUninit::uninit()]) {
                    Ok(bytes) => bytes == 0,
                    Err(error) => error.kind() != ErrorKind::WouldBlock,
                })
    }
}
