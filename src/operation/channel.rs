//! The channel from a call's detached task back to its connection.

use std::time::Duration;

use tokio::sync::oneshot;

use super::ResponseAction;
use crate::engine::system;
use crate::primitives::time::Timestamp;

/// How often a waiting call checks its socket. actix does not tell of a client that closes it.
const CHECK_INTERVAL: Duration = Duration::from_millis(500);
const FINEST_INTERVAL: Duration = Duration::from_millis(5);

/// The other end of a call's connection.
pub trait Caller: 'static {
    /// Whether it has hung up, so that an answer would reach nobody.
    fn has_left(&self) -> bool;
}

/// For a call that the server makes to itself.
impl Caller for () {
    fn has_left(&self) -> bool {
        false
    }
}

/// Carries one response, which a `hangUp` sends before the work is done.
pub struct ResponseChannel {
    caller: Box<dyn Caller>,
    response: Option<oneshot::Sender<ResponseAction>>,
}

impl ResponseChannel {
    pub fn open(caller: impl Caller) -> (Self, oneshot::Receiver<ResponseAction>) {
        let (sender, response) = oneshot::channel();
        let channel = Self {
            caller: Box::new(caller),
            response: Some(sender),
        };
        (channel, response)
    }

    pub fn end(&mut self, response: ResponseAction) {
        self.response.take().map(|sender| sender.send(response));
    }

    pub async fn closed(&self) {
        loop {
            tokio::time::sleep(CHECK_INTERVAL).await;
            if self.is_closed() {
                return;
            }
        }
    }

    /// Waits for `release`. If the caller hangs up first, it returns when that was last seen waiting.
    pub async fn watch_until(&self, release: impl Future<Output = ()>) -> Option<Timestamp> {
        let (started, mut awaited_until) = (system::wall_time(), None);
        let watch = async {
            while !self.is_closed() {
                let now = *awaited_until.insert(system::wall_time());
                // As exact as a client's own timer, and still cheap for a long hold.
                let pause = (now.since(started) / 50).clamp(FINEST_INTERVAL, CHECK_INTERVAL);
                tokio::time::sleep(pause).await;
            }
            std::future::pending::<()>().await;
        };
        tokio::select! { () = release => {}, () = watch => {} }
        awaited_until.filter(|_| self.is_closed())
    }

    pub fn is_closed(&self) -> bool {
        self.response
            .as_ref()
            .is_none_or(oneshot::Sender::is_closed)
            || self.caller.has_left()
    }
}
