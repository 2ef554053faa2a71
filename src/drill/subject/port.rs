//! A free port for a service, and the wait until it serves there.

use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::time::Duration;

use actix_web::web::Bytes;
use anyhow::Context;
use tokio::net::TcpStream;

use crate::drill::forwarding::Forwarder;
use crate::engine::system;
use crate::engine::webhooks::sender;

/// Below those that a system hands out by itself, so that no connection takes one first.
const FIRST: u16 = 10_000;
const COUNT: i64 = 22_000;

/// Nothing tells of a port that begins to listen.
const READY_POLL: Duration = Duration::from_millis(10);

pub struct Port {
    pub number: u16,
    /// The UDP port of that number, which keeps every drill on the machine from choosing it too.
    _claim: UdpSocket,
}

impl Port {
    pub fn free() -> anyhow::Result<Self> {
        let try_one = |_| {
            let number = FIRST + u16::try_from(system::random_number().rem_euclid(COUNT)).ok()?;
            let claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            TcpListener::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
            Some(Self {
                number,
                _claim: claim,
            })
        };
        (0..100)
            .find_map(try_one)
            .context("cannot find a free port for the service")
    }

    /// To either loopback address, since a service may listen on one alone.
    pub fn forwarder(&self) -> anyhow::Result<Forwarder> {
        Forwarder::new(format!("http://localhost:{}", self.number).parse()?, None)
    }
}

/// Returns once the port accepts, or `path` answers 2xx there.
pub async fn ready(service: Forwarder, path: Option<&str>) -> anyhow::Result<()> {
    let port = service.url.port().unwrap_or_default();
    let mut addresses = sender::look_up("localhost").await?;
    for address in &mut addresses {
        address.set_port(port);
    }
    loop {
        let is_ready = match path {
            None => TcpStream::connect(&*addresses).await.is_ok(),
            Some(path) => {
                let answer = service
                    .send(http::Request::get(path).body(Bytes::new())?)
                    .await;
                answer.is_ok_and(|it| it.start.status().is_success())
            }
        };
        if is_ready {
            return Ok(());
        }
        tokio::time::sleep(READY_POLL).await;
    }
}
