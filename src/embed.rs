//! A server inside a Rust test.

use std::sync::mpsc;
use std::thread::JoinHandle;

use tokio::sync::oneshot;

use crate::app::{self, Settings};
use crate::engine::access::token;

/// An in-memory playmoney server on a free loopback port. It stops when it is dropped.
///
/// It runs on a thread of its own, so it suits blocking tests and any async runtime alike.
///
/// ```
/// use std::io::{Read, Write};
///
/// let sandbox = playmoney::Sandbox::start()?;
///
/// // Any HTTP client will do.
/// let mut connection = std::net::TcpStream::connect(sandbox.address())?;
/// let token = sandbox.token();
/// write!(connection, "GET /v1/balance HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n")?;
/// let mut answer = String::new();
/// connection.read_to_string(&mut answer)?;
///
/// assert!(answer.contains(r#""available":1000000"#));
/// assert!(sandbox.url().starts_with("http://127.0.0.1:"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Sandbox {
    address: std::net::SocketAddr,
    url: String,
    token: String,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Sandbox {
    /// Starts a server, and returns once it is ready.
    ///
    /// # Errors
    ///
    /// If the system gives it no thread or no port.
    pub fn start() -> std::io::Result<Self> {
        let (report, started) = mpsc::channel();
        let (stop, stop_requested) = oneshot::channel::<()>();
        let serve = async move || match app::prepare(Settings::in_memory())
            .await
            .and_then(app::Prepared::start)
        {
            Ok(server) => {
                report.send(Ok(server.address)).ok();
                stop_requested.await.ok();
                server.stop().await;
            }
            Err(cause) => drop(report.send(Err(cause))),
        };
        let thread = std::thread::Builder::new()
            .name("playmoney".to_owned())
            .spawn(|| actix_web::rt::System::new().block_on(serve()))?;
        let address = started
            .recv()
            .map_err(std::io::Error::other)?
            .map_err(std::io::Error::other)?;
        Ok(Self {
            address,
            url: app::local_url("http", address),
            token: token::new_secret(),
            running: Some((stop, thread)),
        })
    }

    /// The base URL, such as `http://127.0.0.1:49152`, with no trailing slash.
    #[must_use]
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The address that the server listens on.
    #[must_use]
    pub fn address(&self) -> std::net::SocketAddr {
        self.address
    }

    /// A bearer token that nothing else has used. Any other text opens a business too.
    #[must_use]
    pub fn token(&self) -> &str {
        &self.token
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
