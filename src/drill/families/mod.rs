//! The families of cases. Each is one file, and one entry in [`ALL`].

mod basic;
mod buyer_retry;
mod crowd;
mod double_submit;
mod family;
mod fate;
mod instances;
mod lag;
mod lead_up;
mod outage;
mod restart;
mod second;
mod slow;
mod throttle;
mod twins;
mod two_tabs;
mod webhooks;

pub use self::family::{Clean, Family};

/// The simplest first, since the report shows the first run that fails for each cause.
pub const ALL: [&Family; 16] = [
    &basic::FAMILY,
    &double_submit::FAMILY,
    &two_tabs::FAMILY,
    &buyer_retry::FAMILY,
    &instances::FAMILY,
    &webhooks::FAMILY,
    &restart::FAMILY,
    &outage::FAMILY,
    &second::FAMILY,
    &throttle::FAMILY,
    &slow::FAMILY,
    &lag::FAMILY,
    &crowd::FAMILY,
    &twins::FAMILY,
    &fate::FAMILY,
    &lead_up::FAMILY,
];

pub fn named(name: &str) -> Option<&'static Family> {
    ALL.into_iter().find(|it| it.name == name)
}

/// The cases that most often find a flaw, and show it most plainly.
const LIKELIEST: [&str; 10] = [
    "two_tabs",
    "double_submit:withheld",
    "after_commit:drop",
    "webhooks:duplicate",
    "buyer_retry:no_answer",
    "restart:after",
    "after_commit:error",
    "instances:withheld",
    "webhooks:early",
    "lag:shows",
];

/// The lower, the sooner a case of this name runs, and the likelier it is to stand for its cause.
pub fn likelihood(name: &str) -> usize {
    LIKELIEST
        .iter()
        .position(|&it| it == name)
        .unwrap_or(LIKELIEST.len())
}
