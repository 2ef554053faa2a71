//! What the work of a call knows of its connection.

use tokio::sync::oneshot;

use super::Ending;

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

/// The way back to the caller. It takes one ending, which a `hangUp` sends before the work is done.
pub struct Line {
    caller: Box<dyn Caller>,
    ending: Option<oneshot::Sender<Ending>>,
}

impl Line {
    pub fn open(caller: impl Caller) -> (Self, oneshot::Receiver<Ending>) {
        let (sender, ending) = oneshot::channel();
        let line = Self {
            caller: Box::new(caller),
            ending: Some(sender),
        };
        (line, ending)
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending.take().map(|sender| sender.send(ending));
    }

    pub fn is_dead(&self) -> bool {
        self.ending.as_ref().is_none_or(oneshot::Sender::is_closed) || self.caller.has_left()
    }
}
