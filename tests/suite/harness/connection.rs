//! A client's connection, with or without TLS.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use rustls::{ClientConnection, StreamOwned};

use super::certificates::client_session;

/// Over TLS, a read fails if the server closes with no `close_notify`. Dropping it sends none.
pub enum Connection {
    Plain(TcpStream),
    Tls(Box<StreamOwned<ClientConnection, TcpStream>>),
}

impl Connection {
    pub fn new(tcp: TcpStream, is_tls: bool) -> Self {
        if !is_tls {
            return Self::Plain(tcp);
        }
        tcp.set_nodelay(true).unwrap();
        Self::Tls(StreamOwned::new(client_session(), tcp).into())
    }

    pub fn tcp(&self) -> &TcpStream {
        match self {
            Self::Plain(tcp) => tcp,
            Self::Tls(stream) => &stream.sock,
        }
    }

    pub fn send_close_notify(&mut self) {
        let Self::Tls(stream) = self else {
            panic!("it has no TLS");
        };
        stream.conn.send_close_notify();
        stream.flush().unwrap();
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(tcp) => tcp.read(buffer),
            Self::Tls(stream) => stream.read(buffer),
        }
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(tcp) => tcp.write(bytes),
            Self::Tls(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(tcp) => tcp.flush(),
            Self::Tls(stream) => stream.flush(),
        }
    }
}
