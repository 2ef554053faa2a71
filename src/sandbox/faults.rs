//! Adding, listing and removing fault rules.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::books::Books;
use crate::engine::faults::rule::{self, Rule, Spec};
use crate::engine::faults::{Fault, Phase};
use crate::engine::records::events;
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::engine::webhooks::fan_out::WebhookFault;
use crate::operation::Method::{Delete, Get, Post};
use crate::operation::{Catalog, Context, Created, NoContent, Nothing, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_create_fault", Post, "/_sandbox/faults", create)
            .about("Add a rule that makes matching requests, or webhooks, go wrong. It fires once unless `times` says otherwise.")
            .example(r#"{"method": "POST", "path": "/v1/payments", "phase": "after_commit", "action": "drop"}"#),
        Operation::new("sandbox_list_faults", Get, "/_sandbox/faults", list)
            .about("List the fault rules, each with how often it has fired."),
        Operation::new("sandbox_clear_faults", Delete, "/_sandbox/faults", clear).about("Remove every fault rule."),
        Operation::new("sandbox_get_fault", Get, "/_sandbox/faults/{id}", get).about("Get a fault rule."),
        Operation::new("sandbox_delete_fault", Delete, "/_sandbox/faults/{id}", delete)
            .about("Remove a fault rule."),
    ]
}

#[derive(Serialize, JsonSchema)]
struct FaultRule {
    id: Id<Rule>,
    #[serde(flatten)]
    spec: Spec,
    fired: u32,
}

impl From<Rule> for FaultRule {
    fn from(rule: Rule) -> Self {
        let (id, spec, fired) = (rule.id, rule.spec, rule.fired);
        Self { id, spec, fired }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneRule {
    id: Id<Rule>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RuleQuery {
    /// The default is all.
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

async fn create(context: &Context, spec: Spec) -> Result<Created<FaultRule>> {
    let catalog = Arc::clone(&context.catalog);
    let rule = context
        .tenant
        .with_books(async move |books| add(books, &catalog, spec))
        .await?;
    Ok(Created {
        location: format!("/_sandbox/faults/{}", rule.id),
        body: rule.into(),
    })
}

/// Refuses a rule that could never fire, since a test that relied on it would prove nothing.
pub fn add(books: &mut Books, catalog: &Catalog, mut spec: Spec) -> Result<Rule> {
    spec.method = spec.method.map(|method| method.to_ascii_uppercase());
    let required = |field| {
        Err(Error::invalid(
            field,
            "is required, unless the rule has an `event`",
        ))
    };
    match (&spec.event, &spec.method, &spec.path, spec.phase) {
        (Some(pattern), None, None, None) => {
            events::check_pattern(books, "event", pattern)?;
            WebhookFault::of(&spec)?;
        }
        (Some(_), ..) => {
            return Err(Error::invalid(
                "event",
                "takes the place of `method`, `path` and `phase`",
            ));
        }
        (None, None, ..) => return required("method"),
        (None, _, None, _) => return required("path"),
        (None, .., None) => return required("phase"),
        (None, Some(method), Some(path), Some(phase)) => {
            check_route(catalog, method, path, phase)?;
            Fault::new(phase, spec.action, spec.options())?;
        }
    }
    if spec.probability.is_some() && spec.seed.is_none() {
        spec.seed = i64::try_from(books.next_random() % 1_000_000_000).ok();
    }
    let id = books.new_id();
    rule::add(&mut books.business.fault_rules, id, spec)
}

fn check_route(catalog: &Catalog, method: &str, path: &str, phase: Phase) -> Result<()> {
    let is_target =
        |it: &&Arc<Operation>| it.dialect.is_some() && <&str>::from(it.method) == method;
    let target = catalog
        .at(path)
        .find(is_target)
        .filter(|_| !path.contains('?'));
    match target {
        None => {
            let dialects: Vec<_> = catalog.dialects.iter().map(|it| it.title).collect();
            let problem = format!("is no {} route that takes {method}", dialects.join(" or "));
            Err(Error::invalid("path", problem))
        }
        Some(read) if !read.is_write() && phase != Phase::BeforeReserve => Err(Error::invalid(
            "phase",
            "must be before_reserve, a read's only phase",
        )),
        Some(_) if path.split('/').any(|it| it.starts_with([':', '*'])) => Err(Error::invalid(
            "path",
            "must write a parameter in braces, as in /v1/payments/{id}",
        )),
        Some(_) => Ok(()),
    }
}

async fn list(books: &mut Books, query: RuleQuery) -> Result<Page<FaultRule>> {
    let newest_first = books.business.fault_rules.iter().rev().cloned();
    let rules = newest_first.map(Into::into).collect();
    Page::of_short_list("faults", rules, query.limit, query.cursor)
}

async fn clear(books: &mut Books, _: Nothing) -> Result<NoContent> {
    books.business.fault_rules.clear();
    Ok(NoContent)
}

async fn get(books: &mut Books, input: OneRule) -> Result<FaultRule> {
    let rule = books
        .business
        .fault_rules
        .iter()
        .find(|rule| rule.id == input.id);
    let missing =
        || Code::NotFound.because("No fault rule has this id. GET /_sandbox/faults lists them.");
    rule.cloned().map(Into::into).ok_or_else(missing)
}

async fn delete(books: &mut Books, input: OneRule) -> Result<NoContent> {
    let id = get(books, input).await?.id;
    books.business.fault_rules.retain(|rule| rule.id != id);
    Ok(NoContent)
}
