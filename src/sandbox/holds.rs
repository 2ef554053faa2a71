//! Seeing and releasing held requests.

use schemars::JsonSchema;
use serde::Deserialize;

use super::wait::{self, Count};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::faults::Action;
use crate::engine::pending::parking::{self, Hold};
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::engine::resuming::release::Release;
use crate::operation::Method::{Delete, Get, Post};
use crate::operation::{Context, NoContent, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::number::Seconds;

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
        .about("Let a held request go on. It answers once the request has.")
        .refuses(&[Code::InvalidState]),
        Operation::new(
            "sandbox_discard_hold",
            Delete,
            "/_sandbox/holds/{id}",
            discard,
        )
        .about("End a held request where it stands, as if its server had died."),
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
    let look = async move |books: &mut Books| {
        let holds = parking::stopped_by(books, Action::Hold).await?;
        let missing = wait::missing(query.count, holds.len().try_into().unwrap_or(i64::MAX));
        Ok((holds, missing))
    };
    let wait = wait::of(context, query.wait)?;
    let holds = context.tenant.watch(wait, |it| *it == Change::Parked, look);
    let with_place = |hold: Hold| {
        let sequence = hold.sequence;
        (hold, sequence)
    };
    let holds = holds.await?.into_iter().map(with_place).collect();
    Page::of_placed_list("holds", holds, query.limit, query.cursor)
}

async fn release(context: &Context, OneHold { id }: OneHold) -> Result<Hold> {
    match context.tenant.release(id).await? {
        Release::WentOn(hold) => Ok(*hold),
        Release::Lost => Err(Code::InvalidState.because(
            "The request did not go on: its server has died or stalled, or the business was reset. \
             It has ended where it stood.",
        )),
        Release::NoSuchHold => Err(no_such_hold()),
    }
}

async fn discard(books: &mut Books, OneHold { id }: OneHold) -> Result<NoContent> {
    // Releasing it first finds no hold if the request is already going on.
    parking::release(books, &id)
        .await?
        .ok_or_else(no_such_hold)?;
    parking::discard(books, &id).await?;
    Ok(NoContent)
}

fn no_such_hold() -> Error {
    Code::NotFound.because("No request is held under this id. GET /_sandbox/holds lists them.")
}
