//! Stored rules that fault the requests or the webhooks that match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Action, Fault, Options, Phase};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::event_pattern;
use crate::primitives::id::{Id, Kind};
use crate::primitives::number::Seconds;
use crate::primitives::number::seeded_bits;
use crate::primitives::path;
use crate::primitives::text::MAX_TEXT;

const MAX_RULES: usize = 100;

/// A rule for requests has `method`, `path` and `phase`. A rule for webhooks has `event` instead.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "NewFaultRule")]
pub struct Spec {
    pub method: Option<String>,
    /// A concrete path, or a route's template. It covers the route's MCP tool too.
    pub path: Option<String>,
    /// Fire only if the body holds these members.
    #[serde(rename = "match")]
    pub matching: Option<Map<String, Value>>,
    pub phase: Option<Phase>,
    /// An event type, or a pattern such as `payment.*`.
    pub event: Option<String>,
    pub action: Action,
    /// For `error`. The default is 500.
    pub status: Option<u16>,
    /// For `error`: the code to answer with.
    pub code: Option<String>,
    /// For `delay`, `late` and `reorder`, and the `Retry-After` of a 429 or a 503.
    pub seconds: Option<Seconds>,
    /// For `delay` and `hold`: close the connection at once, and still run the request later.
    #[serde(default)]
    pub hang_up: bool,
    /// How often to fire. Null is always.
    #[serde(default = "once")]
    #[schemars(range(min = 1))]
    pub times: Option<u32>,
    /// How many matches to let pass first.
    #[serde(default)]
    pub skip: u32,
    /// The chance of firing on each match.
    #[schemars(range(min = 0, max = 1))]
    pub probability: Option<f64>,
    /// The same seed fires on the same matches.
    pub seed: Option<i64>,
}

#[expect(clippy::unnecessary_wraps, reason = "the default of an optional field")]
fn once() -> Option<u32> {
    Some(1)
}

impl Spec {
    pub fn options(&self) -> Options {
        Options {
            status: self.status,
            code: self.code.clone(),
            seconds: self.seconds,
            hang_up: self.hang_up,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub id: Id<Self>,
    pub spec: Spec,
    pub fired: u32,
    matches: u32,
}

impl Kind for Rule {
    const NAME: &'static str = "fault";
}

impl Rule {
    pub fn is_spent(&self) -> bool {
        self.spec.times.is_some_and(|times| self.fired >= times)
    }

    /// Counts one more match, and says whether the rule fires on it.
    fn fires(&mut self) -> bool {
        self.matches = self.matches.saturating_add(1);
        let is_chosen = self.spec.probability.is_none_or(|chance| {
            let [a, b, c, d, ..] =
                seeded_bits(self.spec.seed.unwrap_or(0), self.matches.into()).to_be_bytes();
            f64::from(u32::from_be_bytes([a, b, c, d])) < chance * 2_f64.powi(32)
        });
        let fires = self.matches > self.spec.skip && is_chosen;
        self.fired = self.fired.saturating_add(fires.into());
        fires
    }
}

/// Adds a rule whose target and action the caller has checked.
pub fn add(rules: &mut Vec<Rule>, id: Id<Rule>, spec: Spec) -> Result<Rule> {
    if spec.times == Some(0) {
        return Err(Error::invalid(
            "times",
            "must be at least 1, or null for always",
        ));
    }
    if spec
        .probability
        .is_some_and(|chance| !(0.0..=1.0).contains(&chance))
    {
        return Err(Error::invalid("probability", "must be from 0 to 1"));
    }
    if serde_json::to_string(&spec.matching)?.chars().count() > MAX_TEXT {
        return Err(Error::invalid(
            "match",
            format!("must be at most {MAX_TEXT} characters"),
        ));
    }
    let rule = Rule {
        id,
        spec,
        fired: 0,
        matches: 0,
    };

    if rules.len() >= MAX_RULES {
        let oldest_spent = rules.iter().position(Rule::is_spent).ok_or_else(|| {
            Code::ValidationError.because(format!(
                "A business may have {MAX_RULES} fault rules. Remove some with DELETE /_sandbox/faults."
            ))
        })?;
        rules.remove(oldest_spent);
    }
    rules.push(rule.clone());
    Ok(rule)
}

/// A request, as rules see it.
pub struct RequestFacts<'a> {
    pub method: &'a str,
    pub path: &'a str,
    /// The template of the route that it reached.
    pub route: &'a str,
    pub arguments: &'a Value,
}

impl RequestFacts<'_> {
    /// `/transactions/{id}` fits the path `/transactions/by-client-reference`, but not its route.
    fn is_at(&self, wanted: &str) -> bool {
        path::fits(wanted, self.path) && path::fits(self.route, wanted)
    }
}

/// The fault, if any, of the oldest rule that fires on this request in this phase.
pub fn fire_on_request(
    rules: &mut [Rule],
    phase: Phase,
    request: &RequestFacts<'_>,
) -> Result<Option<Fault>> {
    let spec = fire(rules, request.arguments, |spec| {
        spec.phase == Some(phase)
            && spec.method.as_deref() == Some(request.method)
            && spec.path.as_deref().is_some_and(|path| request.is_at(path))
    });
    spec.map(|spec| Fault::new(phase, spec.action, spec.options()))
        .transpose()
}

/// The oldest rule that fires on this event.
pub fn fire_on_event<'b>(rules: &'b mut [Rule], kind: &str, data: &Value) -> Option<&'b Spec> {
    fire(rules, data, |spec| {
        spec.event
            .as_deref()
            .is_some_and(|pattern| event_pattern::covers(pattern, kind))
    })
}

fn fire<'b>(
    rules: &'b mut [Rule],
    body: &Value,
    is_aimed_here: impl Fn(&Spec) -> bool,
) -> Option<&'b Spec> {
    let applies =
        |spec: &Spec| is_aimed_here(spec) && spec.matching.iter().all(|it| holds_members(body, it));

    let mut candidates = rules
        .iter_mut()
        .filter(|rule| !rule.is_spent() && applies(&rule.spec));
    candidates.find_map(|rule| rule.fires().then_some(&rule.spec))
}

fn holds_members(value: &Value, wanted: &Map<String, Value>) -> bool {
    wanted
        .iter()
        .all(|(name, wanted)| match (value.get(name), wanted) {
            (Some(found), Value::Object(members)) => holds_members(found, members),
            (found, wanted) => found.unwrap_or(&Value::Null) == wanted,
        })
}
