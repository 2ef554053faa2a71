//! The transactions of one vendor call, and its waits between them.

use std::sync::Arc;
use std::time::Duration;

use super::channel::ResponseChannel;
use super::dialect::Dialect;
use super::execution::{Execution, Progress, ResumeAt};
use super::{CheckedRequest, ResponseAction};
use crate::engine::books::Books;
use crate::engine::dispatch::{self, WaitMode};
use crate::engine::pending::parking::Hold;
use crate::engine::requests::idempotency::Race;
use crate::engine::server::tenant::Tenant;
use crate::primitives::error::{Code, Error, Result};

/// How long a parked request rests before it tries the database again.
const OUTAGE_PAUSE: Duration = Duration::from_secs(1);

/// Takes a vendor call through one transaction, and one more after each delay or hold.
pub async fn run(
    tenant: &Tenant,
    call: &Arc<CheckedRequest>,
    dialect: &'static Dialect,
    channel: &mut ResponseChannel,
) -> Result<ResponseAction> {
    let start = || Execution::new(Arc::clone(call), dialect, tenant.engine.db.server_id);
    let (mut execution, mut progress) = match run_transaction(tenant, start(), None).await {
        // There was no room to park it, and all that it did has been rolled back.
        Err(refusal) if refusal.code == Code::RateLimited => {
            let mut execution = start();
            let turn_away = async move |books: &mut Books| {
                let progress = execution.turn_away(books, refusal).await?;
                Ok((execution, progress))
            };
            tenant.with_books(turn_away).await?
        }
        started => started?,
    };
    let response = loop {
        match progress {
            Progress::Ended(response) => break response,
            Progress::Parked {
                hold,
                response,
                next,
            } => {
                if let Some(response) = response {
                    channel.end(response);
                }
                let resumed = wait_and_resume(tenant, execution, (*hold, next), channel).await;
                (execution, progress) = resumed.map_err(deleted_is_a_conflict)?;
            }
        }
    };

    // The call has committed, so nothing that fails from here on may change its response.
    if let Some(queued_by) = execution.early_webhooks_after {
        dispatch::wait_for_due(tenant, WaitMode::Overtaking { queued_by })
            .await
            .ok();
    }
    if execution.entry.answer_sent && !execution.is_late && channel.is_closed() {
        let amend = async move |books: &mut Books| {
            execution.entry.answer_sent = false;
            if books.business.epoch == execution.epoch {
                execution.entry.save(books)
            } else {
                Ok(())
            }
        };
        tenant.with_books(amend).await.ok();
    }
    Ok(response)
}

/// In an outage, a caller that is still there gets the error. Without one, the request waits it out.
async fn wait_and_resume(
    tenant: &Tenant,
    mut execution: Execution,
    place: (Hold, ResumeAt),
    channel: &ResponseChannel,
) -> Result<(Execution, Progress)> {
    let (parked, stopping) = (&tenant.engine.parked, &tenant.engine.stopping);
    let release = parked.wait_until_released(&place.0, stopping);
    if let Some(time) = channel.watch_until(release).await {
        execution.entry.awaited_until = Some(time);
    }
    let resumed = loop {
        execution.caller_has_left = channel.is_closed();
        let resumed = run_transaction(tenant, execution.clone(), Some(place.clone())).await;
        let is_outage = resumed.as_ref().is_err_and(|error| error.status == 503);
        if !is_outage || !channel.is_closed() || stopping.is_cancelled() {
            break resumed;
        }
        tokio::time::timeout(OUTAGE_PAUSE, stopping.cancelled())
            .await
            .ok();
    };
    parked.forget(&place.0);
    resumed
}

async fn run_transaction(
    tenant: &Tenant,
    mut execution: Execution,
    parked: Option<(Hold, ResumeAt)>,
) -> Result<(Execution, Progress)> {
    // A request that wakes may have been reset or discarded, so it must not keep others from its key.
    let race = match execution.call.key.as_ref().filter(|_| parked.is_none()) {
        Some((key, _)) => Race::enter(
            &tenant.engine.keys_in_flight,
            tenant.id,
            key,
            &execution.entry.id,
        ),
        None => Race::default(),
    };
    let work = async move |books: &mut Books, race: &Race| {
        prepare(books, &execution.call);
        let progress = match parked {
            None => execution.admit(books, race).await?,
            Some((hold, stage)) => execution.resume(books, &hold, stage).await?,
        };
        Ok((execution, progress))
    };
    tenant.with_books_racing(race, work).await
}

/// A call that has begun must not start again in the new business that its token would open.
pub fn deleted_is_a_conflict(error: Error) -> Error {
    match error.code {
        Code::Unauthorized => {
            Code::InvalidState.because("The business was deleted while this request waited.")
        }
        _ => error,
    }
}

pub fn prepare(books: &mut Books, call: &CheckedRequest) {
    books.mark_used();
    books.origin.clone_from(&call.origin);
}
