//! Waking the calls that wait for something to happen in a business.
//!
//! A commit announces its changes to this server's watchers of its business, and each counts those
//! that concern it. Of another server's changes, only their number is known.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::broadcast;
use tokio::time::{Instant, sleep_until};

use super::row::BusinessId;
use crate::db::{Db, params};
use crate::primitives::error::Result;

/// How many commits a watcher may fall behind before it must look for itself.
const BACKLOG: usize = 1_024;

/// Something that a call can wait for.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    /// A call entered the journal, or its entry changed.
    Call {
        method: String,
        path: String,
        key: Option<String>,
        status: Option<i64>,
    },
    Parked,
    /// A parked request, by the id of its hold, may go on or must end.
    Released(String),
    /// A parked request, by the id of its hold, went on or was discarded.
    Unparked(String),
    /// A message reached the inbox of this name.
    Received(String),
    /// A webhook attempt left the outbox.
    Dequeued,
    /// The business was reset or deleted, which concerns every watcher.
    Reset,
}

#[derive(Clone)]
enum Notice {
    /// A commit's changes, and the business's count of changes after them.
    Committed(Arc<[Change]>, i64),
    /// The count that the database has, unless the business is gone.
    Counted(Option<i64>),
}

#[derive(Default)]
pub struct Watchers(Mutex<HashMap<BusinessId, broadcast::Sender<Notice>>>);

impl Watchers {
    /// Must come before the first look, or a change just after that look could be missed.
    pub fn subscribe(&self, business: BusinessId) -> Watcher<'_> {
        let mut channels = self.0.lock();
        let channel = channels.entry(business);
        let channel = channel.or_insert_with(|| broadcast::Sender::new(BACKLOG));
        Watcher {
            watchers: self,
            business,
            notices: channel.subscribe(),
        }
    }

    pub(in crate::engine) fn announce(
        &self,
        business: BusinessId,
        changes: Vec<Change>,
        count: i64,
    ) {
        if let Some(channel) = self.0.lock().get(&business).filter(|_| !changes.is_empty()) {
            channel.send(Notice::Committed(changes.into(), count)).ok();
        }
    }

    /// Learns what other servers have changed, by one query for all the watched businesses.
    pub(in crate::engine) async fn poll_other_servers(&self, db: &Db) -> Result<()> {
        #[derive(Deserialize)]
        struct Counted {
            #[serde(default)]
            changes: i64,
        }

        let watched: Vec<_> = self.0.lock().keys().copied().collect();
        if watched.is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = watched.iter().map(|id| id.0.to_string()).collect();
        let sql = "SELECT id, document FROM businesses \
                   WHERE id = ANY(CAST(string_to_array($1, ',') AS BIGINT[]))";
        let mut counts = HashMap::new();
        for mut row in db.query(sql, params![ids.join(",")]).await? {
            counts.insert(row.int()?, row.document::<Counted>()?.changes);
        }
        let channels = self.0.lock();
        for id in watched {
            let notice = Notice::Counted(counts.get(&id.0).copied());
            channels.get(&id).map(|channel| channel.send(notice));
        }
        Ok(())
    }
}

pub struct Watcher<'a> {
    watchers: &'a Watchers,
    business: BusinessId,
    notices: broadcast::Receiver<Notice>,
}

/// What a watcher knows from its last look.
pub struct LastLook {
    /// The business's count of changes.
    pub count: i64,
    /// How many more changes of the kind that it wants must come.
    pub missing: i64,
    /// Changes of an unknown kind cause no look before this, so that looks stay a small load.
    pub quiet_until: Instant,
}

impl Watcher<'_> {
    /// Returns once enough wanted changes may have come since the last look.
    pub async fn wait(&mut self, look: LastLook, wants: impl Fn(&Change) -> bool) {
        let (mut known, mut missing) = (look.count, look.missing);
        while missing > 0 {
            match self.notices.recv().await {
                Ok(Notice::Committed(changes, count)) if count > look.count => {
                    for change in &*changes {
                        if *change == Change::Reset {
                            return;
                        }
                        known += 1;
                        missing -= i64::from(wants(change));
                    }
                }
                Ok(Notice::Committed(..)) => {}
                Ok(Notice::Counted(Some(count))) if count - known < missing => {}
                Ok(Notice::Counted(_)) | Err(_) => return sleep_until(look.quiet_until).await,
            }
        }
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let mut channels = self.watchers.0.lock();
        // Leaves the channel now, under the lock, so that the last of two to leave sees it empty.
        self.notices = broadcast::channel(1).1;
        if (channels.get(&self.business)).is_some_and(|it| it.receiver_count() == 0) {
            channels.remove(&self.business);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    /// Whether a watcher that has seen 5 changes, and lacks two holds, would look again.
    fn wakes(commits: Vec<(i64, Change, i64)>) -> bool {
        let watchers = Watchers::default();
        let mut watcher = watchers.subscribe(BusinessId(1));
        for (business, change, count) in commits {
            watchers.announce(BusinessId(business), vec![change], count);
        }
        let look = LastLook {
            count: 5,
            missing: 2,
            quiet_until: Instant::now(),
        };
        let wait = watcher.wait(look, |change| *change == Change::Parked);
        let is_woken = wait.now_or_never().is_some();
        drop(watcher);
        assert!(watchers.0.lock().is_empty());
        is_woken
    }

    #[test]
    fn only_enough_new_changes_of_its_own_kind_and_business_wake_a_watcher() {
        use Change::{Dequeued, Parked, Reset};
        assert!(wakes(vec![(1, Parked, 6), (1, Parked, 7)]));
        assert!(wakes(vec![(1, Reset, 6)]));
        assert!(!wakes(vec![(1, Parked, 6), (1, Dequeued, 7)]));
        assert!(!wakes(vec![(1, Parked, 5), (1, Parked, 6)]));
        assert!(!wakes(vec![(2, Parked, 6), (2, Reset, 7)]));
    }
}
