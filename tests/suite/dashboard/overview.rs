//! The front page: the money, the APIs in use, what waits, and the first steps.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, words};
use crate::harness::Server;

/// The words of the card that has this id, which is empty if there is none.
fn card(page: &str, id: &str) -> String {
    let card = between(page, &format!("id=\"{id}\""), "</section>").pop();
    words(&card.unwrap_or_default())
}

fn waiting(page: &str) -> String {
    card(page, "card-Waiting-for-you")
}

#[test]
fn the_money_comes_first_and_each_row_that_waits_says_who_owes_it() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "
contacts: {a: {name: A}, n: {name: N, bankAccount: null}}
payables:
  b: {contact: a, amount: 100, status: pending_approval, at: -9d, every: 1d}
  c: {contact: a, amount: 400, status: approved, memo: Rent}
  d: {contact: n, amount: 500, status: approved}
invoices: {i: {contact: a, lineItems: [{description: Design, unitPrice: 200}], status: sent, at: -9d, dueDate: -2d}}
payments: {p: {contact: a, amount: 300, status: failed}}",
    );

    let page = viewer.open(&business.dashboard());

    assert!(words(&page).starts_with("Overview Cleo balance $"));
    for row in [
        "A $1.00 You owe Pending approval Approve",
        "A $4.00 You owe Approved Rent Pay",
        "N $5.00 You owe Approved Its contact has no bank account A",
        "A $3.00 You owe Failed R03 No such account",
        "A $2.00 Owed to you Overdue Design",
    ] {
        assert!(waiting(&page).contains(row), "{row}: {}", waiting(&page));
    }
    let all = viewer.follow(&page, "All awaiting approval");
    assert_eq!(between(&all, "<tr id=\"", "\"").len(), 10);
}

#[test]
fn a_failed_payment_stops_waiting_once_its_money_is_sent_again() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "
contacts: {a: {name: A}}
payables: {b: {contact: a, amount: 100, status: payment_failed, at: -9d}}
payments: {earlier: {contact: a, amount: 300, at: -20d}, p: {contact: a, amount: 300, status: failed}}",
    );
    let home = business.dashboard();
    let rows = || between(&viewer.open(&home), "<tr id=\"waiting-", "\"");
    assert_eq!(rows(), ["payable_b", "payment_p"]);
    assert!(waiting(&viewer.open(&home)).contains("Payment failed R03 No such account"));

    viewer.press(&home, "Retry");
    business.settle();
    assert_eq!(rows(), ["payment_p"]);

    business
        .payment("contact_a", 300)
        .keyed()
        .send()
        .expect(201);
    assert_eq!(rows(), [""; 0]);
}

#[test]
fn the_menu_and_the_tiles_have_the_apis_in_use_and_the_others_are_a_link_away() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    let apis = ["Cleo", "Penny", "Stripe"];
    for (fixture, used) in [
        ("balance: 500", &apis[..]),
        ("contacts: {a: {name: A}}", &["Cleo"]),
        (
            "cards: {c: {account: operating, cardholder_name: Ada}}",
            &["Penny"],
        ),
        ("stripeCustomers: {a: {name: A}}", &["Stripe"]),
    ] {
        let business = server.business();
        business.load(fixture);

        let page = viewer.open(&business.dashboard());

        let menu = between(&page, "<nav class=\"menu\"", "</nav>").remove(0);
        for part in [words(&menu), card(&page, "balances")] {
            let shown: Vec<_> = apis.into_iter().filter(|it| part.contains(it)).collect();
            assert_eq!(shown, used, "{part}");
        }
        if used == ["Stripe"] {
            let others = viewer.follow(&page, "Other APIs");
            let contacts = viewer.follow(&others, "Contacts");
            assert_says(&contacts, &["New contact"]);
            assert!(contacts.contains("Payables</a>"));
        }
    }
}

#[test]
fn the_first_steps_outlast_the_demo_and_other_requests() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    let again = |page: &str| viewer.open(&between(page, "data-live=\"", "\"").remove(0));
    let empty = viewer.open("/");
    let business = server.business_of("demo");
    let home = business.dashboard();

    business
        .put("/_sandbox/fixture")
        .json(json!({"builtin": "demo"}))
        .send()
        .expect(200);
    let with_demo = again(&empty);
    assert_says(&again(&with_demo), &["Cleo balance", "1. Pay $125"]);
    let hidden = viewer.follow(&with_demo, "Hide these steps");
    assert!(!hidden.contains("1. Pay $125"));
    assert_says(
        &viewer.follow(&hidden, "Show the first steps"),
        &["1. Pay $125"],
    );

    let step = business
        .payment("contact_example", 12_500)
        .key("first-payment");
    step.clone()
        .fault("after_commit:drop")
        .try_send()
        .unwrap_err();
    for _ in 0..7 {
        business.contact();
    }
    assert_says(&viewer.open(&home), &["2. Send it again"]);
    server.business().contact();
    assert_says(&again(&empty), &["Businesses", "2. Send it again"]);

    step.send().expect(201);
    assert!(!again(&with_demo).contains("2. Send it again"));
}
