//! A business's row. Every transaction reads it, so it keeps the counts and due times that spare
//! queries of other tables.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::db::Value;
use crate::engine::faults::rule::Rule;
use crate::engine::system;
use crate::primitives::money::Cents;
use crate::primitives::number::Seconds;
use crate::primitives::string_enum;
use crate::primitives::text::Name;
use crate::primitives::time::Timestamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BusinessId(pub i64);

impl BusinessId {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix("business_")?;
        let id = i64::from_str_radix(digits, 16).ok();
        id.filter(|&id| id >= 0).map(Self)
    }

    /// The row of `businesses` for data that no business has: a draft, or what a reset left. Its
    /// `seen_wall` is the time from which the data may be deleted, and 0 once that has begun.
    pub fn of_loose_data(data_id: i64) -> Self {
        Self(-data_id)
    }
}

impl std::fmt::Display for BusinessId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "business_{:012x}", self.0)
    }
}

impl From<BusinessId> for Value {
    fn from(id: BusinessId) -> Self {
        id.0.into()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Business {
    /// Each reset starts a new one. Work that began in an earlier epoch commits nothing.
    pub epoch: i64,
    /// What its data is stored under, if not its own id. Changing it replaces all the data at once.
    pub data_id: Option<i64>,
    pub settings: Settings,
    pub clock: Clock,
    /// When something was last recorded. The clock reads no earlier, even if wall time steps back.
    pub last_record_at: Timestamp,
    /// With `sequence`, decides every drawn value.
    pub seed: i64,
    /// Orders everything that the business records.
    pub sequence: i64,
    /// Up to this sequence, records are what the business opened with, and `listLag` hides none.
    #[serde(default)]
    pub opening_sequence: i64,
    /// How many requests the journal has taken.
    pub requests: i64,
    /// How many keys it has stored. A refused request stores one, and no record.
    #[serde(default)]
    pub keys: i64,
    #[serde(default)]
    pub journal_size: JournalSize,
    /// How many changes it has announced to watchers, in all its epochs.
    #[serde(default)]
    pub changes: i64,
    /// How many transactions have written to its data, the journal aside.
    #[serde(default)]
    pub revision: i64,
    pub has_vendor_write: bool,
    pub webhook_endpoints: u32,
    pub fault_rules: Vec<Rule>,
    /// No job is due before this.
    pub next_job_at: Option<Timestamp>,
    /// No webhook attempt can start before this.
    pub next_attempt_at: Option<Timestamp>,
    /// The wall time when the oldest webhook attempt in flight is given up for lost.
    pub attempt_lost_at: Option<Timestamp>,
    pub advancing: Option<AdvanceLease>,
    pub rate_window: Option<RateWindow>,
    #[serde(default)]
    pub failed_jobs: Vec<FailedJob>,
}

/// The journal's size, counted in blocks of calls so that it is known without a query.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JournalSize {
    /// The sequence of the last call that was dropped for want of room.
    pub dropped_through: i64,
    /// The sequence with which each full block ends, oldest first.
    pub block_ends: Vec<i64>,
    pub bytes_in_last_block: usize,
}

/// A scheduled step that failed and was set aside. Its resource stays as it was.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FailedJob {
    pub kind: String,
    pub resource_id: String,
    pub due_at: Timestamp,
    pub error: String,
}

/// The right to move the clock, held by one advance at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdvanceLease {
    pub owner: i64,
    pub until_wall: Timestamp,
}

/// A second of the rate limit. It starts with its first request, so that a burst never straddles two windows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RateWindow {
    pub ends: Timestamp,
    pub requests: u32,
}

impl Business {
    /// The `business_id` of its rows in the tables of `BUSINESS_DATA`.
    pub fn stored_under(&self, own: BusinessId) -> i64 {
        self.data_id.unwrap_or(own.0)
    }

    pub fn new(epoch: i64) -> Self {
        Self {
            epoch,
            data_id: None,
            settings: Settings::default(),
            clock: Clock::Running(0),
            last_record_at: Timestamp::default(),
            seed: system::random_number(),
            sequence: 0,
            opening_sequence: 0,
            requests: 0,
            keys: 0,
            journal_size: JournalSize::default(),
            changes: 0,
            revision: 0,
            has_vendor_write: false,
            webhook_endpoints: 0,
            fault_rules: Vec::new(),
            next_job_at: None,
            next_attempt_at: None,
            attempt_lost_at: None,
            advancing: None,
            rate_window: None,
            failed_jobs: Vec::new(),
        }
    }

    /// About how many rows its data has, the journal aside.
    pub fn rows(&self) -> i64 {
        self.sequence + self.keys
    }

    /// The wall time when the worker must look at this business, even if no request comes.
    pub fn wakes_at(&self) -> Option<Timestamp> {
        // With no webhook endpoint, a job can wait for the next request, which runs it first.
        let job = self.next_job_at.filter(|_| self.webhook_endpoints > 0);
        let due = [job, self.next_attempt_at].into_iter().flatten();
        due.filter_map(|moment| self.clock.reaches(moment))
            .chain(self.attempt_lost_at)
            .min()
    }
}

/// Lowers a "nothing before this" bound to include `moment`.
pub fn lower_bound_to(bound: &mut Option<Timestamp>, moment: Timestamp) {
    *bound = Some(bound.map_or(moment, |bound| bound.min(moment)));
}

string_enum! {
    pub enum Feature { Balance, Invoices, PaymentLinks, SameDay }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub name: Name,
    /// While false, money writes are refused with `setup_incomplete`.
    pub verified: bool,
    /// While true, money writes are refused with `payments_locked`.
    pub payments_locked: bool,
    /// Using one of these is refused with `feature_unavailable`.
    pub disabled_features: Vec<Feature>,
    /// Payments above this many cents need an approved payable.
    pub approval_threshold: Option<Cents>,
    /// While true, a change of a contact's bank account sends its approved payables back for approval.
    #[serde(default)]
    pub reapprove_on_bank_change: bool,
    /// Vendor requests a second.
    pub rate_limit: Option<NonZeroU32>,
    /// For how many seconds, on the business's clock, something new stays out of the vendors' lists.
    #[serde(default)]
    pub list_lag: Seconds,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: Name::given("Sandbox business"),
            verified: true,
            payments_locked: false,
            disabled_features: Vec::new(),
            approval_threshold: None,
            reapprove_on_bank_change: false,
            rate_limit: None,
            list_lag: Seconds::default(),
        }
    }
}
