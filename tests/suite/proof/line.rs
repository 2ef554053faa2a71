//! Kept-alive connections, without which a long run spends its time connecting.

use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use crate::harness::{Lost, Pending, Reply, Request};

/// Far below the time after which the server closes an idle connection.
const FRESH_FOR: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Lines {
    idle: Vec<(SocketAddr, TcpStream, Instant)>,
}

/// A request whose answer has not been read.
pub struct Call {
    address: SocketAddr,
    stream: TcpStream,
    pending: Pending,
    sent: Instant,
}

impl Lines {
    pub fn start(&mut self, request: &Request) -> Call {
        let address = request.address;
        self.idle.retain(|(.., used)| used.elapsed() < FRESH_FOR);
        let stream = match self.idle.iter().rposition(|(to, ..)| *to == address) {
            Some(place) => self.idle.remove(place).1,
            None => TcpStream::connect(address).unwrap(),
        };
        let sent = Instant::now();
        let pending = request.write_to(stream.try_clone().unwrap());
        Call {
            address,
            stream,
            pending,
            sent,
        }
    }

    pub fn finish(&mut self, call: Call) -> Result<Reply, Lost> {
        let reply = call.pending.try_finish()?;
        if reply.header("connection") != Some("close") {
            self.idle.push((call.address, call.stream, call.sent));
        }
        Ok(reply)
    }

    pub fn send(&mut self, request: &Request) -> Result<Reply, Lost> {
        let call = self.start(request);
        self.finish(call)
    }
}

impl Call {
    /// Whether the server has begun to answer.
    pub fn is_answered(&self) -> bool {
        self.stream.set_nonblocking(true).unwrap();
        let peeked = self.stream.peek(&mut [0]);
        self.stream.set_nonblocking(false).unwrap();
        matches!(peeked, Ok(1))
    }
}
