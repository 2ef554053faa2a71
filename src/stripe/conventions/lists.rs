//! Lists: newest first, with an object's id as the cursor.

use serde_json::{Value, json};

use super::errors;
use super::params::{Params, Shape, is_among};
use crate::engine::books::Books;
use crate::engine::records::filters::Times;
use crate::engine::records::walk::Walk;
use crate::engine::records::{Filters, Record};
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;
use crate::stripe::objects::kinds::{CUSTOMER, Kind};
use crate::stripe::objects::{Members, Object};

pub const PAGING: Params = &[
    ("limit", Shape::Int(1)),
    ("starting_after ending_before", Shape::Text),
];
pub const CREATED: Params = &[("created", Shape::Range)];

/// How many rows are read at once after the first read has not filled a page.
const SCANNED_AT_ONCE: i64 = 200;

pub struct Page {
    pub data: Vec<Value>,
    pub has_more: bool,
}

impl Page {
    /// Up to `limit` of the stored records that `pick` shows, by the paging and `created` in `input`.
    pub async fn read<T: Record>(
        books: &mut Books,
        filters: Filters,
        input: &Value,
        pick: &dyn Fn(&str) -> Result<Option<Value>>,
    ) -> Result<Self> {
        let cursor = cursor(input)?;
        let mut walk = Walk {
            filters,
            sequences: books.listed_sequences::<T>(times(input), i64::MAX).await?,
            is_oldest_first: input.text("ending_before").is_some(),
        };
        if let Some((param, id)) = cursor {
            let place = books.sequence_of::<T>(id).await?;
            let place = place.ok_or_else(|| errors::no_such("object", param, id))?;
            if walk.is_oldest_first {
                walk.sequences.start = walk.sequences.start.max(place + 1);
            } else {
                walk.sequences.end = walk.sequences.end.min(place);
            }
        }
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
        if input.text("ending_before").is_some() {
            items.reverse();
        }
        if let Some((param, id)) = cursor(input)? {
            let place = items.iter().position(|it| it.text("id") == Some(id));
            items.drain(..=place.ok_or_else(|| errors::no_such("object", param, id))?);
        }
        Ok(Self::cut(items, input))
    }

    /// `data` starts at the cursor.
    fn cut(mut data: Vec<Value>, input: &Value) -> Self {
        let has_more = data.len() > limit(input);
        data.truncate(limit(input));
        if input.text("ending_before").is_some() {
            data.reverse();
        }
        Self { data, has_more }
    }

    pub fn at(self, url: &str) -> Value {
        let mut list =
            json!({"object": "list", "data": null, "has_more": self.has_more, "url": url});
        list.get_mut("data")
            .map(|data| std::mem::replace(data, self.data.into()));
        list
    }
}

/// Stripe takes a limit above 100 for 100.
fn limit(input: &Value) -> usize {
    input
        .int("limit")
        .unwrap_or(10)
        .min(100)
        .try_into()
        .unwrap_or(1)
}

fn cursor(input: &Value) -> Result<Option<(&'static str, &str)>> {
    match ["starting_after", "ending_before"].map(|param| Some((param, input.text(param)?))) {
        [Some(_), Some(_)] => {
            let message =
                "You may only specify one of these parameters: ending_before, starting_after.";
            Err(errors::invalid("ending_before", message))
        }
        [after, before] => Ok(after.or(before)),
    }
}

/// The first second that a range has, and the first after it.
fn bounds(range: &Value) -> (Option<i64>, Option<i64>) {
    let next = |name| range.int(name).map(|it| it.saturating_add(1));
    let ends = [range.int("lt"), next("lte")].into_iter().flatten();
    (range.int("gte").max(next("gt")), ends.min())
}

fn times(input: &Value) -> Times {
    let (since, before) = bounds(input.at("created"));
    let time = |seconds: i64| Timestamp::from_millis(seconds.saturating_mul(1000));
    Times {
        created_since: since.map(time),
        created_before: before.map(time),
        updated_since: None,
    }
}

/// The first filter that has a look-up chooses the rows, and the others are tried on each.
pub async fn objects(
    books: &mut Books,
    kind: &'static Kind,
    input: &Value,
    show: fn(&Object) -> Option<Value>,
) -> Result<Page> {
    let is_filter = |(name, value): &(&String, &Value)| {
        !value.is_null() && !is_among("limit starting_after ending_before created expand", name)
    };
    let wanted: Vec<_> = input
        .as_object()
        .into_iter()
        .flatten()
        .filter(is_filter)
        .collect();
    let look_up = kind
        .look_ups
        .iter()
        .find_map(|&field| Some((field, input.text(field)?)));
    let pick = |document: &str| {
        let object: Object = serde_json::from_str(document)?;
        let fits = wanted
            .iter()
            .all(|(name, value)| fits(&object, name, value));
        Ok(Some(&object).filter(|_| fits).and_then(show))
    };
    Page::read::<Object>(books, kind.filter(look_up), input, &pick).await
}

pub async fn of_objects(
    books: &mut Books,
    kind: &'static Kind,
    input: &Value,
    url: &str,
) -> Result<Value> {
    Object::given(books, &CUSTOMER, input, "customer").await?;
    Ok(objects(books, kind, input, |it| Some(it.show()))
        .await?
        .at(url))
}

fn fits(object: &Object, name: &str, wanted: &Value) -> bool {
    match wanted {
        // Such as `ids`, for any of several.
        Value::Array(choices) => choices.contains(object.at(name.trim_end_matches('s'))),
        Value::Object(members) => match object.int(name) {
            Some(time) => {
                let (since, before) = bounds(wanted);
                since <= Some(time) && before.is_none_or(|it| time < it)
            }
            None => members
                .iter()
                .all(|(inner, it)| object.at(name).at(inner) == it),
        },
        _ => object.at(name) == wanted,
    }
}
