//! Two accounts, their cards and their transactions.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::answer::{Answer, Outcome, refuse_if, require_state, validate};
use super::timeline::Timeline;
use crate::proof::simulation::step::{Name, PennyWrite};

const OPENING_CENTS: [i64; 2] = [1_000_000, 0];
const CARD_HOLD: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Default)]
pub struct Penny {
    /// With the account of each.
    cards: BTreeMap<Name, usize>,
    transactions: BTreeMap<Name, Transaction>,
}

#[derive(Clone, Copy)]
struct Transaction {
    kind: &'static str,
    account: usize,
    /// Negative for a debit.
    cents: i64,
    status: &'static str,
    created: Timestamp,
}

pub fn decimal(cents: i64) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}

impl Penny {
    pub fn balances(&self, account: usize) -> Value {
        json!({
            "balance": decimal(self.total(account, |it| it.status == "settled")),
            "available_balance": decimal(self.available(account)),
        })
    }

    pub fn run(&mut self, step: usize, write: &PennyWrite, time: &mut Timeline) -> Outcome {
        let created = time.now;
        let new = |kind, account, cents, status| Transaction {
            kind,
            account,
            cents,
            status,
            created,
        };
        let body = match *write {
            PennyWrite::Transfer { from, cents } => {
                validate(cents)?;
                self.require_funds(from, cents)?;
                json!({
                    "source_transaction": self.add(format!("{step}a"), new("transfer", from, -cents, "settled"), time),
                    "destination_transaction": self.add(format!("{step}b"), new("transfer", 1 - from, cents, "settled"), time),
                })
            }
            PennyWrite::Payment {
                account,
                cents,
                is_debit,
            } => {
                validate(cents)?;
                let cents = if is_debit { -cents } else { cents };
                self.require_funds(account, -cents)?;
                self.add(step, new("payment", account, cents, "pending"), time)
            }
            PennyWrite::CreateCard { account } => {
                let name = time.create("card", step);
                self.cards.insert(name.clone(), account);
                json!({"card_id": name, "status": "active"})
            }
            PennyWrite::Purchase { ref card, cents } => {
                // An amount is read in the currency of the card, so the card comes first.
                let account = *self.cards.get(card).ok_or_else(Answer::not_found)?;
                validate(cents)?;
                let status = if cents > self.available(account) {
                    "declined"
                } else {
                    "pending"
                };
                self.add(step, new("card", account, -cents, status), time)
            }
            PennyWrite::Update {
                ref transaction,
                status,
            } => return self.update(transaction, status, time),
        };
        Ok(Answer::new(201, body))
    }

    pub fn pass_time(&mut self, until: Timestamp, time: &mut Timeline) {
        for (name, it) in &mut self.transactions {
            if (it.kind, it.status) == ("card", "pending") && it.created + CARD_HOLD <= until {
                it.status = "expired";
                time.now = it.created + CARD_HOLD;
                time.emit(name, "expired");
            }
        }
    }

    fn update(&mut self, name: &Name, status: &'static str, time: &mut Timeline) -> Outcome {
        let before = *self.transactions.get(name).ok_or_else(Answer::not_found)?;
        let from = if status == "refunded" {
            "settled"
        } else {
            "pending"
        };
        require_state(before.kind != "transfer" && before.status == from)?;
        if status == "refunded" {
            self.require_funds(before.account, before.cents)?;
        }
        let after = Transaction { status, ..before };
        self.transactions.insert(name.clone(), after);
        time.emit(name, status);
        Ok(Answer::new(200, after.view(name)))
    }

    fn add(
        &mut self,
        label: impl std::fmt::Display,
        transaction: Transaction,
        time: &mut Timeline,
    ) -> Value {
        let name = time.create("transaction", label);
        self.transactions.insert(name.clone(), transaction);
        transaction.view(&name)
    }

    fn require_funds(&self, account: usize, cents: i64) -> Result<(), Answer> {
        refuse_if(cents > self.available(account), 422, "insufficient_funds")
    }

    fn available(&self, account: usize) -> i64 {
        self.total(account, |it| {
            it.status == "settled" || (it.status == "pending" && it.cents < 0)
        })
    }

    fn total(&self, account: usize, counts: fn(&Transaction) -> bool) -> i64 {
        let counted = self
            .transactions
            .values()
            .filter(|it| it.account == account && counts(it));
        OPENING_CENTS[account] + counted.map(|it| it.cents).sum::<i64>()
    }
}

impl Transaction {
    fn view(self, name: &Name) -> Value {
        json!({
            "transaction_id": name, "type": self.kind, "status": self.status,
            "direction": if self.cents < 0 { "debit" } else { "credit" },
            "amount": decimal(self.cents.abs()),
        })
    }
}
