//! Lists: newest first, with an object's id as the cursor.

use super::params::entries;
use crate::engine::records::filters::Times;
use crate::engine::records::order::Order;
use crate::engine::records::walk::Walk;
use crate::engine::records::{Filters, Record};
use crate::stripe::prelude::*;

pub const PAGING: Params = &[("limit", Int(1)), ("starting_after ending_before", Text)];

/// How many rows are read at once after the first read has not filled a page.
const SCANNED_AT_ONCE: i64 = 200;

pub struct Page {
    pub data: Vec<Value>,
    pub has_more: bool,
}

impl Page {
    /// The stored records that `pick` shows, by the paging and the `created` in `input`.
    pub async fn read<T: Record>(
        books: &mut Books,
        filters: Filters,
        input: &Value,
        pick: &dyn Fn(&str) -> Result<Option<Value>>,
    ) -> Result<Self> {
        let mut times = Times::default();
        let time = |seconds: i64| Timestamp::from_millis(seconds.saturating_mul(1000));
        let (since, before) = bounds(input.at("created"));
        (times.created_since, times.created_before) = (since.map(time), before.map(time));
        let mut sequences = books.listed_sequences::<T>(times, i64::MAX).await?;
        if let Some((param, id)) = cursor(input)? {
            let place = books.sequence_of::<T>(id).await?;
            match (
                place.ok_or_else(|| errors::no_such("object", param, id))?,
                param,
            ) {
                (place, "ending_before") => sequences.start = sequences.start.max(place + 1),
                (place, _) => sequences.end = sequences.end.min(place),
            }
        }
        let mut walk = Walk {
            filters,
            sequences,
            order: if input.has("ending_before") {
                Order::OldestFirst
            } else {
                Order::NewestFirst
            },
        };
        let (limit, mut data) = (limit(input), Vec::new());
        let mut at_once = i64::try_from(limit + 1).unwrap_or(SCANNED_AT_ONCE);
        while data.len() <= limit && !walk.sequences.is_empty() {
            for document in walk.next::<T>(books, at_once).await? {
                data.extend(pick(&document)?);
            }
            at_once = SCANNED_AT_ONCE;
        }
        Ok(Self::cut(data, input))
    }

    /// A page of a short list that is at hand.
    pub fn of(mut items: Vec<Value>, input: &Value) -> Result<Self> {
        if input.has("ending_before") {
            items.reverse();
        }
        if let Some((param, id)) = cursor(input)? {
            let place = items.iter().position(|it| it.at("id") == id);
            items.drain(..=place.ok_or_else(|| errors::no_such("object", param, id))?);
        }
        Ok(Self::cut(items, input))
    }

    /// `data` starts at the cursor.
    fn cut(mut data: Vec<Value>, input: &Value) -> Self {
        let has_more = data.len() > limit(input);
        data.truncate(limit(input));
        if input.has("ending_before") {
            data.reverse();
        }
        Self { data, has_more }
    }

    pub fn at(self, url: &str) -> Value {
        json!({"object": "list", "data": self.data, "has_more": self.has_more, "url": url})
    }
}

/// Stripe takes a limit above 100 for 100.
fn limit(input: &Value) -> usize {
    usize::try_from(input.int("limit").unwrap_or(10).min(100)).unwrap_or(1)
}

fn cursor(input: &Value) -> Result<Option<(&'static str, &str)>> {
    errors::not_both(input, "starting_after", "ending_before")?;
    let given = |param| Some((param, input.text(param)?));
    Ok(given("starting_after").or(given("ending_before")))
}

/// The first second that a range has, and the first after it.
fn bounds(range: &Value) -> (Option<i64>, Option<i64>) {
    let next = |name| range.int(name).map(|it| it.saturating_add(1));
    let ends = [range.int("lt"), next("lte")].into_iter().flatten();
    (range.int("gte").max(next("gt")), ends.min())
}

type Show = fn(&Object) -> Option<Value>;

/// The first filter that has a look-up chooses the rows, and the others are tried on each.
pub async fn objects(books: &mut Books, kind: &Kind, input: &Value, show: Show) -> Result<Page> {
    let pick = |document: &str| {
        let object: Object = serde_json::from_str(document)?;
        let fits = entries(input).all(|(name, wanted)| fits(&object, name, wanted));
        Ok(Some(&object).filter(|_| fits).and_then(show))
    };
    Page::read::<Object>(books, kind.filter(input), input, &pick).await
}

fn fits(object: &Object, name: &str, wanted: &Value) -> bool {
    match (wanted, object.at(name), bounds(wanted)) {
        _ if is_among("limit starting_after ending_before expand", name) => true,
        (Value::Null, ..) => true,
        // Such as `ids`, for any of several.
        (Value::Array(choices), ..) => choices.contains(object.at(name.trim_end_matches('s'))),
        (Value::Object(_), Value::Number(time), (since, before)) => {
            since <= time.as_i64() && (before.is_none() || time.as_i64() < before)
        }
        (Value::Object(members), found, _) => members.iter().all(|it| found.at(it.0) == it.1),
        (wanted, found, _) => found == wanted,
    }
}
