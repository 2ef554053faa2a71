//! Postgres: a few connections, and as few round trips as a transaction allows.

mod join;
mod link;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, PgConnection};
use tokio::sync::Semaphore;
use url::Url;

pub(super) use self::link::Link;
use super::tx::{self, Tx};
use super::{Work, failed, schema};
use crate::primitives::error::Result;

const CONNECTIONS: usize = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

type Lane = tokio::sync::Mutex<()>;

/// Our own, because sqlx's pool spends a round trip on each connection that it takes back.
pub struct Pool {
    connections: Arc<Connections>,
    permits: Semaphore,
    /// Without these, the waiters of one busy business would take every connection.
    lanes: Mutex<HashMap<i64, Weak<Lane>>>,
}

struct Connections {
    options: PgConnectOptions,
    idle: Mutex<Vec<PgConnection>>,
}

impl Connections {
    async fn connect(&self) -> sqlx::Result<PgConnection> {
        let connecting = tokio::time::timeout(CONNECT_TIMEOUT, self.options.connect());
        connecting.await.map_err(std::io::Error::from)?
    }
}

impl Pool {
    pub(super) async fn open(url: &Url) -> anyhow::Result<Self> {
        let connections = Connections {
            options: PgConnectOptions::from_url(url)?.disable_statement_logging(),
            idle: Mutex::default(),
        };
        let mut first = connections.connect().await?;
        schema::migrate(&mut first).await?;
        connections.idle.lock().push(first);
        Ok(Self {
            connections: Arc::new(connections),
            permits: Semaphore::new(CONNECTIONS),
            lanes: Mutex::default(),
        })
    }

    pub(super) async fn run(&self, lane: Option<i64>, work: Work) -> Result<()> {
        let _turn = match lane {
            Some(lane) => Some(self.lane(lane).lock_owned().await),
            None => None,
        };
        let _permit = self.permits.acquire().await.map_err(failed)?;
        let (link, abandoned) = Link::new(Arc::clone(&self.connections));
        work(Tx::new(tx::Link::Postgres(link))).await;
        abandoned.roll_back().await;
        Ok(())
    }

    fn lane(&self, number: i64) -> Arc<Lane> {
        let mut lanes = self.lanes.lock();
        if let Some(lane) = lanes.get(&number).and_then(Weak::upgrade) {
            return lane;
        }
        if lanes.len() == lanes.capacity() {
            lanes.retain(|_, lane| lane.strong_count() > 0);
        }
        let lane = Arc::default();
        lanes.insert(number, Arc::downgrade(&lane));
        lane
    }
}
