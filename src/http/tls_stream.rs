//! A TLS connection that ends as a plain one does, so that a fault looks the same over both.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use parking_lot::Mutex;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

type Inner = tokio_rustls::server::TlsStream<TcpStream>;

pub struct TlsStream(Arc<Mutex<Inner>>);

/// What a handler can do with its connection's TLS. Holding one does not keep the connection open.
pub struct TlsSession(Weak<Mutex<Inner>>);

impl TlsStream {
    pub fn new(inner: Inner) -> Self {
        Self(Arc::new(Mutex::new(inner)))
    }

    pub fn session(&self) -> TlsSession {
        TlsSession(Arc::downgrade(&self.0))
    }

    /// A second handle on the TCP connection.
    pub fn clone_socket(&self) -> io::Result<socket2::Socket> {
        SockRef::from(self.0.lock().get_ref().0).try_clone()
    }
}

impl TlsSession {
    /// Sends `close_notify`. Without it, clients report a broken TLS stream and not a closed one.
    pub fn close(&self) {
        if let Some(stream) = self.0.upgrade() {
            let mut stream = stream.lock();
            let (tcp, tls) = stream.get_mut();
            tls.send_close_notify();
            // It never waits: a client that reads nothing would not read this either.
            while tls.wants_write()
                && (tls.write_tls(&mut &*SockRef::from(&*tcp))).is_ok_and(|bytes| bytes > 0)
            {
            }
        }
    }

    /// A client may send `close_notify`, and keep its socket open while it waits for ours.
    pub fn is_closed_by_client(&self) -> bool {
        self.0.upgrade().is_none_or(|stream| {
            let state = stream.lock().get_mut().1.process_new_packets();
            state.ok().is_none_or(|it| it.peer_has_closed())
        })
    }
}

impl Drop for TlsStream {
    fn drop(&mut self) {
        let linger = SockRef::from(self.0.lock().get_ref().0).linger();
        // A client that read `close_notify` would never get as far as the reset.
        if !matches!(linger, Ok(Some(Duration::ZERO))) {
            self.session().close();
        }
    }
}

impl AsyncRead for TlsStream {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        match Pin::new(&mut *self.0.lock()).poll_read(context, buffer) {
            // Many clients close with no `close_notify`. At an error, actix would discard the
            // request that it has just read. HTTP's own lengths show whether that one is whole.
            Poll::Ready(Err(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                Poll::Ready(Ok(()))
            }
            other => other,
        }
    }
}

impl AsyncWrite for TlsStream {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.0.lock()).poll_write(context, bytes)
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.0.lock()).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.0.lock()).poll_shutdown(context)
    }
}
