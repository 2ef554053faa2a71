//! One HTTP request on a connection of its own.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

use super::connection::Connection;
use super::{Lost, Reply};

/// Only a broken server takes this long.
const TIMEOUT: Duration = Duration::from_mins(2);

#[derive(Debug, Clone)]
#[must_use]
pub struct Request {
    pub address: SocketAddr,
    pub is_tls: bool,
    pub method: String,
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

/// A request that has been sent, and whose answer has not been read.
#[must_use]
pub struct Pending(Connection);

impl Request {
    pub fn new(address: SocketAddr, method: &str, path: &str) -> Self {
        Self {
            address,
            is_tls: false,
            method: method.to_owned(),
            path: path.to_owned(),
            headers: Vec::new(),
            body: Vec::new(),
        }
    }

    pub fn over_tls(self, is_tls: bool) -> Self {
        Self { is_tls, ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn key(self, key: &str) -> Self {
        self.header("Idempotency-Key", key)
    }

    /// Under a key that nothing else has.
    pub fn keyed(self) -> Self {
        self.key(&super::business::unique("key"))
    }

    pub fn fault(self, fault: &str) -> Self {
        self.header("Playmoney-Fault", fault)
    }

    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Self {
        self.body = body.into();
        self
    }

    #[expect(
        clippy::needless_pass_by_value,
        reason = "callers write `json!` in place"
    )]
    pub fn json(mut self, body: Value) -> Self {
        self.headers.retain(|(name, _)| name != "Content-Type");
        self.header("Content-Type", "application/json")
            .body(body.to_string())
    }

    #[track_caller]
    pub fn send(&self) -> Reply {
        self.start().finish()
    }

    pub fn try_send(&self) -> Result<Reply, Lost> {
        TcpStream::connect(self.address)
            .map_err(|_| Lost::Refused)
            .and_then(|it| self.write_to(it).try_finish())
    }

    pub fn start(&self) -> Pending {
        self.write_to(TcpStream::connect(self.address).unwrap())
    }

    pub fn write_to(&self, tcp: TcpStream) -> Pending {
        let mut message = Vec::new();
        write!(message, "{} {} HTTP/1.1\r\n", self.method, self.path).unwrap();
        let defaults = [
            ("Host", self.address.to_string()),
            ("Content-Length", self.body.len().to_string()),
        ];
        let is_set = |name: &str| {
            self.headers
                .iter()
                .any(|(set, _)| set.eq_ignore_ascii_case(name))
        };
        for (name, value) in defaults.iter().filter(|(name, _)| !is_set(name)) {
            write!(message, "{name}: {value}\r\n").unwrap();
        }
        for (name, value) in &self.headers {
            write!(message, "{name}: {value}\r\n").unwrap();
        }
        message.extend(b"\r\n");
        message.extend(&self.body);
        tcp.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut connection = Connection::new(tcp, self.is_tls);
        // The server may answer, and stop reading, before an oversized body is all sent.
        connection.write_all(&message).ok();
        Pending(connection)
    }
}

impl Pending {
    #[track_caller]
    pub fn finish(self) -> Reply {
        self.try_finish().expect("the answer was lost")
    }

    pub fn try_finish(mut self) -> Result<Reply, Lost> {
        Reply::read(&mut self.0)
    }

    /// Closes the connection, as a client that times out does.
    pub fn hang_up(self) {
        drop(self.0);
    }

    /// Ends TLS, and leaves the socket open.
    pub fn send_close_notify(&mut self) {
        self.0.send_close_notify();
    }

    /// Ends the connection with a TCP reset.
    pub fn reset(self) {
        socket2::SockRef::from(self.0.tcp())
            .set_linger(Some(Duration::ZERO))
            .unwrap();
    }
}

/// Connects for all, then sends all, and only then reads any answer.
pub fn race(requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    let connect = |request: Request| (TcpStream::connect(request.address).unwrap(), request);
    let connected: Vec<_> = requests.into_iter().map(connect).collect();
    let sent: Vec<_> = connected
        .into_iter()
        .map(|(connection, it)| it.write_to(connection))
        .collect();
    sent.into_iter().map(Pending::finish).collect()
}
