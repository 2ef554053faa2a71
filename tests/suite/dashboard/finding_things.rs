//! Search, what waits, and the way to the rest of every list that is cut.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, words};
use crate::harness::{Business, Server};

fn load(business: &Business, fixture: &str) {
    let fixture = format!("clock: {{now: 2030-03-04 09:00, frozen: true}}\n{fixture}");
    business
        .put("/_sandbox/fixture")
        .body(fixture)
        .send()
        .expect(200);
}

/// The page that the link with this text leads to.
#[track_caller]
fn follow(viewer: &Viewer, page: &str, text: &str) -> String {
    let (before, _) = page
        .split_once(&format!(">{text}</a>"))
        .unwrap_or_else(|| panic!("{}", words(page)));
    viewer.open(&between(before, "href=\"", "\"").pop().unwrap())
}

#[test]
fn search_finds_names_emails_memos_and_numbers_in_any_letter_case() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    load(
        &business,
        "
contacts: {acme: {name: Acme Élan, email: ap@acme.example}, other: {name: Other}}
payments: {p: {contact: other, amount: 123450, memo: payment_for_march}}
payables: {b: {contact: other, amount: 200, invoiceNumber: A-1042, externalId: invoice_77}}
invoices: {i: {contact: other, lineItems: [{description: Design, unitPrice: 300}]}}
withdrawals: {w: {amount: 910, memo: 'Say \"hi\"'}}
cards: {c: {account: operating, cardholder_name: Ada}}",
    );
    business.transfer("1.00").key("Acme").send().expect(201);
    let endpoint = business.post("/v1/webhook-endpoints");
    endpoint
        .json(json!({"url": "inbox:app"}))
        .send()
        .expect(201);

    for (wanted, found) in [
        ("Acme", "Acme Élan Active"),
        ("Acme", "It is also an idempotency key"),
        ("%C3%A9LAN", "Acme Élan Active"),
        ("AP@acme", "Acme Élan Active"),
        ("payment_for_march", "Other $1,234.50"),
        ("1234.50", "Other $1,234.50"),
        ("%241,234.5", "Other $1,234.50"),
        ("%242", "Other $2.00"),
        ("a-1042", "Other $2.00"),
        ("invoice_77", "Other $2.00"),
        ("%231", "Other $3.00"),
        ("design", "Other $3.00"),
        ("ada", "Ada $0.00"),
        ("9.1", "Withdrawal -$9.10"),
        ("%22HI%22", "Withdrawal -$9.10"),
        ("1.0", "Transfer -$1.00"),
        ("inbox:AP", "inbox:app *"),
    ] {
        assert_says(
            &viewer.open(&format!("{}/find?q={wanted}", business.dashboard())),
            &[found],
        );
    }
    viewer
        .get(&format!("{}/find?q=%25", business.dashboard()))
        .expect(404);
}

#[test]
fn a_search_reads_every_record_and_pages_through_its_matches() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    load(
        &business,
        "
contacts: {a: {name: A}}
payables:
  old: {contact: a, amount: 7, memo: needle, at: -9d}
  many: {contact: a, amount: 1, at: -2000m, every: 1m}
  some: {contact: a, amount: 2, memo: pin, status: approved, at: -39h, every: 1h}",
    );
    let open = |page: &str| viewer.open(&format!("{}/{page}", business.dashboard()));
    let rows = |page: &str| between(page, "<tr id=\"", "\"");

    assert_says(&open("find?q=needle"), &["A $0.07"]);
    assert_says(
        &open("payables?q=needle&status=approved"),
        &["No payables match."],
    );
    let first = open("find?q=pin");
    let second = follow(&viewer, &first, "See older ones");
    let third = follow(&viewer, &second, "Older");
    let newest_first = (1..=40).rev().map(|it| format!("payable_some_{it}"));
    assert_eq!(
        [first, second, third].map(|it| rows(&it)).concat(),
        newest_first.collect::<Vec<_>>()
    );
}

#[test]
fn a_key_with_more_attempts_than_its_page_shows_still_says_that_money_moved() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let contact = business.contact();
    business.payment(&contact, 100).key("k").send().expect(201);
    for _ in 0..1_000 {
        business.payment(&contact, 200).key("k").send().expect(409);
    }

    let page = viewer.open(&format!("{}/key?name=k", business.dashboard()));

    assert_says(
        &page,
        &["Money moved once", "The newest 1000 of 1001 are shown"],
    );
}

#[test]
fn pages_that_rest_on_the_journal_say_when_it_has_dropped_requests() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.transfer("1.00").key("k").send().expect(201);
    let says_so = || {
        let open = |page| viewer.get(&format!("{}/{page}", business.dashboard())).text;
        ["requests?status=500", "key?name=k", "find?q=request_1"]
            .map(|page| open(page).contains("dropped its oldest"))
    };
    assert_eq!(says_so(), [false; 3]);

    server.database.execute(r#"UPDATE businesses SET document = replace(document, '"droppedThrough":0', '"droppedThrough":1')"#);

    assert_eq!(says_so(), [true; 3]);
}

#[test]
fn an_old_external_id_is_found_though_newer_ones_begin_with_it() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    load(
        &business,
        "
contacts: {a: {name: A}}
payables:
  old: {contact: a, amount: 7, externalId: erp-7, at: -9d}
  many: {contact: a, amount: 1, externalId: erp-70, at: -150m, every: 1m}",
    );

    let page = viewer.open(&format!("{}/find?q=erp-7", business.dashboard()));

    assert_says(&page, &["A $0.07", "A $0.01"]);
}

#[test]
fn what_waits_comes_before_the_balances_and_leads_to_the_rest() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    load(&business, "
contacts: {a: {name: A}}
payables: {b: {contact: a, amount: 100, status: pending_approval, at: -9d, every: 1d}}
invoices: {i: {contact: a, lineItems: [{description: D, unitPrice: 200}], status: sent, at: -9d, dueDate: -2d}}
payments: {p: {contact: a, amount: 300, status: failed}}");

    let page = viewer.open(&business.dashboard());

    let above = words(page.split("id=\"balances\"").next().unwrap());
    for row in ["$1.00 Pending approval", "$2.00 Overdue", "$3.00 Failed"] {
        assert!(above.contains(row), "{above}");
    }
    let all = follow(&viewer, &page, "All awaiting approval");
    assert_eq!(between(&all, "<tr id=\"", "\"").len(), 10);
}

#[test]
fn accounts_that_do_not_fit_are_a_link_away() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let account = |number| {
        (
            format!("z{number:02}"),
            json!({"name": format!("Z{number}"), "balance": "1.00"}),
        )
    };
    let accounts: serde_json::Map<_, _> = (0..50).map(account).collect();
    load(&business, &format!("accounts: {}", json!(accounts)));
    let home = business.dashboard();

    assert_says(
        &follow(&viewer, &viewer.open(&home), "All accounts"),
        &["Z49 $1.00"],
    );
    let sums = |page: &str| between(page, "<dt>", "</dt>").len();
    let first = viewer.open(&format!("{home}/ledger"));
    let all = business.read("/_sandbox/ledger")["accounts"]
        .as_array()
        .unwrap()
        .len();
    assert_eq!(
        sums(&first) + sums(&follow(&viewer, &first, "More accounts")),
        all
    );

    let filtered = viewer.open(&format!("{home}/ledger?source=some"));
    assert_says(
        &follow(&viewer, &filtered, "More accounts"),
        &["Only the entries of some"],
    );
}
