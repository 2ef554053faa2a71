//! Letting a parked request go on, and ending one whose server cannot.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::db::params;
use crate::engine::books::Books;
use crate::engine::business::BusinessId;
use crate::engine::business::changes::Change;
use crate::engine::pending::parking::{self, Hold};
use crate::engine::server::state::Engine;
use crate::engine::server::tenant::{Tenant, Wait};
use crate::engine::system;
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;

/// How long a release waits for a server that is running and may be frozen.
const RESUME_TIMEOUT: Duration = Duration::from_secs(8);

/// How long a request may stay parked past its time. A release gives up on it sooner.
const OVERDUE_LIMIT: Duration = Duration::from_secs(15);

/// How long a server may be without a connection, as after a restart of Postgres, and not be dead.
const RECONNECT_LIMIT: Duration = Duration::from_secs(5);

pub enum Release {
    WentOn(Box<Hold>),
    /// Its server has died or stalled, or its business was reset, so it ended where it stood.
    Lost,
    NoSuchHold,
}

impl Tenant {
    /// Lets a parked request go on, and waits until it has.
    pub async fn release(&self, id: Id<Hold>) -> Result<Release> {
        let (own_id, db) = (id.clone(), &self.engine.db);
        let release = async move |books: &mut Books| {
            Ok((
                books.business.epoch,
                parking::release(books, &own_id).await?,
            ))
        };
        let (epoch, Some((hold, server))) = self.with_books(release).await? else {
            return Ok(Release::NoSuchHold);
        };
        let mut wait = Wait::default();
        if server == db.server_id || db.live_servers().await?.contains(&server) {
            wait.limit = RESUME_TIMEOUT;
        }
        let (own_id, unparked) = (id.clone(), Change::Unparked(id.to_string()));
        let look = async move |books: &mut Books| {
            let has_left = parking::has_left(books, &own_id).await?;
            Ok(((has_left, books.business.epoch), i64::from(!has_left)))
        };
        let (mut has_left, last_epoch) = self.watch(wait, |it| *it == unparked, look).await?;
        if !has_left {
            let give_up = async move |books: &mut Books| {
                let has_left = parking::has_left(books, &id).await?;
                parking::discard(books, &id).await.map(|()| has_left)
            };
            has_left = self.with_books(give_up).await?;
        }
        Ok(if has_left && last_epoch == epoch {
            Release::WentOn(hold.into())
        } else {
            Release::Lost
        })
    }
}

/// Ends the parked requests that nobody will resume.
#[derive(Default)]
pub struct Orphans {
    /// When each hold was first seen past its time, or without its server.
    suspect_since: HashMap<String, Instant>,
}

impl Orphans {
    pub async fn end(&mut self, engine: &Arc<Engine>) -> Result<()> {
        let (db, wall) = (&engine.db, system::wall_time());
        let sql = "SELECT business_id, id, server_id, until_wall FROM parked_requests \
                   WHERE server_id <> $1 OR until_wall <= $2";
        // Taken first, so that an outage starts each count again.
        let earlier = std::mem::take(&mut self.suspect_since);
        let rows = db.query(sql, params![db.server_id, wall]).await?;
        if rows.is_empty() {
            return Ok(());
        }
        // Read second, so that a server which has just started and parked a request is among them.
        let live = db.live_servers().await?;
        for mut row in rows {
            let (business, id) = (BusinessId(row.int()?), row.text()?);
            let (is_dead, until) = (!live.contains(&row.int()?), row.time()?);
            let limit = match (is_dead, db.is_shared()) {
                _ if engine.parked.contains(&id) => continue,
                (true, false) => Duration::ZERO,
                // A release that is under way ends the request itself, and tells its caller.
                (true, true) if until.millis() > 0 => RECONNECT_LIMIT,
                _ if until <= wall => OVERDUE_LIMIT,
                _ => continue,
            };
            let since = earlier.get(&id).copied().unwrap_or_else(Instant::now);
            self.suspect_since.insert(id.clone(), since);
            if since.elapsed() < limit {
                continue;
            }
            let discard = async |books: &mut Books| parking::discard(books, &Id::new(id)).await;
            match engine.tenant(business).with_books(discard).await {
                Err(outage) if outage.status == 503 => {
                    self.suspect_since.clear();
                    return Err(outage);
                }
                Err(error) if error.code != Code::Unauthorized => {
                    tracing::warn!("warning: cannot end a held request of {business}. {error}");
                }
                _ => {}
            }
        }
        Ok(())
    }
}
