//! Every kind of resource that has pages. One list view and one detail view serve them all.

pub mod cleo;
mod collection;
pub mod penny;
pub mod stripe;
pub mod webhooks;

pub use self::collection::{Collection, Group, Heading};
use super::offers::{Offer, business};

pub const ALL: &[&Collection] = &[
    &cleo::PAYMENTS,
    &cleo::PAYABLES,
    &cleo::INVOICES,
    &cleo::CONTACTS,
    &cleo::STATEMENT,
    &cleo::BANK_ACCOUNTS,
    &penny::ACCOUNTS,
    &penny::TRANSACTIONS,
    &penny::CARDS,
    &stripe::PAYMENT_INTENTS,
    &stripe::CHECKOUT_SESSIONS,
    &stripe::CHARGES,
    &stripe::REFUNDS,
    &stripe::DISPUTES,
    &stripe::CUSTOMERS,
    &stripe::PAYMENT_METHODS,
    &stripe::SETUP_INTENTS,
    &stripe::PRODUCTS,
    &stripe::PRICES,
    &stripe::PAYOUTS,
    &stripe::STATEMENT,
    &webhooks::EVENTS,
    &webhooks::DELIVERIES,
    &webhooks::ENDPOINTS,
];

pub fn at(slug: &str) -> Option<&'static Collection> {
    ALL.iter().copied().find(|it| it.slug == slug)
}

pub fn of_id(id: &str) -> Option<&'static Collection> {
    // Stripe's events and endpoints are in the same lists as the others'.
    match id.split_once('_') {
        Some(("evt", _)) => return Some(&webhooks::EVENTS),
        Some(("we", _)) => return Some(&webhooks::ENDPOINTS),
        _ => {}
    }
    let has_it = |it: &&Collection| {
        id.strip_prefix(it.kind)
            .is_some_and(|rest| rest.starts_with('_'))
    };
    ALL.iter().copied().find(has_it)
}

/// Every offer that runs this operation.
pub fn offers_of(operation: &str) -> impl Iterator<Item = &'static Offer> {
    let all = ALL
        .iter()
        .flat_map(|it| it.creators.iter().chain(it.offers));
    all.chain([&business::SETTINGS])
        .filter(move |it| it.operation == operation)
}
