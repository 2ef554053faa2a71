//! The Stripe dialect: card payments, in bracketed forms and minor units.
//!
//! Its objects and its parameters are tables and not types, because most of their fields are only
//! echoed. `objects` stores what those tables describe, and `conventions` has what every route shares.

mod account;
pub mod balance;
pub mod buyer;
mod cards;
mod charges;
mod checkout;
mod conventions;
mod customers;
mod dialect;
mod disputes;
mod events;
mod intents;
mod objects;
mod payment_intents;
mod payouts;
mod prelude;
mod products;
mod refunds;
mod setup_intents;
mod webhook_endpoints;

pub use self::conventions::money::currency_of;
pub use self::dialect::DIALECT;
pub use self::objects::{Members, Object};
use crate::operation::Catalog;

fn register(catalog: &mut Catalog) {
    catalog.add("Stripe: payment intents", payment_intents::operations());
    catalog.add("Stripe: checkout", checkout::operations());
    catalog.add("Stripe: customers", customers::operations());
    catalog.add("Stripe: cards", cards::payment_methods::operations());
    catalog.add("Stripe: cards", cards::sources::operations());
    catalog.add("Stripe: setup intents", setup_intents::operations());
    catalog.add("Stripe: charges", charges::operations());
    catalog.add("Stripe: refunds", refunds::operations());
    catalog.add("Stripe: disputes", disputes::operations());
    catalog.add("Stripe: products", products::operations());
    catalog.add("Stripe: balance", balance::operations());
    catalog.add("Stripe: balance", payouts::operations());
    catalog.add("Stripe: balance", account::operations());
    catalog.add("Stripe: webhooks", webhook_endpoints::operations());
    catalog.add("Stripe: webhooks", events::operations());

    events::register(catalog);

    catalog.jobs.extend([
        &balance::MAKE_AVAILABLE,
        &balance::ANNOUNCE,
        &charges::LAPSE,
        &checkout::EXPIRE,
        &disputes::OPEN,
        &disputes::DECIDE,
        &payment_intents::LAPSE,
        &payouts::ARRIVE,
        &refunds::FINISH,
    ]);
}
