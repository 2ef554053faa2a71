//! What a run knows of a service's instances and of its visits. It does no I/O.

use std::time::Instant;

use actix_web::web::Bytes;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::drill::forwarding::{Forwarded, Forwarder};
use crate::drill::schedule::BuyerRequest;
use crate::drill::subject::ProcessId;
use crate::history::{Timing, Visit};

/// One copy of the service, with its workers.
#[derive(Default)]
pub struct Instance {
    /// The first one serves.
    pub processes: Vec<ProcessId>,
    pub forwarder: Option<Forwarder>,
    pub health: Health,
    pub has_been_up: bool,
    pub crashes: usize,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub enum Health {
    #[default]
    Down,
    Starting,
    Up,
    /// It is not started again.
    Failed,
}

impl Instance {
    pub fn is_coming_up(&self) -> bool {
        matches!(self.health, Health::Down | Health::Starting)
    }

    /// Returns the processes that are now to be killed.
    pub fn take_down(&mut self) -> Vec<ProcessId> {
        self.health = Health::Down;
        std::mem::take(&mut self.processes)
    }
}

#[derive(Default)]
pub struct Traffic {
    /// By their numbers.
    pub exchanges: Vec<Exchange>,
    pub timing: Option<Timing>,
    /// Whether the clock is settling the payments, as it does in every run.
    pub is_settling: bool,
    /// Whether the next look at a buyer that may be waiting is arranged.
    pub is_timer_set: bool,
    /// The newest movement that has been settled for a buyer that waits.
    pub settled_through: i64,
    /// Whether the buyer is to try again, even if it reports success.
    pub has_lost_an_answer: bool,
    /// How many visits have had their answers searched for a page of the provider's.
    pub followed: usize,
    /// The type of the event that is to reach the service together with the buyer's return.
    pub event_to_race: Option<String>,
    pub racing: Option<ReturnRace>,
    /// The visits whose answers a buyer that has begun again gets from memory.
    remembered: Vec<usize>,
    /// The visit after which each earlier start was to begin again.
    attempts: Vec<usize>,
    /// The last of those, until it has come again.
    resent: Option<usize>,
}

pub struct ReturnRace {
    event: String,
    /// The number of the first visit since the buyer began to pay.
    first: usize,
    /// The number of the visit with which the buyer has returned.
    visit: Option<usize>,
}

impl ReturnRace {
    pub fn has_event(&self, exchange: &Exchange) -> bool {
        let Visit { number, event, .. } = &exchange.visit;
        *number >= self.first && event.as_ref().is_some_and(|it| it.1 == self.event)
    }
}

/// A visit, and what has become of it.
pub struct Exchange {
    pub visit: Visit,
    pub request: http::Request<Bytes>,
    /// Until its sender has been answered. A copy has no sender.
    pub reply: Option<oneshot::Sender<Forwarded>>,
    pub stage: Stage,
    pub since: Instant,
    /// What its sender, or the drill for a copy, got from the service. Of a stream, it is only the start.
    pub sent: Option<http::Response<Bytes>>,
    pub answered: CancellationToken,
}

pub enum Stage {
    Waiting,
    Open,
    /// Its sender has not heard yet.
    Answered(Option<Box<Forwarded>>),
    Done,
}

/// What becomes of a request of a buyer that may have begun again.
pub enum Recall {
    Forward,
    Answer(Box<http::Response<Bytes>>),
    /// It is about something else than before, so it would be a second purchase.
    AnotherPurchase,
}

impl Exchange {
    fn is_buyers_own(&self) -> bool {
        self.visit.is_buyers() && !self.visit.is_copy
    }

    fn status(&self) -> Option<u16> {
        Some(self.sent.as_ref()?.status().as_u16())
    }

    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }
}

impl Traffic {
    /// Returns its number.
    pub fn add(
        &mut self,
        visit: Visit,
        request: http::Request<Bytes>,
        reply: Option<oneshot::Sender<Forwarded>>,
    ) -> usize {
        let number = self.exchanges.len();
        if let Some(race) = self.racing.as_mut().filter(|_| visit.is_buyers()) {
            race.visit.get_or_insert(number);
        }
        self.exchanges.push(Exchange {
            visit: Visit { number, ..visit },
            request,
            reply,
            stage: Stage::Waiting,
            since: Instant::now(),
            sent: None,
            answered: CancellationToken::new(),
        });
        number
    }

    pub fn find(&self, wanted: &BuyerRequest) -> Option<&Exchange> {
        let own = self.exchanges.iter().filter(|it| it.is_buyers_own());
        own.filter(|it| wanted.counts(&it.visit)).nth(wanted.skip)
    }

    /// As the buyer begins to pay on a page.
    pub fn begin_any_race(&mut self, is_checkout: bool) {
        let event = self.event_to_race.clone().filter(|_| is_checkout);
        self.racing = event.map(|event| ReturnRace {
            event,
            first: self.exchanges.len(),
            visit: None,
        });
    }

    pub fn is_the_return(&self, number: usize) -> bool {
        self.racing
            .as_ref()
            .is_some_and(|it| it.visit == Some(number))
    }

    pub fn has_forwarded_the_return(&self) -> bool {
        let visit = self
            .racing
            .as_ref()
            .and_then(|it| self.exchanges.get(it.visit?));
        visit.is_some_and(|it| !matches!(it.stage, Stage::Waiting))
    }

    pub fn has_the_racing_event(&self) -> bool {
        let has_come = |race: &ReturnRace| self.exchanges.iter().any(|it| race.has_event(it));
        self.racing.as_ref().is_some_and(has_come)
    }

    pub fn is_serving_the_buyer(&self) -> bool {
        self.exchanges
            .iter()
            .any(|it| it.is_open() && it.visit.is_buyers())
    }

    /// A read that is never answered, such as a long poll, does not count.
    pub fn is_idle(&self) -> bool {
        let matters = |it: &&Exchange| it.visit.is_write() || it.visit.is_copy;
        self.exchanges
            .iter()
            .filter(matters)
            .all(|it| matches!(it.stage, Stage::Done))
    }

    /// Whether the buyer's last three requests were reads of one page.
    pub fn is_buyer_polling(&self) -> bool {
        let mut own = self
            .exchanges
            .iter()
            .rev()
            .filter(|it| it.is_buyers_own())
            .map(|it| &it.visit);
        own.next().is_some_and(|last| {
            !last.is_write() && own.take(2).filter(|it| it.route == last.route).count() == 2
        })
    }

    /// A person who tries again is still signed in, and has the same order. So what the buyer did
    /// before its last attempt is answered as it was, and does not reach the service again.
    pub fn resume_the_purchase(&mut self) {
        let own = || self.exchanges.iter().filter(|it| it.is_buyers_own());
        // A read can pay too, as on a return from a bank's page.
        let is_attempt =
            |it: &&Exchange| it.visit.is_write() || it.status().is_none_or(|it| it >= 500);
        let Some(last) = own().rfind(is_attempt).map(|it| it.visit.number) else {
            return;
        };
        self.attempts.push(last);
        let is_kept = |it: &&Exchange| {
            it.visit.number < last
                && it.status().is_some_and(|it| it < 400)
                && !self.attempts.contains(&it.visit.number)
        };
        let end = own()
            .filter(is_kept)
            .rfind(|it| it.visit.is_write())
            .map(|it| it.visit.number);
        let kept = own().filter(is_kept).map(|it| it.visit.number);
        self.remembered = kept.filter(|&it| Some(it) <= end).collect();
        self.resent = Some(last);
    }

    pub fn recall(&mut self, visit: &Visit) -> Recall {
        let earlier = |&number: &usize| self.exchanges.get(number);
        let is_same = |it: &Exchange| {
            it.visit.route.method == visit.route.method && it.visit.path == visit.path
        };
        if let Some(place) = self
            .remembered
            .iter()
            .position(|it| earlier(it).is_some_and(is_same))
        {
            let sent = earlier(&self.remembered.remove(place)).and_then(|it| it.sent.clone());
            return sent.map_or(Recall::Forward, |it| Recall::Answer(it.into()));
        }
        let is_resent = self.resent.iter().filter_map(earlier).any(is_same);
        let mut expected = self
            .remembered
            .iter()
            .chain(&self.resent)
            .filter_map(earlier);
        if !is_resent && visit.is_write() && expected.any(|it| it.visit.route == visit.route) {
            return Recall::AnotherPurchase;
        }
        if is_resent || visit.is_write() {
            (self.remembered, self.resent) = (Vec::new(), None);
        }
        Recall::Forward
    }
}
