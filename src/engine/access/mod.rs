//! Who may call the server, and which addresses its webhooks may reach.

pub mod address_guard;
pub mod token;
