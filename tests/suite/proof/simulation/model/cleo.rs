//! Contacts, payables, payments and the balance.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::ach::Journey;
use super::answer::{Answer, Outcome, refuse_if, require_state, validate};
use super::invoices::Invoices;
use super::timeline::Timeline;
use crate::proof::simulation::step::{CleoWrite, Name, Settings};

const OPENING_CENTS: i64 = 1_000_000;

#[derive(Default)]
pub struct Cleo {
    pub settings: Settings,
    contacts: BTreeMap<Name, Contact>,
    payables: BTreeMap<Name, Payable>,
    /// Payments, deposits and withdrawals.
    movements: BTreeMap<Name, Movement>,
    pub invoices: Invoices,
}

struct Contact {
    email: Option<String>,
    account: Option<&'static str>,
    is_archived: bool,
}

struct Payable {
    contact: Name,
    cents: i64,
    status: &'static str,
    cents_paid_elsewhere: i64,
    /// What has failed or come back since its latest payment was made.
    cents_to_retry: i64,
}

struct Movement {
    /// Negative for money that leaves.
    cents: i64,
    status: &'static str,
    payable: Option<Name>,
    /// The statuses that it has yet to take, and when.
    future: Vec<(Timestamp, &'static str)>,
}

impl Cleo {
    /// The balance is never stored: it follows from the statuses.
    pub fn balance(&self) -> Value {
        let (mut available, mut incoming, mut outgoing) =
            (OPENING_CENTS + self.invoices.cents_received(), 0, 0);
        for &Movement { cents, status, .. } in self.movements.values() {
            match status {
                "completed" => available += cents,
                "pending" if cents > 0 => incoming += cents,
                "pending" | "processing" => {
                    available += cents;
                    outgoing -= cents;
                }
                _ => {}
            }
        }
        json!({"available": available, "incoming": incoming, "outgoing": outgoing})
    }

    pub fn run(&mut self, step: usize, write: &CleoWrite, time: &mut Timeline) -> Outcome {
        match write {
            CleoWrite::CreateContact { email, account } => {
                self.require_unused(email.as_ref())?;
                let name = time.create("contact", step);
                let contact = Contact {
                    email: email.clone(),
                    account: *account,
                    is_archived: false,
                };
                self.contacts.insert(name.clone(), contact);
                Ok(Answer::new(201, json!({"id": name, "status": "active"})))
            }
            CleoWrite::Archive(name) => self.set_archived(name, true, time),
            CleoWrite::Unarchive(name) => self.set_archived(name, false, time),
            &CleoWrite::CreatePayable { ref contact, cents } => {
                validate(cents)?;
                self.contact(contact)?;
                let name = time.create("payable", step);
                let payable = Payable {
                    contact: contact.clone(),
                    cents,
                    status: "draft",
                    cents_paid_elsewhere: 0,
                    cents_to_retry: 0,
                };
                self.payables.insert(name.clone(), payable);
                Ok(Answer::new(
                    201,
                    json!({"id": name, "status": "draft", "amount": cents}),
                ))
            }
            CleoWrite::Submit(name) => {
                let payable = self.payable(name)?;
                require_state(matches!(payable.status, "draft" | "declined"))?;
                let status = if self.needs_approval(payable.cents) {
                    "pending_approval"
                } else {
                    "approved"
                };
                Ok(self.move_payable(name, status, time))
            }
            &CleoWrite::PayContact {
                ref contact,
                cents,
                same_day,
            } => {
                validate(cents)?;
                self.contact(contact)?;
                self.require_standing(same_day.then_some("same_day"))?;
                refuse_if(self.needs_approval(cents), 422, "approval_required")?;
                self.pay(step, contact, cents, same_day, None, time)
            }
            CleoWrite::PayPayable(name, part) => self.pay_payable(step, name, *part, false, time),
            CleoWrite::RetryPayment(name) => self.pay_payable(step, name, None, true, time),
            CleoWrite::MarkPayablePaid(name) => self.mark_paid(name, time),
            CleoWrite::Cancel(name) => {
                require_state(self.movement(name)?.status == "pending")?;
                Ok(self.end_payment(name, "cancelled", time))
            }
            &CleoWrite::Deposit(cents) => {
                validate(cents).and_then(|()| self.transfer(step, cents, time))
            }
            &CleoWrite::Withdraw(cents) => {
                validate(cents).and_then(|()| self.transfer(step, -cents, time))
            }
            &CleoWrite::CreateInvoice {
                ref contact,
                cents,
                due,
            } => {
                validate(cents)?;
                self.contact(contact)?;
                self.require_feature(Some("invoices"))?;
                Ok(self.invoices.create(step, contact, cents, due, time))
            }
            CleoWrite::SendInvoice(name) => self.change_invoice(name, "sent", time),
            CleoWrite::VoidInvoice(name) => self.change_invoice(name, "void", time),
            CleoWrite::MarkPaid(name) => self.change_invoice(name, "paid", time),
        }
    }

    pub fn pay_invoice(&mut self, name: &Name, part: Option<i64>, time: &mut Timeline) -> Outcome {
        let account = self.contacts[&self.invoices.get(name)?.contact].account;
        self.require_feature(Some("invoices"))?;
        let bounces = account.is_some_and(|it| it.ends_with("0010"));
        self.invoices.pay(name, part, bounces, time)
    }

    pub fn return_transfer(&mut self, name: &Name, time: &mut Timeline) -> Outcome {
        require_state(self.movement(name)?.status == "completed")?;
        let transfer = self.movements.get_mut(name).unwrap();
        transfer.status = "returned";
        time.emit(name, "updated");
        let code = if transfer.cents > 0 { "R10" } else { "R23" };
        Ok(Answer::new(
            200,
            json!({"id": name, "status": "completed", "returnCode": code}),
        ))
    }

    /// What each payable shows. What is paid is never stored: it follows from the payments.
    pub fn shown_payables(&self) -> impl Iterator<Item = (&Name, Value)> {
        self.payables.iter().map(|(name, it)| {
            let remaining = self.remaining(name);
            assert!(remaining >= 0, "{name} is paid past its total");
            let shown = json!({"status": it.status, "amountPaid": it.cents - remaining, "amountRemaining": remaining});
            (name, shown)
        })
    }

    fn remaining(&self, name: &Name) -> i64 {
        let payments = self
            .movements
            .values()
            .filter(|it| it.payable.as_ref() == Some(name));
        let sent: i64 = payments
            .filter(|it| it.status == "completed")
            .map(|it| -it.cents)
            .sum();
        let payable = &self.payables[name];
        payable.cents - payable.cents_paid_elsewhere - sent
    }

    fn mark_paid(&mut self, name: &Name, time: &mut Timeline) -> Outcome {
        require_state(!matches!(self.payable(name)?.status, "processing" | "paid"))?;
        let remaining = self.remaining(name);
        let payable = self.payables.get_mut(name).unwrap();
        payable.cents_paid_elsewhere += remaining;
        payable.cents_to_retry = 0;
        Ok(self.move_payable(name, "paid", time))
    }

    fn change_invoice(
        &mut self,
        name: &Name,
        status: &'static str,
        time: &mut Timeline,
    ) -> Outcome {
        self.invoices.get(name)?;
        self.require_feature(Some("invoices"))?;
        self.invoices.change(name, status, time)
    }

    pub fn decide(&mut self, payable: &Name, status: &'static str, time: &mut Timeline) -> Outcome {
        require_state(self.payable(payable)?.status == "pending_approval")?;
        Ok(self.move_payable(payable, status, time))
    }

    pub fn fail(&mut self, payment: &Name, time: &mut Timeline) -> Outcome {
        match self.movement(payment)?.status {
            "pending" => self.move_money(payment, "processing", time),
            status => require_state(status == "processing")?,
        }
        Ok(self.end_payment(payment, "failed", time))
    }

    /// Lets everything happen that is due by then, each at its own time.
    pub fn pass_time(&mut self, until: Timestamp, time: &mut Timeline) {
        let mut due = Vec::new();
        for (name, movement) in &mut self.movements {
            let changes = movement.future.extract_if(.., |(at, _)| *at <= until);
            due.extend(changes.map(|(at, status)| (at, name.clone(), status)));
        }
        // What was made first was scheduled first.
        due.sort_by_key(|(at, name, _)| (*at, time.names.iter().position(|it| it == name)));
        for (at, name, status) in due {
            time.now = at;
            self.move_money(&name, status, time);
        }
        self.invoices.pass_time(until, time);
    }

    fn set_archived(&mut self, name: &Name, is_archived: bool, time: &mut Timeline) -> Outcome {
        let contact = self.contact(name)?;
        require_state(contact.is_archived != is_archived)?;
        if !is_archived {
            self.require_unused(contact.email.as_ref())?;
        }
        self.contacts.get_mut(name).unwrap().is_archived = is_archived;
        let status = if is_archived { "archived" } else { "active" };
        time.emit(name, status);
        Ok(Answer::new(200, json!({"id": name, "status": status})))
    }

    fn pay_payable(
        &mut self,
        step: usize,
        name: &Name,
        part: Option<i64>,
        is_retry: bool,
        time: &mut Timeline,
    ) -> Outcome {
        let &Payable {
            ref contact,
            cents_to_retry,
            status,
            ..
        } = self.payable(name)?;
        self.require_standing(None)?;
        refuse_if(status == "processing", 422, "payment_in_progress")?;
        let is_unapproved = !is_retry && matches!(status, "draft" | "pending_approval");
        refuse_if(is_unapproved, 422, "approval_required")?;
        require_state(status == "payment_failed" || (status == "approved" && !is_retry))?;
        let remaining = self.remaining(name);
        let cents = part.unwrap_or(if is_retry { cents_to_retry } else { remaining });
        require_state(cents <= remaining)?;
        let answer = self.pay(step, &contact.clone(), cents, false, Some(name), time)?;
        self.payables.get_mut(name).unwrap().cents_to_retry = 0;
        self.move_payable(name, "processing", time);
        Ok(answer)
    }

    fn pay(
        &mut self,
        step: usize,
        contact: &Name,
        cents: i64,
        same_day: bool,
        payable: Option<&Name>,
        time: &mut Timeline,
    ) -> Outcome {
        let payee = self.contact(contact)?;
        let account = payee.account.filter(|_| !payee.is_archived);
        let account = account.ok_or_else(|| Answer::error(422, "contact_not_payable"))?;
        self.require_funds(cents)?;
        let journey = Journey::starting(time.now, same_day);
        let mut future = vec![(journey.leaves, "processing")];
        match &account[account.len() - 4..] {
            "0002" | "0003" | "0004" | "0016" => future.push((journey.arrives, "failed")),
            "0023" => future.extend([
                (journey.arrives, "completed"),
                (journey.returns(), "returned"),
            ]),
            _ => future.push((journey.arrives, "completed")),
        }
        let name = time.create("payment", step);
        let movement = Movement {
            cents: -cents,
            status: "pending",
            payable: payable.cloned(),
            future,
        };
        self.movements.insert(name.clone(), movement);
        Ok(Answer::new(
            201,
            json!({
                "id": name, "status": "pending", "amount": cents, "contactId": contact, "payableId": payable,
            }),
        ))
    }

    fn transfer(&mut self, step: usize, cents: i64, time: &mut Timeline) -> Outcome {
        self.require_standing(Some("balance"))?;
        if cents < 0 {
            self.require_funds(-cents)?;
        }
        let future = vec![(Journey::starting(time.now, false).arrives, "completed")];
        let name = time.create("balance_transaction", step);
        self.movements.insert(
            name.clone(),
            Movement {
                cents,
                status: "pending",
                payable: None,
                future,
            },
        );
        Ok(Answer::new(
            201,
            json!({"id": name, "status": "pending", "amount": cents}),
        ))
    }

    fn end_payment(&mut self, name: &Name, status: &'static str, time: &mut Timeline) -> Answer {
        self.movements.get_mut(name).unwrap().future.clear();
        self.move_money(name, status, time);
        Answer::new(200, json!({"id": name, "status": status}))
    }

    fn move_money(&mut self, name: &Name, status: &'static str, time: &mut Timeline) {
        let movement = self.movements.get_mut(name).unwrap();
        movement.status = status;
        time.emit(name, status);
        let (Some(name), cents) = (movement.payable.clone(), -movement.cents) else {
            return;
        };
        let remaining = self.remaining(&name);
        let payable = self.payables.get_mut(&name).unwrap();
        if let "failed" | "returned" = status {
            payable.cents_to_retry += cents;
        }
        let unpaid = if payable.cents_to_retry > 0 {
            "payment_failed"
        } else {
            "approved"
        };
        let (next, change) = match status {
            "completed" if remaining == 0 => ("paid", "paid"),
            "completed" => (unpaid, "partially_paid"),
            "returned" if payable.status == "processing" => ("processing", "updated"),
            "failed" | "returned" | "cancelled" => (unpaid, unpaid),
            _ => return,
        };
        payable.status = next;
        time.emit(&name, change);
    }

    fn move_payable(&mut self, name: &Name, status: &'static str, time: &mut Timeline) -> Answer {
        self.payables.get_mut(name).unwrap().status = status;
        time.emit(name, status);
        Answer::new(200, json!({"id": name, "status": status}))
    }

    fn needs_approval(&self, cents: i64) -> bool {
        self.settings
            .approval_threshold
            .is_some_and(|threshold| cents > threshold)
    }

    fn require_standing(&self, feature: Option<&str>) -> Result<(), Answer> {
        refuse_if(self.settings.is_unverified, 403, "setup_incomplete")?;
        refuse_if(self.settings.is_locked, 403, "payments_locked")?;
        self.require_feature(feature)
    }

    fn require_feature(&self, feature: Option<&str>) -> Result<(), Answer> {
        let is_disabled = feature.is_some() && feature == self.settings.disabled_feature;
        refuse_if(is_disabled, 403, "feature_unavailable")
    }

    fn require_funds(&self, cents: i64) -> Result<(), Answer> {
        let available = self.balance()["available"].as_i64().unwrap();
        refuse_if(cents > available, 422, "insufficient_balance")
    }

    fn require_unused(&self, email: Option<&String>) -> Result<(), Answer> {
        let active = self.contacts.values().filter(|it| !it.is_archived);
        let is_taken = active
            .filter_map(|it| it.email.as_ref().zip(email))
            .any(|(theirs, ours)| theirs.eq_ignore_ascii_case(ours));
        refuse_if(is_taken, 409, "duplicate_contact")
    }

    fn contact(&self, name: &Name) -> Result<&Contact, Answer> {
        self.contacts.get(name).ok_or_else(Answer::not_found)
    }

    fn payable(&self, name: &Name) -> Result<&Payable, Answer> {
        self.payables.get(name).ok_or_else(Answer::not_found)
    }

    fn movement(&self, name: &Name) -> Result<&Movement, Answer> {
        self.movements.get(name).ok_or_else(Answer::not_found)
    }
}
