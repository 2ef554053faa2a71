//! The questions about the history of a service and its buyer.

use std::time::Duration;

use super::call::Call;
use super::event::{Event, Exit, Role};
use super::queries::History;
use super::visit::{ServiceAnswer, Visit};

impl History {
    pub fn visits(&self) -> impl DoubleEndedIterator<Item = &Visit> {
        self.events.iter().filter_map(|event| match event {
            Event::Visit(visit) => Some(&**visit),
            _ => None,
        })
    }

    pub fn has_a_service(&self) -> bool {
        self.has(|it| matches!(it, Event::Started(Role::Service)))
    }

    /// How the service ended, if it did so by itself or never got ready.
    pub fn crash(&self) -> Option<Exit> {
        self.events.iter().find_map(|event| match *event {
            Event::Ended(Role::Service, exit) if exit != Exit::Killed => Some(exit),
            _ => None,
        })
    }

    pub fn answer_to(&self, visit: &Visit) -> Option<ServiceAnswer> {
        self.events.iter().find_map(|event| match *event {
            Event::Answered(number, page) if number == visit.number => page,
            _ => None,
        })
    }

    /// The visits before `call`, each with whether it was still unanswered then.
    fn visits_before(&self, call: &Call) -> Vec<(&Visit, bool)> {
        let is_before = |it: &&Event| it.call().is_none_or(|it| it.sequence != call.sequence);
        let mut visits: Vec<(&Visit, bool)> = Vec::new();
        for event in self.events.iter().take_while(is_before) {
            match event {
                Event::Visit(visit) => visits.push((visit, true)),
                Event::Answered(number, _) => {
                    let answered = visits.iter_mut().filter(|it| it.0.number == *number);
                    answered.for_each(|it| it.1 = false);
                }
                _ => {}
            }
        }
        visits
    }

    /// The visit that led to `call`: the one that was being handled, or else the buyer's last write.
    pub fn visit_behind(&self, call: &Call) -> Option<&Visit> {
        // A page that the buyer polls can be open by chance.
        let is_polled = |visit: &Visit| {
            !visit.is_write() && self.visits().filter(|it| it.path == visit.path).count() > 1
        };
        let mut visits = self.visits_before(call);
        visits.retain(|&(it, is_open)| {
            if is_open {
                !is_polled(it)
            } else {
                it.is_buyers() && it.is_write()
            }
        });
        let likeliest = visits
            .into_iter()
            .max_by_key(|&(it, is_open)| (is_open, it.is_buyers(), it.is_write()));
        likeliest.map(|(visit, _)| visit)
    }

    /// The calls that the service made while it was handling no write.
    pub fn background_calls(&self) -> impl Iterator<Item = &Call> {
        self.calls().filter(|call| {
            !self
                .visits_before(call)
                .iter()
                .any(|&(it, is_open)| is_open && it.is_write())
        })
    }

    /// The longest time between two writes.
    pub fn longest_pause(&self) -> Duration {
        let times: Vec<_> = self
            .calls()
            .filter(|it| !it.is_read())
            .map(|it| it.started_at)
            .collect();
        let pauses = times
            .iter()
            .zip(times.iter().skip(1))
            .map(|(&a, &b)| b.since(a));
        pauses.max().unwrap_or_default()
    }

    /// Whether the client sent money, and never got a 2xx for that same movement.
    pub fn leaves_money_in_doubt(&self) -> bool {
        let attempts = || self.calls().filter(|it| it.money.is_some());
        attempts().any(|call| {
            let is_confirmation = |it: &Call| {
                it.action == call.action && it.sequence >= call.sequence && it.told_of_success()
            };
            !attempts().any(is_confirmation)
        })
    }

    /// What the buyer last heard of a write and of anything, if it heard that after all calls for money.
    pub fn last_words_to_the_buyer(&self) -> Option<(Option<ServiceAnswer>, ServiceAnswer)> {
        let own = || self.visits().filter(|it| it.is_buyers() && !it.is_copy);
        let last = own().next_back()?;
        let mut afterwards =
            self.events.iter().rev().take_while(
                |it| !matches!(it, Event::Answered(number, _) if *number == last.number),
            );
        let is_final = !afterwards.any(|it| it.call().is_some_and(|call| call.money.is_some()));
        let of_write = own()
            .rfind(|it| it.is_write())
            .and_then(|it| self.answer_to(it));
        // A 202 promises nothing.
        let page = self
            .answer_to(last)
            .filter(|it| is_final && it.status != 202)?;
        Some((of_write, page))
    }
}
