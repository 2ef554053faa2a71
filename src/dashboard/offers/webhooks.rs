//! The buttons of deliveries and endpoints.

use super::offer::{Field, Input, Offer, field, offer};
use crate::dashboard::view::json::Members;

const URL: Field = field("URL", "url", Input::Text("inbox:app")).required();
const EVENTS: Field =
    field("Events", "events", Input::List).hint("All, or such as payment.*, card.*");

pub const DELIVERY: &[Offer] = &[offer("Redeliver", "redeliver_webhook")];

pub const NEW_ENDPOINT: &[Offer] =
    &[offer("New endpoint", "create_webhook_endpoint").asking(&[URL, EVENTS])];
pub const ENDPOINT: &[Offer] = &[
    offer("Enable", "update_webhook_endpoint")
        .only_if(|it| it.member("enabled") == false)
        .with(r#"{"enabled": true}"#),
    offer("Disable", "update_webhook_endpoint")
        .only_if(|it| it.member("enabled") == true)
        .with(r#"{"enabled": false}"#),
    offer("Edit", "update_webhook_endpoint").asking(&[URL, EVENTS]),
    offer("Rotate secret", "rotate_webhook_secret")
        .warning("The old secret signs too, for 24 hours."),
    offer("Delete", "delete_webhook_endpoint").warning("The deliveries that wait for it fail."),
];
