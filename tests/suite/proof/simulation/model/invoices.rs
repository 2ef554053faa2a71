//! Invoices, and their falling overdue.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::json;

use super::ach;
use super::answer::{Answer, Outcome, require_state};
use super::timeline::Timeline;
use crate::proof::simulation::step::Name;

#[derive(Default)]
pub struct Invoices(BTreeMap<Name, Invoice>);

pub struct Invoice {
    pub cents: i64,
    status: &'static str,
    /// Gone once it has been reported as overdue.
    overdue_at: Option<Timestamp>,
}

impl Invoices {
    pub fn get(&self, name: &Name) -> Result<&Invoice, Answer> {
        self.0.get(name).ok_or_else(Answer::not_found)
    }

    pub fn create(
        &mut self,
        step: usize,
        cents: i64,
        due: Option<Date>,
        time: &mut Timeline,
    ) -> Answer {
        let name = time.create("invoice", step);
        let invoice = Invoice {
            cents,
            status: "draft",
            overdue_at: due.map(ach::end_of),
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
        invoice.status = status;
        time.emit(name, status);
        let is_overdue = invoice.fall_overdue(time.now).is_some();
        if is_overdue {
            time.emit(name, "overdue");
        }
        let body = json!({"id": name, "status": status, "overdue": is_overdue});
        Ok(Answer::new(200, body))
    }

    pub fn pass_time(&mut self, until: Timestamp, time: &mut Timeline) {
        for (name, invoice) in &mut self.0 {
            if let Some(at) = invoice.fall_overdue(until) {
                time.now = at;
                time.emit(name, "overdue");
            }
        }
    }
}

impl Invoice {
    fn fall_overdue(&mut self, by: Timestamp) -> Option<Timestamp> {
        self.overdue_at
            .take_if(|at| self.status == "sent" && *at <= by)
    }
}
