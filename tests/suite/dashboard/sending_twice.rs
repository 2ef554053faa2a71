//! A form acts once under its key, with no script too.

use serde_json::json;

use super::scene;
use super::viewer::{Form, Viewer, assert_says, form, forms};
use crate::harness::{Business, OPERATING, Server, race};

fn payment(viewer: &Viewer, business: &Business) -> Form {
    let page = viewer.open(&format!("{}/payments", business.dashboard()));
    form(&page, "Create").with("text:contactId", "contact_example")
}

#[test]
fn a_key_is_spent_by_a_success_and_not_by_a_refusal() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let form = payment(&viewer, &business);
    let pay = |dollars| viewer.submit(&form.clone().with("USD:amount", dollars));

    pay("0").expect(400);
    pay("99999").expect(422);
    pay("1").expect(303);
    assert_says(
        &pay("1").expect(200).text,
        &["sent before, and went through."],
    );
    assert_says(&pay("2").expect(409).text, &["with other values"]);
    assert_eq!(business.available(), 999_900);

    let another = payment(&viewer, &business).with("USD:amount", "1");
    viewer.submit(&another).expect(303);
    assert_eq!(business.available(), 999_800);
}

#[test]
fn every_button_of_every_page_is_done_at_most_once() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    scene::fill(&business, "Acme");
    let pages = viewer.crawl(&business.dashboard());
    let mut all: Vec<_> = pages.values().flat_map(|page| forms(page)).collect();
    all.retain(|it| it.label != "Payment link");
    all.sort_by_key(|it| (it.label.starts_with("Reset"), it.label.clone()));
    all.dedup_by_key(|it| it.label.clone());

    let mut done = Vec::new();
    for form in all.iter().filter(|it| viewer.submit(it).status < 400) {
        let again = viewer.submit(form).expect(200).text;
        assert_says(&again, &["Nothing more was done"]);
        assert!(!again.contains("whsec_") && !again.contains("pm_test_"));
        done.push(form.label.as_str());
    }

    for label in ["+1 day", "Make a fork", "Remove all", "Reset to empty"] {
        assert!(done.contains(&label), "{done:?}");
    }
}

#[test]
fn posts_that_race_make_one_endpoint() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = viewer.open(&format!("{}/endpoints", business.dashboard()));
    let form = form(&page, "Create").with("text:url", "inbox:app");

    let replies = race(vec![viewer.post(&form); 8]);

    let shown = replies.iter().filter(|it| it.text.contains("whsec_"));
    assert_eq!(shown.count(), 1);
    assert_eq!(business.list("/v1/webhook-endpoints").len(), 1);
}

#[test]
fn a_key_outlasts_the_week_after_which_penny_forgets_its_own() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = viewer.open(&format!("{}/accounts/{}", business.dashboard(), OPERATING));
    let fields = json!({"direction": "credit", "amount": "9.00"}).to_string();
    let form = form(&page, "Simulate a payment").with("with", &fields);

    viewer.submit(&form).expect(303);
    business.advance_seconds(8 * 86_400);
    viewer.submit(&form).expect(200);

    assert_eq!(business.list("/transactions").len(), 1);
}

#[test]
fn a_key_whose_server_died_before_settling_it_never_runs_again() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let form = payment(&viewer, &business).with("USD:amount", "1");
    viewer.submit(&form).expect(303);

    let mut state = r#""stored":{"status":204,"body":null}"#.to_owned();
    for (expires, said) in [
        ("2999", "has not finished"),
        ("2001", "may have gone through"),
    ] {
        let reserved = format!(r#""reserved":{{"expires":"{expires}-01-01T00:00:00.000Z"}}"#);
        server.database.execute(&format!(
            "UPDATE idempotency_keys SET document = replace(document, '{state}', '{reserved}')"
        ));
        state = reserved;
        assert_says(&viewer.submit(&form).expect(409).text, &[said]);
    }

    assert_eq!(business.available(), 999_900);
}
