//! The time in which a business could have been used: some server ran, and could write.
//!
//! A server records its own stretches by a heartbeat. A stop, an outage or a suspended machine
//! leaves a gap between two beats, and that gap is in no stretch.

use std::time::Duration;

use crate::db::{Db, params};
use crate::engine::system;
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;

const LONGEST_INTERVAL: Duration = Duration::from_mins(1);

pub struct Heartbeat {
    /// How long a business may go unused.
    limit: Duration,
    /// The first and the last beat of this server's current stretch.
    stretch: Option<(Timestamp, Timestamp)>,
}

impl Heartbeat {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            stretch: None,
        }
    }

    /// Small beside the limit, since a gap of under two intervals goes unnoticed.
    pub fn interval(&self) -> Duration {
        LONGEST_INTERVAL.min(self.limit / 20)
    }

    /// Records a beat, and returns the wall time since which there has been the limit's worth of
    /// uptime, if there has.
    pub async fn beat(&mut self, db: &Db) -> Result<Option<Timestamp>> {
        let (now, longest_gap) = (system::wall_time(), self.interval() * 2);
        let from = match self.stretch.take() {
            Some((from, last)) if (last..=last + longest_gap).contains(&now) => from,
            _ => now,
        };
        let sql = "INSERT INTO uptime (server_id, from_wall, until_wall) VALUES ($1, $2, $3) \
                   ON CONFLICT (server_id, from_wall) DO UPDATE SET until_wall = $3";
        db.execute(sql, params![db.server_id, from, now]).await?;
        self.stretch = Some((from, now));

        let sql = "SELECT from_wall, until_wall FROM uptime ORDER BY until_wall DESC";
        let rows = db.query(sql, Vec::new()).await?.into_iter();
        let stretches = rows.map(|mut row| Ok((row.time()?, row.time()?)));
        let start = count_back(stretches.collect::<Result<_>>()?, now, self.limit);
        if let Some(start) = start {
            let sql = "DELETE FROM uptime WHERE until_wall < $1";
            db.execute(sql, params![start]).await?;
        }
        Ok(start)
    }
}

/// The stretches come latest end first. Where several servers' overlap, the time counts once.
fn count_back(
    stretches: Vec<(Timestamp, Timestamp)>,
    mut reached: Timestamp,
    mut missing: Duration,
) -> Option<Timestamp> {
    for (from, until) in stretches {
        let until = until.min(reached);
        if until.since(from) >= missing {
            return Some(until - missing);
        }
        missing = missing.saturating_sub(until.since(from));
        reached = reached.min(from);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_does_not_count_and_an_overlap_counts_once() {
        let at = Timestamp::from_millis;
        let stretches = [(95, 120), (80, 98), (85, 90), (10, 30)].map(|(a, b)| (at(a), at(b)));
        let start = |ms| count_back(stretches.into(), at(100), Duration::from_millis(ms));
        let expected = [Some(95), Some(80), Some(29), Some(10), None];
        assert_eq!(
            [5, 20, 21, 40, 41].map(start),
            expected.map(|it| it.map(at))
        );
    }
}
