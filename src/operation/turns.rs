//! The transactions of one vendor call, and its waits between them.

use std::sync::Arc;

use super::exchange::{Exchange, Stage, Turn};
use super::line::Line;
use super::{Call, Ending};
use crate::db::Tx;
use crate::engine::books::Books;
use crate::engine::faults::parking::{self, Hold};
use crate::engine::idempotency::{KeyRecord, Policy, Race};
use crate::engine::tenant::Tenant;
use crate::engine::webhooks::courier::{self, Patience};
use crate::primitives::error::{Code, Error, Result};

/// Takes a vendor call through one transaction, and one more after each delay or hold.
pub async fn take_all(
    tenant: &Tenant,
    call: &Arc<Call>,
    policy: &'static Policy,
    line: &mut Line,
) -> Result<Ending> {
    let exchange = Exchange::new(Arc::clone(call), policy, tenant.engine.server_id());
    let (mut exchange, mut turn) = take_turn(tenant, exchange, None).await?;
    let ending = loop {
        match turn {
            Turn::Ended(ending) => break ending,
            Turn::Parked {
                hold,
                hang_up,
                next,
            } => {
                if hang_up {
                    line.end(Ending::Drop);
                }
                tenant.engine.wait_out(&hold).await;
                exchange.caller_has_left = line.is_dead();
                let resumed = take_turn(tenant, exchange, Some((hold, next))).await;
                (exchange, turn) = resumed.map_err(if_deleted_meanwhile)?;
            }
        }
    };

    // The call has committed, so nothing that fails from here on may change its ending.
    if let Some(queued_by) = exchange.early_webhooks_after {
        courier::drain(tenant, Patience::Limited { queued_by })
            .await
            .ok();
    }
    if exchange.entry.answer_sent && line.is_dead() {
        let amend = async move |books: &mut Books| {
            exchange.entry.answer_sent = false;
            if books.business.epoch == exchange.epoch {
                exchange.entry.save(books)
            } else {
                Ok(())
            }
        };
        tenant.with_books(amend).await.ok();
    }
    Ok(ending)
}

async fn take_turn(
    tenant: &Tenant,
    mut exchange: Exchange,
    parked: Option<(Hold, Stage)>,
) -> Result<(Exchange, Turn)> {
    let will_reserve = matches!(parked, None | Some((_, Stage::Reserve)));
    let key = exchange
        .call
        .key
        .as_ref()
        .filter(|_| will_reserve)
        .map(|(key, _)| key);
    let claim = key.map(|key| {
        tenant
            .engine
            .claims
            .claim(tenant.id, key, &exchange.entry.id)
    });
    let (claim, rival) = match claim.transpose() {
        Ok(claim) => (claim, None),
        Err(rival) => (None, Some(rival)),
    };

    let shared_key = key.filter(|_| tenant.engine.db.is_shared()).cloned();
    let business = tenant.id;
    let find_owner = async move |tx: &mut Tx| match &shared_key {
        Some(key) => Ok(KeyRecord::find(tx, business, key)
            .await?
            .map(|record| record.owner)),
        None => Ok(None),
    };
    let turn = async move |books: &mut Books, owner_before_wait: Option<_>| {
        let race = match (rival, owner_before_wait) {
            (Some(rival), _) => Race::Behind(rival),
            (None, Some(owner)) => Race::Waited(owner),
            (None, None) => Race::Alone,
        };
        books.tx.keep_until_commit(claim);
        prepare(books, &exchange.call);
        let turn = match parked {
            None => exchange.admit(books, &race).await?,
            Some((hold, stage)) => {
                parking::leave(books, &hold.id);
                exchange.resume(books, &race, stage).await?
            }
        };
        Ok((exchange, turn))
    };
    tenant.with_books_peeking(find_owner, turn).await
}

/// A call that has begun must not start again in the new business that its token would open.
pub fn if_deleted_meanwhile(error: Error) -> Error {
    match error.code {
        Code::Unauthorized => {
            Code::InvalidState.because("The business was deleted while this request waited.")
        }
        _ => error,
    }
}

pub fn prepare(books: &mut Books, call: &Call) {
    books.mark_used();
    books.origin.clone_from(&call.origin);
}
