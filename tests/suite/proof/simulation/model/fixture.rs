//! The one fixture that histories load, and the business that it should make.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::Model;
use crate::proof::simulation::step::CleoWrite;

/// Its payment may be on its way or done, by the day of the week.
const AGE: SignedDuration = SignedDuration::from_hours(60);

/// It names the fixture's resources, as a step's number names others.
const STEP: usize = 0;

pub fn document(now: Timestamp) -> Value {
    let lines = json!([{"description": "Design", "unitPrice": 700}]);
    json!({
        "clock": {"now": now, "frozen": true},
        "contacts": {"acme": {"name": "Acme"}},
        "payments": {"rent": {"contact": "acme", "amount": 4200, "at": now - AGE}},
        "invoices": {"design": {"contact": "acme", "lineItems": lines, "status": "sent"}},
        "webhookEndpoints": {"app": {"url": "inbox:fixture"}},
    })
}

pub fn loaded(now: Timestamp) -> Model {
    let mut model = Model::new(now - AGE);
    let run = |model: &mut Model, write| {
        model.cleo.run(STEP, &write, &mut model.time).unwrap();
    };
    let (contact, account) = (format!("contact#{STEP}"), Some("000123456789"));
    run(
        &mut model,
        CleoWrite::CreateContact {
            email: None,
            account,
        },
    );
    run(
        &mut model,
        CleoWrite::PayContact {
            contact: contact.clone(),
            cents: 4200,
            same_day: false,
        },
    );
    model.pass_time(now);
    run(
        &mut model,
        CleoWrite::CreateInvoice {
            contact,
            cents: 700,
            due: None,
        },
    );
    run(
        &mut model,
        CleoWrite::SendInvoice(format!("invoice#{STEP}")),
    );

    // Its history sends no webhook, and `listLag` never hides it.
    model.time.subscribe("fixture".to_owned(), "*");
    model.time.created.fill(Timestamp::MIN);
    model.fixture_time = Some(now);
    model
}
