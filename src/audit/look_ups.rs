//! The reads by which a client can learn what became of a write.

use std::collections::HashMap;

use rust_decimal::Decimal;
use serde_json::Value;

use super::intent::Intent;
use crate::history::{Call, History};
use crate::operation::dialect::OtherSide;
use crate::primitives::money::decimal_of;
use crate::primitives::path;
use crate::primitives::time::Timestamp;

/// The reads that were answered, oldest first, indexed so that a long journal stays quick.
pub struct LookUps<'a> {
    by_collection: HashMap<&'a str, Vec<&'a Call>>,
    /// For each resource that the client was unsure of, the reads that showed its id.
    by_id: HashMap<String, Vec<&'a Call>>,
    /// The credits of transfers that reads showed, by account and amount.
    credits: HashMap<(String, Decimal), Vec<(Timestamp, &'a Call)>>,
}

impl<'a> LookUps<'a> {
    pub fn new(history: &'a History, intents: &[Intent<'_>]) -> Self {
        let doubtful = intents.iter().filter(|intent| intent.doubt().is_some());
        let ids = doubtful.filter_map(|intent| resource_id(intent.execution()?));
        let mut look_ups = Self {
            by_collection: HashMap::new(),
            by_id: ids.map(|id| (id, Vec::new())).collect(),
            credits: HashMap::new(),
        };
        let is_look_up = |call: &&Call| call.is_read() && call.told_of_success();
        for read in history.calls().filter(is_look_up) {
            look_ups.add(read);
        }
        look_ups
    }

    fn add(&mut self, read: &'a Call) {
        let reads = self.by_collection.entry(collection(read));
        reads.or_default().push(read);
        if self.by_id.is_empty() {
            return;
        }
        let body = read.response_body.as_deref().map_or("", |body| body.get());
        for text in body.split('"') {
            if let Some(reads) = self.by_id.get_mut(text) {
                reads.push(read);
            }
        }
        if let Some(movements) = read.movements()
            && let Some(side) = &movements.other_side
            && movements.shown_in.contains(&collection(read))
        {
            let body = read.response();
            let items = body.get("data").and_then(Value::as_array);
            for (credit, made_at) in items
                .into_iter()
                .flatten()
                .filter_map(|it| transfer_credit(it, side))
            {
                self.credits
                    .entry(credit)
                    .or_default()
                    .push((made_at, read));
            }
        }
    }

    /// The first read after `write` of a place where it would show.
    pub fn first_after(&self, write: &Call) -> Option<&'a Call> {
        self.first_where(write, |_| true)
    }

    /// The first read that would have shown `write`, had it happened.
    pub fn first_proof_of_absence(&self, write: &Call) -> Option<&'a Call> {
        let (body, guarded) = (write.request(), write.once_for());
        self.first_where(write, |read| {
            if read.route.template.contains('{') {
                let is_its_own = guarded
                    .as_ref()
                    .is_some_and(|(_, id)| read.path.contains(id));
                return is_its_own || write.money.is_none();
            }
            let mut filters =
                form_urlencoded::parse(read.query.as_deref().unwrap_or("").as_bytes());
            let asked = |name: &str| body.get(name).and_then(Value::as_str);
            read.listed_until
                .is_none_or(|until| until >= write.received_at)
                && filters.all(|(name, value)| asked(&name).is_none_or(|it| it == value))
        })
    }

    fn first_where(&self, write: &Call, wanted: impl Fn(&Call) -> bool) -> Option<&'a Call> {
        let own = [collection(write)];
        let places: &[&str] = match write.movements() {
            Some(movements) if write.money.is_some() => movements.shown_in,
            _ => &own,
        };
        let first_in =
            |place: &&str| after(self.by_collection.get(*place)?, write).find(|it| wanted(it));
        let firsts = places.iter().filter_map(first_in);
        firsts.min_by_key(|read| read.sequence)
    }

    /// The first read that showed what this `execution` did.
    pub fn first_showing(&self, execution: &Call) -> Option<&'a Call> {
        let by_id = || after(self.by_id.get(&resource_id(execution)?)?, execution).next();
        let showings = [by_id(), self.first_showing_credit(execution)];
        showings.into_iter().flatten().min_by_key(|it| it.sequence)
    }

    /// The journal has only the id of a transfer's debit, and a client may look at the other side.
    fn first_showing_credit(&self, transfer: &Call) -> Option<&'a Call> {
        let side = transfer.movements()?.other_side.as_ref()?;
        let shown = self
            .credits
            .get(&credit(&transfer.request(), side.requested_party, side)?)?;
        let is_it = |(made_at, read): &&(Timestamp, &Call)| {
            *made_at >= transfer.received_at && read.sequence > transfer.sequence
        };
        shown.iter().find(is_it).map(|&(_, read)| read)
    }
}

fn after<'a>(reads: &[&'a Call], write: &Call) -> impl Iterator<Item = &'a Call> {
    let earlier = reads.partition_point(|read| read.sequence < write.sequence);
    reads.iter().skip(earlier).copied()
}

/// Behind a relay all are in one, so that any read may show any write.
fn collection(call: &Call) -> &'static str {
    call.operation.as_ref().map_or("", |it| it.collection())
}

/// The resource that a write made, or else the one that it changed.
fn resource_id(execution: &Call) -> Option<String> {
    let in_path = || {
        path::captures(&execution.route.template, &execution.path)
            .next()
            .map(|(_, id)| id.to_owned())
    };
    let changed = || execution.once_for().map(|(_, id)| id).or_else(in_path);
    execution.created_id().map(str::to_owned).or_else(changed)
}

fn transfer_credit(item: &Value, side: &OtherSide) -> Option<((String, Decimal), Timestamp)> {
    let is_credit = side
        .marks
        .iter()
        .all(|(field, mark)| item.get(field).is_some_and(|it| it == mark));
    let made_at = item.get(side.created_at)?.as_str()?.parse().ok()?;
    is_credit.then_some((credit(item, side.party, side)?, made_at))
}

fn credit(body: &Value, account_field: &str, side: &OtherSide) -> Option<(String, Decimal)> {
    let account = body.get(account_field)?.as_str()?.to_owned();
    Some((account, decimal_of(body.get(side.amount)?)?))
}
