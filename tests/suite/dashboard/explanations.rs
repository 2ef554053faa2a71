//! A page says what happened, in full and with no contradiction.

use serde_json::json;

use super::viewer::{Viewer, assert_says, filled, form, words};
use crate::harness::Server;

#[test]
fn a_keys_page_says_whether_money_moved() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let payment = business.payment(&business.contact(), 12_550);
    let page = |key| viewer.open(&format!("{}/key?name={key}", business.dashboard()));

    payment
        .clone()
        .key("stopped")
        .fault("after_reserve:error:500")
        .send();
    assert_says(
        &page("stopped"),
        &["No money moved", "Not run", "stopped it before it ran"],
    );
    assert!(!words(&page("stopped")).contains("It ran"));

    payment
        .clone()
        .key("lost")
        .fault("after_commit:drop")
        .try_send()
        .unwrap_err();
    let id = payment.key("lost").send().id();
    assert_says(
        &page("lost"),
        &[&format!("Money moved once $125.50 Pending {id}")],
    );

    business.transfer("1.00").key("lost").send().expect(201);
    assert_says(&page("lost"), &["Money moved once in each of 2 scopes"]);
    business.advance_seconds(8 * 86_400);
    business.transfer("1.00").key("lost").send().expect(201);
    assert_says(&page("lost"), &["Money moved 3 times"]);
}

#[test]
fn a_finding_shows_both_payments_however_many_retries_lie_between() {
    let server = Server::start();
    let business = server.business();
    let payment = business.payment(&business.contact(), 12_550);
    for phase in ["after_commit"].into_iter().chain(["before_reserve"; 11]) {
        let lost = payment.clone().key("first").fault(&format!("{phase}:drop"));
        lost.try_send().unwrap_err();
    }
    payment.key("second").send().expect(201);

    let page = Viewer::of(&server).open(&format!("{}/audit", business.dashboard()));

    for (made, key) in business
        .list("/v1/payments")
        .iter()
        .zip(["second", "first"])
    {
        assert_says(
            &page,
            &[&format!(
                "$125.50 Pending {} under the key {key}",
                made["id"].as_str().unwrap()
            )],
        );
    }
    assert_says(&page, &["more requests not shown"]);
}

#[test]
fn a_failed_payment_has_its_reason_in_words_and_no_arrival() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let id = business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .id();
    let page = format!("{}/payments/{id}", business.dashboard());
    assert_says(&viewer.open(&page), &["Expected arrival"]);

    viewer.press(&page, "Fail");

    assert_says(&viewer.open(&page), &["R03 No such account"]);
    assert!(!words(&viewer.open(&page)).contains("Expected arrival"));
}

#[test]
fn a_rule_shows_every_option() {
    let server = Server::start();
    let business = server.business();
    business.add_rule(json!({"method": "POST", "path": "/v1/payments", "phase": "after_reserve", "action": "delay", "seconds": 2.5, "hangUp": true, "probability": 0.5, "seed": 7}));
    business.add_rule(json!({"method": "GET", "path": "/v1/payments", "phase": "before_reserve", "action": "error", "status": 503, "code": "maintenance"}));

    let page = Viewer::of(&server).open(&format!("{}/faults", business.dashboard()));

    assert_says(
        &page,
        &[
            "after_reserve:delay 2.5 s hangs up",
            "0.5, with the seed 7",
            "error:503 code maintenance",
        ],
    );
}

#[test]
fn the_audit_is_green_only_for_what_it_knows() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = || viewer.open(&format!("{}/audit", business.dashboard()));
    let payment = business.payment(&business.contact(), 12_500);
    assert!(!page().contains("verdict good"));

    let lost = payment.clone().key("first").fault("after_commit:drop");
    lost.try_send().unwrap_err();
    payment.clone().key("first").send().expect(201);
    assert!(page().contains("verdict good"));

    payment.key("second").send().expect(201);
    assert!(!page().contains("verdict good"));
    let said = [
        "Cannot tell",
        "cannot know whether both were meant",
        "under the key first",
        "under the key second",
    ];
    assert_says(&page(), &said);
}

#[test]
fn a_key_that_its_route_ignored_is_shown_as_ignored() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    for _ in 0..2 {
        let account = json!({"name": "Tokyo", "currency": "JPY"});
        business
            .post("/accounts")
            .key("open-1")
            .json(account)
            .send()
            .expect(201);
    }
    let open = |page: &str| viewer.open(&format!("{}/{page}", business.dashboard()));

    assert_says(
        &open("requests"),
        &["201 POST /accounts Key ignored open-1"],
    );
    assert_says(&open("requests/1"), &["Key open-1 This route ignores keys"]);
    assert_says(
        &open("find?q=open-1"),
        &[
            "open-1 Key ignored",
            "so it protected nothing",
            "so a retry runs again",
        ],
    );
    let calls = business.list("/_sandbox/requests?key=open-1");
    assert_eq!(
        (calls.len(), &calls[0]["key"], &calls[0]["ignoredKey"]),
        (2, &json!(null), &json!("open-1"))
    );
}

#[test]
fn the_clock_says_how_far_it_went_or_that_nothing_was_on_its_way() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let press = |label| viewer.hear(&form(&viewer.open(&business.dashboard()), label));
    assert_eq!(
        press("Until settled"),
        "Nothing was on its way, so the clock has not moved"
    );

    business.freeze_at("2030-03-04T09:00:00-05:00");
    business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .expect(201);

    assert_eq!(
        press("Until settled"),
        "The clock moved on 1 day and 23 hours, to Wed Mar 6, 08:30"
    );
    assert!(press("Until settled").contains("Nothing was on its way"));
    assert!(press("+1 hour").contains("moved on 1 hour, to"));
}

#[test]
fn an_edit_says_so_only_if_it_made_a_draft_of_the_bill() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "contacts: {a: {name: A}}\npayables: {b: {contact: a, amount: 500, status: approved}}",
    );
    let page = format!("{}/payables/payable_b", business.dashboard());
    let edit = |amount| {
        viewer.hear(&filled(
            &viewer.open(&page),
            "Save",
            &[("text:contactId", "contact_a"), ("USD:amount", amount)],
        ))
    };

    assert_eq!(edit("5"), "The payable is updated");
    assert!(edit("6").contains("is a draft again"));
    assert_eq!(edit("7"), "The payable is updated");
}
