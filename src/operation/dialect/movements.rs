//! How to read a dialect's movements of money. What differs by route is in `MoneyFields`.

use futures_util::future::LocalBoxFuture;
use serde_json::{Map, Value};

use crate::engine::books::Books;
use crate::operation::MoneyFields;
use crate::primitives::error::Result;
use crate::primitives::money::Currency;

#[derive(Clone, Copy)]
pub struct Movements {
    /// The collections in which one shows. A balance alone proves nothing about one of them.
    pub shown_in: &'static [&'static str],
    /// The minor units and the currency of an amount, given the body that holds it.
    pub read_amount: fn(amount: &Value, body: &Value) -> Option<(i64, Currency)>,
    /// The fields in which a client describes one, the best first.
    pub memo_fields: &'static [&'static str],
    /// The field in which a client names the bill that one is for.
    pub reference_field: &'static str,
    /// The fields that hold the name of a party's resource, the best first.
    pub name_fields: &'static [&'static str],
    /// The statuses of one whose call succeeded, and that moved nothing.
    pub declined: &'static [&'static str],
    /// The statuses of one that the client has taken back.
    pub undone: &'static [&'static str],
    /// The statuses that a client may give one without taking it back.
    pub completed: &'static [&'static str],
    /// The id of the party that a request means when it names none.
    pub default_party: for<'b> fn(&'b mut Books) -> LocalBoxFuture<'b, Result<Option<String>>>,
    /// Set if one can show as a second record, whose id its answer does not give.
    pub other_side: Option<OtherSide>,
    /// Set if it is a buyer who pays the business, and who may do so on a page of the provider's.
    pub buyers: Option<Buyers>,
    /// How one that was accepted can still go wrong.
    pub mishaps: &'static [Mishap],
    /// What makes `count` others like the one that has this route and these fields.
    pub crowd: fn(route: &'static str, fields: &Map<String, Value>, count: usize) -> Crowd,
}

pub struct Mishap {
    /// Whether the money arrives first, and is then taken back.
    pub is_return: bool,
    /// Such as `fails later`.
    pub meaning: &'static str,
    /// How the ids start of the movements to which it can happen.
    pub id_prefixes: &'static [&'static str],
    /// The control that arranges it when it is sent `{"later": true}`. It has an `{id}`.
    pub control: &'static str,
    /// The last event before it that can still be delayed, and those that tell of it.
    pub earlier_event: Option<&'static str>,
    pub events: &'static [&'static str],
}

/// A *checkout* is a resource that moves no money until its buyer pays on its page.
#[derive(Clone, Copy)]
pub struct Buyers {
    /// The route that makes one.
    pub checkouts: &'static str,
    /// How it describes the money that it asks for.
    pub money: MoneyFields,
    /// Its field that names the payment, once its buyer has tried a card.
    pub payment_field: &'static str,
    /// Where it will send its buyer, once it is paid.
    pub return_address: fn(checkout: &Value) -> Option<String>,
    /// The events on which a shop may fulfil its order.
    pub paid_events: &'static [&'static str],
    /// The control that does what its buyer would, if a checkout or a payment waits for one.
    pub control: fn(resource: &Value) -> Option<String>,
}

/// How a client that does not know its id can find the receiving side of a movement in a list.
#[derive(Clone, Copy)]
pub struct OtherSide {
    /// The fields and values that mark such an item.
    pub marks: &'static [(&'static str, &'static str)],
    /// The request's field that names the receiver.
    pub requested_party: &'static str,
    /// The item's field that does.
    pub party: &'static str,
    /// In the request and in the item.
    pub amount: &'static str,
    pub created_at: &'static str,
}

impl OtherSide {
    pub fn reads(&self, field: &str) -> bool {
        [self.party, self.amount, self.created_at].contains(&field)
            || self.marks.iter().any(|&(mark, _)| mark == field)
    }
}

/// Other people's movements, which no filter on the parties leaves out, and which take none of the
/// client's money.
pub struct Crowd {
    pub funding: Option<Funding>,
    /// The path and the body of each `POST`, to be sent `count` times.
    pub writes: Vec<(&'static str, Value)>,
}

/// A `POST` that brings in the money that a crowd spends.
pub struct Funding {
    pub path: &'static str,
    pub body: Value,
    /// The control that makes it arrive at once. `{id}` stands for the `id` in its answer.
    pub settle: &'static str,
}
