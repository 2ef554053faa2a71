//! Search, what waits, and the way to the rest of every list that is cut.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, words};
use crate::harness::Server;

#[test]
fn search_finds_names_emails_memos_and_numbers_in_any_letter_case() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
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
        ("2.00+USD", "Other $2.00"),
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
    business.load(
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
    let second = viewer.follow(&first, "See older ones");
    let third = viewer.follow(&second, "Older");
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
    business.load(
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
    business.load(&format!("accounts: {}", json!(accounts)));
    let home = business.dashboard();

    assert_says(
        &viewer.follow(&viewer.open(&home), "All accounts"),
        &["Z49 $1.00"],
    );
    let sums = |page: &str| between(page, "<dt>", "</dt>").len();
    let first = viewer.open(&format!("{home}/ledger"));
    let all = business.read("/_sandbox/ledger")["accounts"]
        .as_array()
        .unwrap()
        .len();
    assert_eq!(
        sums(&first) + sums(&viewer.follow(&first, "More accounts")),
        all
    );

    let filtered = viewer.open(&format!("{home}/ledger?source=some"));
    assert_says(
        &viewer.follow(&filtered, "More accounts"),
        &["Only the entries of some"],
    );
}

#[test]
fn search_ignores_accents_and_quotes_and_takes_a_part_of_an_id() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "
contacts: {a: {name: Juniper Café}, b: {name: Søren Straße}, c: {name: Cafeteria, status: archived}}
payments: {p: {contact: a, amount: 700}, q: {contact: b, amount: 900}}
payables: {b: {contact: a, amount: 300}}",
    );
    let made = business.payment("contact_b", 1_100).key("order-7").send();
    let (id, request) = (made.id(), made.header("request-id").unwrap());
    let event = business.read("/v1/events").data().remove(0);
    let event = event["id"].as_str().unwrap();
    let find = |wanted: &str| {
        let query: String = form_urlencoded::byte_serialize(wanted.as_bytes()).collect();
        viewer.open(&format!("{}/find?q={query}", business.dashboard()))
    };

    for (wanted, found) in [
        ("cafe", "Juniper Café Active"),
        ("CAFÉTERIA", "Cafeteria Archived"),
        ("soren strasse", "Søren Straße Active"),
        ("cafe", "Juniper Café $7.00"),
        ("cafe", "Juniper Café $3.00"),
        (&id[id.len() - 8..], "Søren Straße $11.00"),
        (&format!("{}…", &id[..id.len() - 3]), "Søren Straße $11.00"),
        (&format!("\"{id}\","), "$11.00 · Søren Straße"),
        (&format!("\"id\": \"{id}\""), "$11.00 · Søren Straße"),
        ("'order-7'", "Money moved once"),
        (&event[event.len() - 12..], "payment.created"),
        (&request[request.len() - 12..], "201 POST /v1/payments"),
    ] {
        assert_says(&find(wanted), &[found]);
    }
    assert!(!words(&find("cafe")).contains("$9.00"));
    let every_payment = format!("{}/payments?q=payment", business.dashboard());
    assert_says(&viewer.open(&every_payment), &["No payments match"]);
}

#[test]
fn the_path_filter_takes_a_part_a_template_or_a_url() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let id = business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .id();
    business
        .post(&format!("/v1/payments/{id}/cancel"))
        .keyed()
        .send()
        .expect(200);

    for (filter, count) in [
        ("CANCEL", 1),
        ("/v1/payments", 2),
        ("/v1/payments/%7Bid%7D/cancel", 1),
        ("http://localhost:7529/v1/contacts%3Flimit=1", 1),
        ("v1_payments", 0),
        ("%25", 0),
    ] {
        let page = viewer.open(&format!("{}/requests?path={filter}", business.dashboard()));
        assert_eq!(between(&page, "<tr id=\"", "\"").len(), count, "{filter}");
    }
}
