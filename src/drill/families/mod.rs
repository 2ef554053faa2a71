//! The families of cases. Each is one file, and one entry in [`ALL`].

mod basic;
mod crowd;
mod family;
mod fate;
mod lag;
mod outage;
mod restart;
mod second;
mod slow;
mod throttle;
mod twins;
mod webhooks;

pub use self::family::{Clean, Family};

/// The simplest first, since the report shows the first run that fails for each cause.
pub const ALL: [&Family; 11] = [
    &basic::FAMILY,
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
];

pub fn named(name: &str) -> Option<&'static Family> {
    ALL.into_iter().find(|it| it.name == name)
}
