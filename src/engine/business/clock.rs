//! A business's own clock: wall time plus an offset, or one instant.

use serde::{Deserialize, Serialize};

use crate::primitives::time::Timestamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// Milliseconds ahead of wall time.
    Running(i64),
    Frozen(Timestamp),
}

impl Clock {
    pub fn new(now: Timestamp, frozen: bool, wall: Timestamp) -> Self {
        if frozen {
            Self::Frozen(now)
        } else {
            Self::Running(now.millis() - wall.millis())
        }
    }

    pub fn is_frozen(self) -> bool {
        matches!(self, Self::Frozen(_))
    }

    pub fn read(self, wall: Timestamp) -> Timestamp {
        match self {
            Self::Running(offset) => Timestamp::from_millis(wall.millis() + offset),
            Self::Frozen(now) => now,
        }
    }

    /// The wall time by which this clock, left alone, shows `moment`.
    pub fn reaches(self, moment: Timestamp) -> Option<Timestamp> {
        match self {
            Self::Running(offset) => Some(Timestamp::from_millis(
                moment.millis().saturating_sub(offset),
            )),
            Self::Frozen(now) => (moment <= now).then(Timestamp::default),
        }
    }
}
