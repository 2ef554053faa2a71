//! Invoices, their payments and returns, and their falling overdue.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::{Value, json};

use super::ach;
use super::answer::{Answer, Outcome, require_state};
use super::timeline::Timeline;
use crate::proof::simulation::step::Name;

#[derive(Default)]
pub struct Invoices(BTreeMap<Name, Invoice>);

pub struct Invoice {
    pub contact: Name,
    cents: i64,
    status: &'static str,
    due_ends: Option<Timestamp>,
    is_overdue: bool,
    /// What the customer has sent, and whether it has stayed.
    payments: Vec<(i64, bool)>,
    cents_paid_elsewhere: i64,
    /// In the order in which they were arranged.
    future: Vec<(Timestamp, Later)>,
}

#[derive(PartialEq)]
enum Later {
    FallOverdue,
    /// The payment at this place comes back.
    Return(usize),
}

impl Invoices {
    pub fn get(&self, name: &Name) -> Result<&Invoice, Answer> {
        self.0.get(name).ok_or_else(Answer::not_found)
    }

    pub fn cents_received(&self) -> i64 {
        self.0.values().map(Invoice::cents_received).sum()
    }

    pub fn shown(&self) -> impl Iterator<Item = (&Name, Value)> {
        self.0.iter().map(|(name, it)| (name, it.shown(name)))
    }

    pub fn create(
        &mut self,
        step: usize,
        contact: &Name,
        cents: i64,
        due: Option<Date>,
        time: &mut Timeline,
    ) -> Answer {
        let name = time.create("invoice", step);
        let invoice = Invoice {
            contact: contact.clone(),
            cents,
            status: "draft",
            due_ends: due.map(ach::end_of),
            is_overdue: false,
            payments: Vec::new(),
            cents_paid_elsewhere: 0,
            future: Vec::new(),
        };
        self.0.insert(name.clone(), invoice);
        let body = json!({"id": name, "status": "draft", "total": cents, "number": self.0.len()});
        Answer::new(201, body)
    }

    pub fn change(&mut self, name: &Name, status: &'static str, time: &mut Timeline) -> Outcome {
        let invoice = self.0.get_mut(name).unwrap();
        require_state(matches!(
            (invoice.status, status),
            ("draft", "sent" | "void") | ("sent", "paid" | "void")
        ))?;
        if status == "paid" {
            invoice.cents_paid_elsewhere += invoice.remaining();
        }
        time.emit(name, status);
        invoice.take_status(name, status, time);
        Ok(Answer::new(200, invoice.shown(name)))
    }

    pub fn pay(
        &mut self,
        name: &Name,
        part: Option<i64>,
        bounces: bool,
        time: &mut Timeline,
    ) -> Outcome {
        let invoice = self.0.get_mut(name).unwrap();
        let cents = part.unwrap_or(invoice.remaining());
        require_state(invoice.status == "sent" && cents <= invoice.remaining())?;
        if bounces {
            let later = Later::Return(invoice.payments.len());
            invoice.future.push((ach::late_return(time.now), later));
        }
        invoice.payments.push((cents, true));
        if invoice.remaining() == 0 {
            return self.change(name, "paid", time);
        }
        time.emit(name, "partially_paid");
        Ok(Answer::new(200, invoice.shown(name)))
    }

    /// Of its newest payment. With none, there is no line to name.
    pub fn take_back(&mut self, name: &Name, time: &mut Timeline) -> Outcome {
        let invoice = self.0.get_mut(name).ok_or_else(Answer::not_found)?;
        let &(cents, has_stayed) = invoice.payments.last().ok_or_else(Answer::not_found)?;
        require_state(has_stayed)?;
        invoice.lose(name, invoice.payments.len() - 1, time);
        Ok(Answer::new(
            200,
            json!({"amount": cents, "returnCode": "R10"}),
        ))
    }

    pub fn pass_time(&mut self, until: Timestamp, time: &mut Timeline) {
        for (name, invoice) in &mut self.0 {
            loop {
                invoice.future.sort_by_key(|it| it.0);
                if invoice.future.first().is_none_or(|it| it.0 > until) {
                    break;
                }
                let (at, later) = invoice.future.remove(0);
                time.now = at;
                match later {
                    Later::FallOverdue => invoice.take_status(name, "sent", time),
                    Later::Return(place) => invoice.lose(name, place, time),
                }
            }
        }
    }
}

impl Invoice {
    fn cents_received(&self) -> i64 {
        self.payments.iter().filter(|it| it.1).map(|it| it.0).sum()
    }

    fn remaining(&self) -> i64 {
        self.cents - self.cents_received() - self.cents_paid_elsewhere
    }

    fn shown(&self, name: &Name) -> Value {
        json!({
            "id": name, "status": self.status, "overdue": self.is_overdue,
            "amountPaid": self.cents - self.remaining(), "amountRemaining": self.remaining(),
        })
    }

    fn take_status(&mut self, name: &Name, status: &'static str, time: &mut Timeline) {
        (self.status, self.is_overdue) = (status, false);
        self.future.retain(|it| it.1 != Later::FallOverdue);
        match self.due_ends.filter(|_| status == "sent") {
            Some(at) if at > time.now => self.future.push((at, Later::FallOverdue)),
            Some(_) => {
                self.is_overdue = true;
                time.emit(name, "overdue");
            }
            None => {}
        }
    }

    fn lose(&mut self, name: &Name, place: usize, time: &mut Timeline) {
        self.payments[place].1 = false;
        self.future.retain(|it| it.1 != Later::Return(place));
        time.emit(name, "payment_returned");
        if self.status == "paid" {
            self.take_status(name, "sent", time);
        }
    }
}
