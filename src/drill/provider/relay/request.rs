//! What a relayed request asks for: its route, its key and its money.

use actix_web::web::Bytes;

use super::apis::{self, Api, Effect, MoneyRoute, Unit};
use super::body::Body;
use super::safety::masked;
use crate::history::{Money, Route, route};
use crate::primitives::money::{Currency, DecimalAmount};
use crate::primitives::path;

pub struct Asked<'a> {
    pub request: &'a http::Request<Bytes>,
    pub body: Body<'a>,
    /// The provider that has this route in its table, or else the usual names.
    pub api: &'static Api,
    pub known: Option<&'static MoneyRoute>,
}

impl Api {
    /// `path` is whole, as the upstream sees it. What comes before a table's part of it is free.
    pub fn route(&self, method: &str, path: &str) -> Option<&'static MoneyRoute> {
        let fits = |it: &&MoneyRoute| {
            let mut segments = path.rsplit('/').filter(|it| !it.is_empty());
            let mut wanted = it.path.rsplit('/').filter(|it| !it.is_empty());
            wanted.all(|it| segments.next().is_some_and(|found| path::fits(it, found)))
        };
        self.routes.iter().find(fits).filter(|_| method == "POST")
    }
}

impl<'a> Asked<'a> {
    pub fn new(request: &'a http::Request<Bytes>, base_path: &str, api: &'static Api) -> Self {
        let known = api.route(
            request.method().as_str(),
            &[base_path, request.uri().path()].concat(),
        );
        let api = if known.is_some() { api } else { &apis::UNKNOWN };
        Self {
            request,
            body: Body::new(request.headers(), request.body()),
            api,
            known,
        }
    }

    pub fn segments(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.request
            .uri()
            .path()
            .split('/')
            .filter(|it| !it.is_empty())
    }

    pub fn id_in_path(&self) -> Option<&str> {
        self.segments()
            .rev()
            .nth(self.known?.path.rsplit('/').position(|it| it == "{id}")?)
    }

    /// The names by which it, or its answer, may refer to an earlier movement.
    pub fn originals(&self, answer: &Body<'_>) -> Vec<String> {
        let named = self
            .api
            .originals
            .iter()
            .flat_map(|it| [self.field(it), answer.at(it)])
            .flatten();
        let acts_on_another = self.known.is_some_and(|it| it.effect != Effect::Moves);
        self.id_in_path()
            .map(str::to_owned)
            .into_iter()
            .chain(named.filter(|_| acts_on_another))
            .collect()
    }

    pub fn route(&self) -> Route {
        let is_id = |it: &str| Some(it) == self.id_in_path() || masked(it) != it;
        let segments: Vec<_> = self
            .segments()
            .map(|it| if is_id(it) { "{id}" } else { it })
            .collect();
        Route {
            method: self.request.method().to_string(),
            template: route::guess_template(&segments.join("/")),
        }
    }

    /// `place` is the value of `--key-in`.
    pub fn key(&self, place: Option<&str>) -> Option<String> {
        let query = Body(self.request.uri().query().unwrap_or("").into());
        let at = |place: &str| match self.request.headers().get(place) {
            Some(value) => Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
                .filter(|it| !it.is_empty()),
            None if place.starts_with('/') => self.body.at(place),
            None => [&self.body, &query]
                .iter()
                .find_map(|it| it.at(&format!("/{place}"))),
        };
        let headers = self.request.headers().keys().map(http::HeaderName::as_str);
        let usual = headers.filter(|it| self.known.is_none() && it.contains("idempoten"));
        place.map_or_else(
            || usual.chain(self.api.keys.iter().copied()).find_map(at),
            at,
        )
    }

    pub fn is_for_money(&self, route: &MoneyRoute) -> bool {
        route.only_if.is_none_or(|it| {
            self.body
                .any_at(it)
                .is_some_and(|it| !it.eq_ignore_ascii_case("false"))
        })
    }

    /// A field of the request, which may be wrapped as its answer is.
    pub fn field(&self, pointer: &str) -> Option<String> {
        let wrapper = self.known.and_then(|it| it.answers.first()).map(|it| it.at);
        let inside = || {
            self.body
                .at(&[wrapper.filter(|it| !it.is_empty())?, pointer].concat())
        };
        self.body.at(pointer).or_else(inside)
    }

    /// `run` is the value of `$PLAYMONEY_RUN`.
    pub fn money(&self, route: &Route, run: &str) -> Money {
        let text = |places: &[&str]| {
            let found = places.iter().find_map(|it| self.field(it))?;
            Some(masked(&found.replace(run, "$PLAYMONEY_RUN")))
        };
        let noun = self
            .known
            .map_or(route.to_string(), |it| it.noun.to_owned());
        let link = if noun == "payment" { "from" } else { "to" };
        let (amount, currency) = amount(self.api, |it| self.field(it)).unzip();
        Money {
            noun,
            amount,
            currency: currency.flatten(),
            payee: text(self.api.parties).map(|it| format!("{link} {it}")),
            last4: None,
            memo: text(self.api.memos),
        }
    }
}

/// As people read it if its unit is known, or else as it was sent; and its currency.
pub fn amount(
    api: &Api,
    field: impl Fn(&str) -> Option<String>,
) -> Option<(String, Option<String>)> {
    let (sent, code) = api
        .amounts
        .iter()
        .find_map(|it| Some((field(it.0)?, field(it.1))))?;
    let currency = code.and_then(|it| Currency::from_code(&it.to_ascii_uppercase()));
    let shown = currency.map(|currency| {
        let minor_units = match api.unit {
            Unit::Minor { except } if !except.contains(&currency.code()) => sent.parse().ok(),
            Unit::Major => DecimalAmount::try_from(serde_json::Value::from(&*sent))
                .ok()
                .and_then(|it| Some(it.exactly_in(currency).ok()?.get())),
            Unit::Minor { .. } | Unit::Unknown => None,
        };
        minor_units.map_or_else(|| format!("{sent} {currency}"), |it| currency.show(it))
    });
    Some((shown.unwrap_or(sent), currency.map(|it| it.to_string())))
}
