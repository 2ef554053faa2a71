//! One key acts at most once.
//!
//! [`decide`] says what a request under a key gets, and [`Policy::state_after`] says what a
//! failure leaves behind. Both are pure. The pipeline calls them under the business's lock, in the
//! transaction that also holds the operation's effect.

mod decision;
mod fingerprint;
mod key;
mod policy;
mod race;
mod record;

pub use decision::{Attempt, Decision, Reason, decide};
pub use fingerprint::Fingerprint;
pub use key::{ARGUMENT, Key, KeyUse};
pub use policy::{Policy, Scope, Unconfirmed};
pub use race::{KeysInFlight, Race};
pub use record::{KeyRecord, KeyState, Reservation, find_all};
