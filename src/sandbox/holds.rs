//! Seeing and releasing held requests.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::wait::{self, Count};
use crate::engine::books::Books;
use crate::engine::page::{Cursor, Limit, Page};
use crate::engine::parking::{self, Hold};
use crate::operation::Method::{Get, Post};
use crate::operation::{Context, Operation};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;
use crate::primitives::number::Seconds;

/// How long a release waits for its request. One whose server has died never goes on.
const RESUME_TIMEOUT: Duration = Duration::from_secs(5);

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_list_holds", Get, "/_sandbox/holds", list)
            .about("List the held requests. With `wait`, it blocks until there is one."),
        Operation::staged(
            "sandbox_release_hold",
            Post,
            "/_sandbox/holds/{id}/release",
            release,
        )
        .about("Let a held request go on. It answers once the request has."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct HoldQuery {
    /// The most seconds to block for.
    wait: Option<Seconds>,
    /// How many holds to wait for. The default is 1.
    count: Option<Count>,
    /// The default is all.
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneHold {
    id: Id<Hold>,
}

async fn list(context: &Context, query: HoldQuery) -> Result<Page<Hold>> {
    let look = async |books: &mut Books| parking::holds(books).await;
    let enough = |holds: &Vec<Hold>| {
        wait::is_reached(query.count, holds.len().try_into().unwrap_or(i64::MAX))
    };
    let holds = context.tenant.watch(wait::limit(query.wait)?, look, enough);
    Page::of_short_list("holds", holds.await?, query.limit, query.cursor)
}

async fn release(context: &Context, OneHold { id }: OneHold) -> Result<Hold> {
    let released = context
        .tenant
        .with_books(async move |books| parking::release(books, &id).await);
    let hold = released.await?.ok_or_else(|| {
        Code::NotFound.because("No request is held under this id. GET /_sandbox/holds lists them.")
    })?;
    let id = hold.id.clone();
    let has_left = async move |books: &mut Books| parking::has_left(books, &id).await;
    context
        .tenant
        .watch(RESUME_TIMEOUT, has_left, |&left| left)
        .await?;
    Ok(hold)
}
