//! For how long a service must be silent before its run is over. Its clean runs show that.

use std::time::Duration;

use crate::drill::options::Options;
use crate::history::{Event, History};

/// For a service that works only while it handles a request, and for one that has a worker.
const QUIET: Duration = Duration::from_millis(250);
const QUIET_WITH_A_WORKER: Duration = Duration::from_millis(1_500);

/// While a bill is unpaid or in doubt, since a retry or a sweep may be on its way.
const QUIET_IN_DOUBT: Duration = Duration::from_secs(4);

/// In the first run, while nothing has been paid.
const WAIT_FOR_THE_FIRST_PAYMENT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// How many movements a clean run makes. None until one has ended.
    movements: Option<usize>,
    pub has_a_worker: bool,
    /// Whether it reads from the provider all the time, so that a read is no sign of work.
    pub polls: bool,
    longest_pause: Duration,
}

impl Pace {
    pub fn new(options: &Options) -> Self {
        Self {
            has_a_worker: options.service.len() > 1,
            ..Self::default()
        }
    }

    pub fn is_known(self) -> bool {
        self.movements.is_some()
    }

    pub fn learn(self, clean: &History, options: &Options) -> Self {
        if options.service.is_empty() {
            return self;
        }
        let (reads, writes): (Vec<_>, Vec<_>) =
            clean.background_calls().partition(|it| it.is_read());
        Self {
            movements: Some(clean.movements().len()),
            has_a_worker: self.has_a_worker
                || !writes.is_empty()
                || clean.has(|it| matches!(it, Event::BooksChangedLate)),
            polls: self.polls || reads.len() > 1,
            longest_pause: self
                .longest_pause
                .max(clean.longest_pause())
                .min(options.timeout / 4),
        }
    }

    pub fn may_have_a_worker(self) -> bool {
        self.has_a_worker || !self.is_known()
    }

    pub fn quiet(self) -> Duration {
        if self.has_a_worker {
            QUIET_WITH_A_WORKER.max(self.longest_pause * 2)
        } else {
            QUIET
        }
    }

    /// The longer silence that a run needs, if `so_far` suggests that the service is not done.
    pub fn quiet_after(self, so_far: &History) -> Option<Duration> {
        let made = so_far.movements().len();
        match self.movements {
            None if made == 0 => Some(WAIT_FOR_THE_FIRST_PAYMENT),
            None => Some(QUIET_WITH_A_WORKER),
            Some(usual) => (made < usual || so_far.leaves_money_in_doubt())
                .then(|| QUIET_IN_DOUBT.max(self.quiet() * 2)),
        }
    }
}
