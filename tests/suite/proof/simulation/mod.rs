//! Seeded histories, played to the real server and to an independent model, which must agree.

mod card_payments;
mod model;
mod names;
mod observer;
mod run;
mod shrink;
mod snapshots;
mod step;
mod wire;
mod workload;

use std::collections::BTreeSet;
use std::time::Instant;

use super::scale;
use crate::harness::{Database, Server};
use model::{Fate, Model, Prediction};
use run::Stage;
use workload::HISTORY_LENGTH;

#[test]
fn the_server_agrees_with_the_model() {
    simulate(vec![scale::server(&Database::new())], 2000);
}

#[test]
#[ignore = "needs Postgres"]
fn two_servers_on_one_postgres_agree_with_the_model() {
    let database = Database::postgres();
    simulate(
        vec![scale::server(&database), scale::server(&database)],
        500,
    );
}

#[test]
fn the_histories_reach_every_kind_of_answer() {
    let mut reached = BTreeSet::new();
    for history in (1..=200).map(workload::history) {
        let mut model = Model::new(history.start);
        for step in history.steps {
            let sent = model.time.subscriptions.iter().flat_map(|it| &it.events);
            reached.extend(sent.map(|event| format!("a webhook of {}", event.change)));
            for event in model.time.events.drain(..) {
                let kind = event.resource.split('#').next().unwrap();
                reached.insert(format!("an event {kind}.{}", event.change));
            }
            if model.cleo.balance()["available"].as_i64() < Some(0) {
                reached.insert("a negative balance".to_owned());
            }
            if matches!(step.act, step::Act::ResetToFixture) {
                reached.insert("a reset to a fixture".to_owned());
            }
            if let Prediction::Request {
                fate: Fate::Answered(answer),
                ..
            } = model.apply(step.number, &step.act)
            {
                let code = answer.body["error"]["code"].as_str().unwrap_or("ok");
                let replay = if answer.is_replay { " replayed" } else { "" };
                reached.insert(format!("{} {code}{replay}", answer.status));
            }
        }
    }
    let wanted = [
        "200 ok replayed",
        "201 ok replayed",
        "400 validation_error replayed",
        "404 not_found replayed",
        "403 feature_unavailable",
        "403 payments_locked",
        "403 setup_incomplete",
        "409 duplicate_contact",
        "409 idempotency_conflict",
        "409 invalid_state",
        "409 payment_unconfirmed",
        "422 approval_required",
        "422 contact_not_payable",
        "422 idempotency_mismatch",
        "422 insufficient_balance",
        "422 insufficient_funds",
        "422 payment_in_progress",
        "429 rate_limited",
        "500 internal_error",
        "500 payment_unconfirmed",
        "504 payment_unconfirmed",
        "a reset to a fixture",
        "a webhook of overdue",
        "a webhook of completed",
        "an event payable.partially_paid",
        "an event payable.updated",
        "an event invoice.partially_paid",
        "an event invoice.payment_returned",
        "an event balance_transaction.updated",
        "a negative balance",
    ];
    for answer in wanted {
        assert!(reached.contains(answer), "no history reaches {answer}");
    }
}

/// Plays a history for each seed from the first on, until the steps are done.
fn simulate(servers: Vec<Server>, default_steps: u64) {
    let steps = usize::try_from(scale::number("PLAYMONEY_TEST_STEPS", default_steps)).unwrap();
    let (mut stage, began, mut played) = (Stage::new(servers), Instant::now(), 0);
    for seed in (scale::first_seed()..).take(steps.div_ceil(HISTORY_LENGTH)) {
        let history = workload::history(seed);
        if let Err(difference) = stage.play(&history) {
            played += difference.steps;
            println!(
                "Seed {seed} differs after {played} steps:\n{:#}\n",
                difference.error
            );
            let (history, difference) = shrink::shrink(&mut stage, history, difference);
            let lines: Vec<_> = history.steps.iter().map(ToString::to_string).collect();
            panic!(
                "PLAYMONEY_TEST_SEED={seed} differs from the model. Shrunk, from {}:\n{}\n{:#}",
                history.start,
                lines.join("\n"),
                difference.error,
            );
        }
        played += HISTORY_LENGTH;
        if played % 25_000 == 0 || played >= steps {
            println!(
                "{played} steps with no difference, up to seed {seed}, in {:.0?}",
                began.elapsed()
            );
        }
    }
}
