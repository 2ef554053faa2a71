//! A history, and the questions that several of its readers ask.

use std::collections::{HashMap, HashSet};

use super::call::Call;
use super::event::{Event, Exit, Role};
use super::money::{Movement, State};
use super::prepared_movements;
use crate::engine::requests::journal::JournalEntry;
use crate::engine::webhooks::delivery::Delivery;
use crate::engine::webhooks::endpoint::WebhookEndpoint;
use crate::operation::Catalog;
use crate::operation::dialect::Advice;

#[derive(Debug, Default)]
pub struct History {
    /// Oldest first. A call stands where it arrived.
    pub events: Vec<Event>,
    /// Those that were listening at its end.
    pub endpoints: Vec<WebhookEndpoint>,
    /// Whether a customer paid an invoice, which is no movement of the client's.
    pub has_invoice_payments: bool,
    /// The client's own records at its end, and in a service's or a relay's clean run before the command.
    pub books: Option<Vec<String>>,
    pub books_before: Option<Vec<String>>,
}

impl History {
    /// `entries` are oldest first. A test's own calls are left out.
    pub fn of_journal(
        entries: Vec<JournalEntry>,
        catalog: &Catalog,
        default_parties: &[String],
    ) -> Self {
        let own = entries.into_iter().filter(|it| !it.by_test);
        let calls = own.filter_map(|it| Call::of_operation(it, catalog, default_parties));
        let mut calls: Vec<_> = calls.collect();
        let mut made = HashMap::new();
        for call in &mut calls {
            let settles = |call: &Call| {
                call.money_fields().is_some_and(|it| it.completes)
                    || call.has_status(&call.request(), |it| it.completed)
            };
            let undoes = call.has_moved_money() && call.location.is_none() && !settles(call);
            let Some(Movement { id, state, .. }) = &mut call.movement else {
                continue;
            };
            match (state, made.get_mut(id)) {
                (state @ State::Stands, _) => drop(made.insert(id.clone(), state)),
                (change, Some(original)) => {
                    *change = State::Change { of_earlier: false };
                    if undoes {
                        **original = State::Cancelled;
                    }
                }
                (_, None) => {}
            }
        }
        prepared_movements::join(&mut calls);
        Self::of_calls(calls)
    }

    pub fn of_calls(calls: impl IntoIterator<Item = Call>) -> Self {
        Self {
            events: calls.into_iter().map(|it| Event::Call(it.into())).collect(),
            ..Self::default()
        }
    }

    /// Puts each event before the first call that `follows` it. `events` are oldest first.
    pub fn interleave<Time>(
        &mut self,
        events: impl IntoIterator<Item = (Time, Event)>,
        follows: impl Fn(&Call, &Time) -> bool,
    ) {
        let mut events = events.into_iter().peekable();
        for own in std::mem::take(&mut self.events) {
            while let Event::Call(call) = &own
                && let Some((_, event)) = events.next_if(|(time, _)| follows(call, time))
            {
                self.events.push(event);
            }
            self.events.push(own);
        }
        self.events.extend(events.map(|(_, event)| event));
    }

    /// `deliveries` are oldest first.
    pub fn add_webhooks(&mut self, deliveries: Vec<Delivery>) {
        let at_its_time = |it: Delivery| (it.meta.created_at, Event::Webhook(it.into()));
        let deliveries = deliveries.into_iter().map(at_its_time);
        self.interleave(deliveries, |call, &time| call.received_at > time);
    }

    pub fn has(&self, is_wanted: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(is_wanted)
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.events.iter().filter_map(Event::call)
    }

    pub fn calls_after(&self, call: &Call) -> impl Iterator<Item = &Call> {
        let sequence = call.sequence;
        self.calls().filter(move |it| it.sequence > sequence)
    }

    pub fn call(&self, sequence: i64) -> Option<&Call> {
        self.calls().find(|call| call.sequence == sequence)
    }

    pub fn movements(&self) -> Vec<Movement> {
        let all = self.calls().filter_map(|it| it.movement.clone());
        all.filter(|it| it.state != State::Unproved).collect()
    }

    pub fn webhooks(&self) -> impl DoubleEndedIterator<Item = &Delivery> {
        self.events.iter().filter_map(|event| match event {
            Event::Webhook(delivery) => Some(&**delivery),
            _ => None,
        })
    }

    /// In the words of the API in which the client moves money.
    pub fn advice(&self) -> &'static Advice {
        let call = self.calls().min_by_key(|it| it.money.is_none());
        Advice::of(call.and_then(Call::dialect))
    }

    /// Whether events of this type are about the kind of resource that a movement made.
    pub fn is_about_money(&self, event_type: &str) -> bool {
        let resource = event_type.split('.').next();
        let mut movements = self.calls().filter_map(|it| it.movement.as_ref());
        movements.any(|it| it.id.rsplit_once('_').map(|it| it.0) == resource)
    }

    pub fn shares_a_key_with(&self, other: &Self) -> bool {
        let keys = |history: &Self| -> HashSet<_> {
            let for_money = history.calls().filter(|it| it.money.is_some());
            for_money.filter_map(|it| it.key.clone()).collect()
        };
        !keys(self).is_disjoint(&keys(other))
    }

    pub fn set_up_refusals(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::SetUpRefused(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn first_faulted(&self) -> Option<&Call> {
        self.calls().find(|call| call.is_faulted())
    }

    /// The first read after the faulted call, if that call was told `payment_unconfirmed`.
    pub fn look_up_after_unconfirmed(&self) -> Option<&Call> {
        let faulted = self.first_faulted().filter(|it| it.told_unconfirmed())?;
        self.calls_after(faulted).find(|it| it.is_read())
    }

    /// The write that took the place of an unconfirmed one that the client looked for in vain.
    pub fn replacement(&self) -> Option<&Call> {
        let faulted = self.first_faulted().filter(|it| !it.has_moved_money())?;
        let mut later = self.calls_after(self.look_up_after_unconfirmed()?);
        later.find(|it| it.has_moved_money() && it.route == faulted.route)
    }

    /// The ends of the command and of `--then`, each with the number of its start, from 1.
    pub fn exits(&self) -> Vec<(usize, Role, Exit)> {
        let (mut starts, mut exits) = (0, Vec::new());
        for event in &self.events {
            match *event {
                Event::Started(role) if role.is_main() => starts += 1,
                Event::Ended(role, exit) if role.is_main() => exits.push((starts, role, exit)),
                _ => {}
            }
        }
        exits
    }

    /// The first failure that a start reported itself, or else the end of the last one.
    pub fn decisive_exit(&self) -> Option<(usize, Role, Exit)> {
        let exits = self.exits();
        let failure = exits.iter().find(|(.., exit)| exit.is_own_failure());
        failure.or(exits.last()).copied()
    }

    pub fn reported_success(&self) -> bool {
        self.decisive_exit().is_none_or(|(.., it)| it.is_success())
    }

    pub fn failed_check(&self) -> Option<Exit> {
        self.events.iter().find_map(|event| match *event {
            Event::Ended(Role::Check, exit) if !exit.is_success() => Some(exit),
            _ => None,
        })
    }

    /// Whether its books show what it did.
    pub fn has_books_that_changed(&self) -> bool {
        let sorted = |books: &Option<Vec<String>>| {
            let mut lines = books.clone()?;
            lines.sort_unstable();
            Some(lines)
        };
        self.books.is_some() && sorted(&self.books) != sorted(&self.books_before)
    }

    pub fn was_cut_off(&self) -> bool {
        self.has(|it| matches!(it, Event::CutOff))
    }

    /// Why the movements may not be all.
    pub fn unseen(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            Event::Unseen(reason) => Some(reason.as_str()),
            _ => None,
        })
    }

    /// Why only the upstream's books can tell what moved.
    pub fn unproved(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            Event::Unproved(reason) => Some(reason.as_str()),
            _ => None,
        })
    }
}

impl Event {
    pub fn call(&self) -> Option<&Call> {
        match self {
            Self::Call(call) => Some(call),
            _ => None,
        }
    }
}
