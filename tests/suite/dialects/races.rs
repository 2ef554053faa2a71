//! Requests under different keys that want the same thing at once.

use serde_json::json;

use super::scene::{CUTOFF, OPENING, Scene};
use crate::harness::{OPERATING, Reply, Request, race};

/// Races eight requests, half of them through a second server if the database allows one.
fn race_eight(scene: &Scene, request: impl Fn() -> Request) -> Vec<Reply> {
    let is_shared = scene.server.database.file().is_none();
    let sibling = is_shared.then(|| scene.server.sibling());
    let servers = [&scene.server, sibling.as_ref().unwrap_or(&scene.server)];
    race(servers.repeat(4).into_iter().map(|server| Request {
        address: server.address(),
        ..request()
    }))
}

#[track_caller]
fn assert_winners(replies: &[Reply], winners: usize, refusal: &str) {
    let (won, lost): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status < 300);
    assert_eq!(won.len(), winners, "{replies:?}");
    assert!(
        lost.iter()
            .all(|reply| reply.status < 500 && reply.code() == refusal),
        "{lost:?}"
    );
}

#[test]
fn payments_of_one_payable_make_one() {
    let scene = Scene::new();
    let payable = scene.submitted_payable(&scene.contact());
    assert_winners(
        &race_eight(&scene, || scene.payment_of(&payable)),
        1,
        "payment_in_progress",
    );
    assert_eq!(scene.available(), OPENING - 2_500);
}

#[test]
fn parts_that_race_never_pay_past_the_total() {
    let scene = Scene::new();
    let (payable, invoice) = (
        scene.submitted_payable(&scene.contact()),
        scene.sent_invoice(),
    );
    for (winners, refusal) in [
        (1, "payment_in_progress"),
        (1, "payment_in_progress"),
        (0, "invalid_state"),
    ] {
        assert_winners(
            &race_eight(&scene, || scene.part_of(&payable, 1_000)),
            winners,
            refusal,
        );
        scene.settle();
    }
    scene.assert_progress(&payable, "approved", 2_000, 500);
    assert_winners(
        &race_eight(&scene, || scene.invoice_part(&invoice, 9_000)),
        3,
        "invalid_state",
    );
    assert_eq!(scene.available(), OPENING - 2_000 + 27_000);
}

#[test]
fn returns_of_one_deposit_take_it_back_once() {
    let scene = Scene::new();
    let deposit = scene.deposit(700).send().expect(201).id();
    scene.settle();
    assert_winners(
        &race_eight(&scene, || scene.outcome(&deposit, "return")),
        1,
        "invalid_state",
    );
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn posts_to_a_payment_page_pay_once() {
    let scene = Scene::new();
    let page = scene.pay_page(&scene.sent_invoice());
    let replies = race_eight(&scene, || scene.server.request("POST", &page));
    let mut statuses: Vec<_> = replies.iter().map(|it| it.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
    assert_eq!(scene.available(), OPENING + 30_000);
}

#[test]
fn invoices_take_numbers_with_no_gap_or_repeat() {
    let scene = Scene::new();
    let contact = scene.contact();
    let replies = race_eight(&scene, || scene.invoice(&contact));
    let mut numbers: Vec<_> = replies
        .iter()
        .map(|it| it["number"].as_i64().unwrap())
        .collect();
    numbers.sort_unstable();
    assert_eq!(numbers, [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn neither_dialect_is_overdrawn() {
    let scene = Scene::new();
    assert_winners(
        &race_eight(&scene, || scene.withdrawal(300_000)),
        3,
        "insufficient_balance",
    );
    assert_winners(
        &race_eight(&scene, || scene.transfer("3000.00")),
        3,
        "insufficient_funds",
    );
}

#[test]
fn one_contact_gets_an_email() {
    let scene = Scene::new();
    let create = || {
        scene.write(
            "/v1/contacts",
            json!({"name": "Acme", "email": "ap@acme.example"}),
        )
    };
    assert_winners(&race_eight(&scene, create), 1, "duplicate_contact");
}

#[test]
fn one_update_gets_a_version() {
    let scene = Scene::new();
    let rename = || {
        scene
            .patch(&format!("/accounts/{OPERATING}"))
            .json(json!({"name": "Mine", "version": 1}))
    };
    assert_winners(&race_eight(&scene, rename), 1, "version_conflict");
}

#[test]
fn a_cancel_against_the_cutoff_has_exactly_one_outcome() {
    let scene = Scene::new();
    let payments: Vec<_> = (0..16).map(|_| scene.pay()).collect();
    let mut requests: Vec<_> = payments
        .iter()
        .map(|id| scene.action(id, "cancel"))
        .collect();
    requests.insert(
        2,
        scene
            .post("/_sandbox/clock/advance")
            .json(json!({"to": CUTOFF})),
    );
    let mut replies = race(requests);
    replies.remove(2).expect(200);
    scene.settle();

    let mut available = OPENING;
    for (id, cancel) in payments.iter().zip(replies) {
        if cancel.status == 200 {
            assert_eq!(scene.history(id), ["created", "cancelled"]);
        } else {
            cancel.expect_error(409, "invalid_state");
            assert_eq!(scene.history(id), ["created", "processing", "completed"]);
            available -= 2_500;
        }
    }
    assert_eq!(scene.balance(), [available, 0, 0]);
}
