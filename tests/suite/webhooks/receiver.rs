//! A webhook receiver on a free loopback port, with a thread for each request.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use http::{HeaderMap, HeaderName};
use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Webhook {
    pub headers: HeaderMap,
    pub body: String,
    /// How many came before it.
    pub place: usize,
}

impl Webhook {
    pub fn event(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn kind(&self) -> String {
        self.event()["type"].as_str().unwrap().to_owned()
    }

    /// By the Standard Webhooks project's own library.
    pub fn verifies_with(&self, secret: &str) -> bool {
        let verifier = standardwebhooks::Webhook::new(secret).unwrap();
        verifier.verify(self.body.as_bytes(), &self.headers).is_ok()
    }
}

pub struct Receiver {
    address: SocketAddr,
    log: Arc<Log>,
}

#[derive(Default)]
struct Log {
    webhooks: Mutex<Vec<Webhook>>,
    grown: Condvar,
    is_closed: AtomicBool,
}

impl Receiver {
    /// Answers with the status that `handle` gives.
    pub fn answering(handle: impl Fn(&Webhook) -> u16 + Send + Sync + 'static) -> Self {
        Self::raw(move |webhook, connection| respond(connection, handle(webhook), ""))
    }

    /// Leaves the connection to `handle`, once the webhook is logged.
    pub fn raw(handle: impl Fn(&Webhook, &mut TcpStream) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let (log, handle) = (Arc::new(Log::default()), Arc::new(handle));
        let shared = Arc::clone(&log);
        std::thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.is_closed.load(Ordering::SeqCst);
            for mut connection in listener.incoming().flatten().take_while(is_open) {
                let (log, handle) = (Arc::clone(&shared), Arc::clone(&handle));
                std::thread::spawn(move || {
                    log.take(&connection)
                        .map(|webhook| handle(&webhook, &mut connection))
                });
            }
        });
        Self { address, log }
    }

    pub fn url(&self) -> String {
        format!("http://{}/hook", self.address)
    }

    /// Oldest first.
    pub fn received(&self) -> Vec<Webhook> {
        self.log.webhooks.lock().unwrap().clone()
    }

    pub fn kinds(&self) -> Vec<String> {
        self.received().iter().map(Webhook::kind).collect()
    }

    /// Waits until `count` webhooks have come.
    #[track_caller]
    pub fn await_count(&self, count: usize) -> Vec<Webhook> {
        let (webhooks, limit) = (self.log.webhooks.lock().unwrap(), Duration::from_mins(1));
        let wait = self
            .log
            .grown
            .wait_timeout_while(webhooks, limit, |it| it.len() < count);
        let webhooks = wait.unwrap().0.clone();
        assert!(webhooks.len() >= count, "only {webhooks:?} came");
        webhooks
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        self.log.is_closed.store(true, Ordering::SeqCst);
        // Wakes the listener, so that it sees that.
        TcpStream::connect(self.address).ok();
    }
}

impl Log {
    fn take(&self, connection: &TcpStream) -> Option<Webhook> {
        let mut reader = BufReader::new(connection);
        let mut headers = HeaderMap::new();
        let lines = reader.by_ref().lines().map_while(Result::ok).skip(1);
        for line in lines.take_while(|line| !line.is_empty()) {
            let (name, value) = line.split_once(": ")?;
            headers.append(name.parse::<HeaderName>().ok()?, value.parse().ok()?);
        }
        let length = headers.get("content-length")?.to_str().ok()?.parse().ok()?;
        let body = std::io::read_to_string(reader.take(length)).ok()?;

        let mut webhooks = self.webhooks.lock().unwrap();
        let place = webhooks.len();
        webhooks.push(Webhook {
            headers,
            body,
            place,
        });
        self.grown.notify_all();
        webhooks.last().cloned()
    }
}

pub fn respond(connection: &mut TcpStream, status: u16, body: &str) {
    let head = format!("HTTP/1.1 {status} Test\r\nContent-Length: {}", body.len());
    write!(connection, "{head}\r\n\r\n{body}").ok();
}

/// Says nothing until the sender hangs up.
pub fn hang(connection: &mut TcpStream) {
    std::io::copy(connection, &mut std::io::sink()).ok();
}
