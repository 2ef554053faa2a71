//! Reading, setting and advancing a business's clock.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::books::Books;
use crate::engine::business::FailedJob;
use crate::engine::resuming::advance::{self, Goal};
use crate::operation::Method::{Get, Post, Put};
use crate::operation::{Context, Nothing, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::number::Seconds;
use crate::primitives::time::Timestamp;

/// All that a business holds before its first vendor write.
const OPENING_TABLES: &[&str] = &[
    "accounts",
    "balance_transactions",
    "bank_accounts",
    "ledger_accounts",
    "ledger_entries",
];

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("sandbox_get_clock", Get, "/_sandbox/clock", get).about("Read the business's clock."),
        Operation::staged("sandbox_set_clock", Put, "/_sandbox/clock", set)
            .about("Set, freeze or unfreeze the clock. Setting it ahead is an advance. It goes back only before the first vendor write.")
            .example(r#"{"now": "2030-03-04T09:00:00-05:00", "frozen": true}"#)
            .refuses(&[Code::InvalidState]),
        Operation::staged("sandbox_advance_clock", Post, "/_sandbox/clock/advance", advance)
            .about("Move the clock ahead. It answers once everything due has happened, in order, webhook attempts included.")
            .example(r#"{"untilSettled": true}"#)
            .refuses(&[Code::InvalidState]),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Clock {
    now: Timestamp,
    /// Unless it is frozen, it runs with wall time.
    frozen: bool,
    /// The newest 20 scheduled steps that failed and were set aside. Left out if there are none.
    #[serde(rename = "failedJobs", default, skip_serializing_if = "Vec::is_empty")]
    failed_jobs: Vec<FailedJob>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Setting {
    now: Option<Timestamp>,
    frozen: Option<bool>,
}

/// Takes one of its three fields.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Advance {
    seconds: Option<Seconds>,
    to: Option<Timestamp>,
    /// Go on until no money is on its way. It is 409 if some still is after 1,000 steps.
    until_settled: Option<bool>,
}

fn read(books: &Books) -> Clock {
    Clock {
        now: books.now(),
        frozen: books.business.clock.is_frozen(),
        failed_jobs: books.business.failed_jobs.clone(),
    }
}

async fn get(books: &mut Books, _: Nothing) -> Result<Clock> {
    Ok(read(books))
}

async fn set(context: &Context, setting: Setting) -> Result<Clock> {
    let tenant = &context.tenant;
    let ahead = tenant.with_books(async move |books| set_unless_ahead(books, setting).await);
    if let Some(moment) = ahead.await? {
        advance::advance(tenant, Goal::To(moment)).await?;
    }
    tenant.with_books(async |books| Ok(read(books))).await
}

/// Applies the setting, but returns a time ahead for the caller to advance to.
async fn set_unless_ahead(books: &mut Books, setting: Setting) -> Result<Option<Timestamp>> {
    advance::check_not_advancing(books)?;
    let now = books.now();
    let moment = setting
        .now
        .map_or(Ok(now), |it| advance::within_years("now", it))?;
    let frozen = setting.frozen.unwrap_or(books.business.clock.is_frozen());
    books.set_clock(moment.min(now), frozen);
    if moment < now {
        if books.business.has_vendor_write {
            let problem = format!("is before the clock's {now}");
            let message = format!(
                "`now` {problem}. After a vendor write or a fixture the clock only goes forward. \
                 Reset the business with `empty: true` first."
            );
            return Err(Code::InvalidState.because(message).detail("now", problem));
        }
        // The business opens again, so that its opening balance is not in its future.
        books.empty_tables(OPENING_TABLES);
        books.add_opening_data().await?;
    }
    Ok((moment > now).then_some(moment))
}

async fn advance(context: &Context, input: Advance) -> Result<Clock> {
    let tenant = &context.tenant;
    let clock = async || tenant.with_books(async |books| Ok(read(books))).await;
    let goal = match (input.seconds, input.to, input.until_settled) {
        (Some(Seconds(duration)), None, None | Some(false)) => Goal::By(duration),
        (None, Some(moment), None | Some(false)) => match clock().await?.now {
            now if moment < now => {
                return Err(Error::invalid(
                    "to",
                    format_args!("must not be before the clock's {now}"),
                ));
            }
            _ => Goal::To(moment),
        },
        (None, None, Some(true)) => Goal::UntilSettled,
        _ => {
            let message = "Send exactly one of `seconds`, `to` and `untilSettled: true`.";
            return Err(Code::ValidationError.because(message));
        }
    };
    advance::advance(tenant, goal).await?;
    clock().await
}
