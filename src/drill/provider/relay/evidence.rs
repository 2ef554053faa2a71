//! What a 2xx answer on a money route proves. It never guesses: without proof it says why.

use std::collections::HashMap;

use actix_web::web::Bytes;
use http::header::LOCATION;

use super::apis::{Api, Effect, Object};
use super::body::{Body, named_words};
use super::request::{Asked, amount};
use crate::drill::options::Condition;
use crate::history::{Route, digest};

/// A shorter number is too common to be taken for an id, unless it is named as one.
pub const SHORTEST_SURE_ID: usize = 8;

pub enum Evidence {
    /// Money moved under this id, now or before.
    Moved(Found),
    /// A later call may move it, or if it `waits` a buyer may.
    Prepared {
        found: Found,
        waits: bool,
    },
    Refused,
    /// This continues "the upstream's answer…".
    Unproved(String),
}

#[derive(Default)]
pub struct Found {
    pub id: String,
    /// Tells apart two movements under that id.
    pub version: Option<String>,
    /// The digest of the whole answer, unless a table or `--id-at` vouches for the id.
    pub answer: Option<u64>,
    pub was_in_request: bool,
    pub amount: Option<(String, Option<String>)>,
    /// The names by which it may refer to an earlier movement.
    pub originals: Vec<String>,
}

/// Whether its table has this route, and can read this answer.
pub fn is_from(api: &Api, asked: &Asked<'_>, answer: &Body<'_>) -> bool {
    let has_mark =
        |&(place, start): &(&str, &str)| answer.at(place).is_some_and(|it| it.starts_with(start));
    asked.known.is_some_and(|it| it.effect != Effect::Cancels)
        && api.marks.iter().any(has_mark)
        && !matches!(by_table(asked, answer), Evidence::Unproved(_))
}

pub fn by_table(asked: &Asked<'_>, answer: &Body<'_>) -> Evidence {
    let originals = asked.originals(answer);
    let objects = asked.known.map_or(&[][..], |it| it.answers);
    if objects.is_empty() {
        return Evidence::Moved(Found {
            originals,
            ..Found::default()
        });
    }
    let is_there = |object: &'static Object| {
        Some((
            object,
            answer.at(&[object.at, object.status.unwrap_or(object.id)].concat())?,
        ))
    };
    let Some((object, status)) = objects.iter().find_map(is_there) else {
        return Evidence::Unproved(format!("is not shaped like {}'s", asked.api.name));
    };
    let field = |pointer: &str| answer.at(&[object.at, pointer].concat());
    let id = field(object.id).unwrap_or_default();
    let found = Found {
        id,
        version: object.version.and_then(field),
        amount: amount(asked.api, field),
        originals,
        ..Found::default()
    };
    let is_among = |words: &str| words.split_whitespace().any(|it| it == status);
    match () {
        () if is_among(object.refused) => Evidence::Refused,
        () if is_among(object.prepared) || is_among(object.waiting) => Evidence::Prepared {
            found,
            waits: is_among(object.waiting),
        },
        () if !found.id.is_empty() && (object.status.is_none() || is_among(object.moved)) => {
            Evidence::Moved(found)
        }
        () => Evidence::Unproved(format!(
            "has no id, or a status that our table for {} lacks",
            asked.api.name
        )),
    }
}

/// For a route that only `--money` names. `pointers` are the values of `--id-at`.
pub fn by_id(
    asked: &Asked<'_>,
    answer: &http::Response<Bytes>,
    body: &Body<'_>,
    pointers: &[String],
    moved_if: &[Condition],
) -> Evidence {
    let located = || {
        let url = answer
            .headers()
            .get(LOCATION)?
            .to_str()
            .ok()?
            .split(['?', '#'])
            .next()?;
        url.rsplit('/').find(|it| !it.is_empty()).map(str::to_owned)
    };
    let id = match pointers {
        [] => body
            .at("/id")
            .or_else(located)
            .or_else(|| body.only_object()?.at("/id")),
        _ => pointers.iter().find_map(|it| body.at(it)),
    };
    let values: Vec<_> = moved_if
        .iter()
        .filter_map(|it| Some(body.at(&it.pointer)? == it.value))
        .collect();
    if !moved_if.is_empty() && !values.contains(&true) {
        // JSON with neither is about something else, as a query's answer is.
        if !values.is_empty() || (id.is_none() && body.json().is_some()) {
            return Evidence::Refused;
        }
        return Evidence::Unproved("lacks the field of --moved-if".to_owned());
    }
    let Some(id) = id else {
        return Evidence::Unproved("has no id that we can read".to_owned());
    };
    let texts = [&*asked.body.0, asked.request.uri().query().unwrap_or("")];
    let is_in = |text: &&str| {
        ids_in(text).any(|it| it == id) || (id.len() >= SHORTEST_SURE_ID && text.contains(&id))
    };
    let mut headers = asked
        .request
        .headers()
        .iter()
        .filter(|(name, _)| name.as_str().contains("id"));
    Evidence::Moved(Found {
        was_in_request: asked.segments().any(|it| it == id)
            || texts.iter().any(is_in)
            || headers.any(|(_, it)| *it == id),
        answer: pointers.is_empty().then(|| digest(&body.0)),
        id,
        ..Found::default()
    })
}

fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    let may_be_an_id = |(name, word): &(&str, &str)| {
        let is_named_so = ["id", "Id", "ID"].iter().any(|it| name.ends_with(it));
        is_named_so || word.len() >= SHORTEST_SURE_ID || !word.bytes().all(|it| it.is_ascii_digit())
    };
    named_words(text).filter(may_be_an_id).map(|it| it.1)
}

/// For the digest of each word in a run's answers, that of the first route that showed it.
#[derive(Default)]
pub struct Shown(HashMap<u64, u64>);

impl Shown {
    pub fn add(&mut self, route: &Route, answer: &http::Response<Bytes>, body: &Body<'_>) {
        let location = answer
            .headers()
            .get(LOCATION)
            .and_then(|it| it.to_str().ok()?.rsplit('/').next());
        let route = digest(route);
        for id in ids_in(&body.0).chain(location) {
            self.0.entry(digest(id)).or_insert(route);
        }
    }

    pub fn by_another_than(&self, route: &Route, id: &str) -> bool {
        let word = named_words(id).last().map_or(id, |it| it.1);
        self.0
            .get(&digest(word))
            .is_some_and(|&it| it != digest(route))
    }
}
