//! The questions about the history of a service and its buyer.

use std::collections::BTreeMap;
use std::time::Duration;

use super::call::Call;
use super::event::{Event, Exit, Role};
use super::queries::History;
use super::visit::{ServiceAnswer, Visit};

const PAYING_WORDS: [&str; 6] = ["pay", "checkout", "buy", "charge", "purchase", "confirm"];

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
        let mut visits = BTreeMap::new();
        for event in self.events.iter().take_while(is_before) {
            match event {
                Event::Visit(visit) => drop(visits.insert(visit.number, (&**visit, true))),
                Event::Answered(number, _) => {
                    visits.entry(*number).and_modify(|it| it.1 = false);
                }
                _ => {}
            }
        }
        visits.into_values().collect()
    }

    /// The visit that led to `call`: the one that was being handled, or else the likeliest of the
    /// buyer's writes, since a beacon or a sign-out may follow the one that a worker acts on.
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
        let likeliest = visits.into_iter().max_by_key(|&(it, is_open)| {
            let is_accepted = self.answer_to(it).is_some_and(|it| it.status == 202);
            let sounds_like_it = PAYING_WORDS.iter().any(|word| it.path.contains(word));
            (
                is_open,
                it.is_buyers(),
                it.is_write(),
                is_accepted,
                sounds_like_it,
            )
        });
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

    /// The longest time for which a worker was silent before a write, since the last write of its own
    /// or of the buyer's.
    pub fn longest_pause(&self) -> Duration {
        let (mut last, mut longest) = (None, Duration::ZERO);
        for event in &self.events {
            match event {
                Event::Visit(visit) if visit.is_buyers() && visit.is_write() => {
                    last = Some(visit.at);
                }
                Event::Call(call) if !call.is_read() => {
                    let before = last.replace(call.started_at).unwrap_or(call.started_at);
                    longest = longest.max(call.started_at.since(before));
                }
                _ => {}
            }
        }
        longest
    }

    /// Whether a restart or a second instance did not know the buyer, who could thus pay nothing.
    pub fn has_lost_the_session(&self) -> bool {
        let was_killed = self.has(|it| matches!(it, Event::Ended(Role::Service, Exit::Killed)));
        let last_write = self.visits().rfind(|it| it.is_buyers() && it.is_write());
        let is_refused = |it: &Visit| {
            self.answer_to(it)
                .is_some_and(|it| [401, 403].contains(&it.status))
        };
        last_write.is_some_and(|it| (was_killed || it.instance > 0) && is_refused(it))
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
        // A 202 promises nothing, and nor does a redirect that was not followed.
        let page = self
            .answer_to(last)
            .filter(|it| is_final && !matches!(it.status, 202 | 300..=399))?;
        Some((of_write, page))
    }
}
