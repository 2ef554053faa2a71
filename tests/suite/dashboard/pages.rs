//! What the pages show.

use serde_json::json;

use super::scene;
use super::viewer::{Viewer, assert_says, between};
use crate::harness::Server;

const MARKUP: &str = "<script>alert(\"x\")</script>'><img/src=x>";

#[test]
fn every_link_leads_to_a_page_where_text_stays_text() {
    let server = Server::start();
    let business = server.business();
    scene::fill(&business, MARKUP);
    let (viewer, home) = (Viewer::of(&server), business.dashboard());

    let mut pages = viewer.crawl(&home);
    for listed in [
        "payments",
        "payables",
        "invoices",
        "contacts",
        "balance-transactions",
        "bank-accounts",
        "accounts",
        "transactions",
        "cards",
        "events",
        "deliveries",
        "endpoints",
        "requests",
    ] {
        let detail = format!("{home}/{listed}/");
        assert!(
            pages.keys().any(|address| address.starts_with(&detail)),
            "no page under {detail}"
        );
    }
    pages.insert(
        "the businesses".to_owned(),
        viewer.open("/_dashboard/businesses"),
    );
    for (address, page) in pages {
        assert!(
            page.contains("&lt;script&gt;alert"),
            "{address} lost the name"
        );
        assert!(
            !page.contains("<script>") && !page.contains("<img/"),
            "{address} has it as markup"
        );
    }
}

#[test]
fn looking_is_not_journaled_faulted_or_rate_limited() {
    let server = Server::start();
    let business = server.business();
    scene::fill(&business, "Acme");
    business.configure(json!({"rateLimit": 1}));
    business.add_rule(json!({"method": "GET", "path": "/v1/payments", "phase": "before_reserve", "action": "error"}));
    let traces = || ["/_sandbox/requests", "/_sandbox/faults"].map(|path| business.read(path).text);
    let before = traces();

    Viewer::of(&server).crawl(&business.dashboard());

    assert_eq!(traces(), before);
    business.get("/v1/balance").send().expect(200);
}

#[test]
fn the_entrance_shows_a_command_then_the_only_business_then_all_of_them() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    assert_says(
        &viewer.open("/"),
        &[
            "No business yet",
            &format!("curl -i '{}/v1/payments'", server.url()),
        ],
    );

    server.business().configure(json!({"name": "First"}));
    assert_says(
        &viewer.open("/"),
        &[
            "Cleo balance $10,000.00",
            "Nothing has happened here yet",
            "Bearer $TOKEN",
        ],
    );

    server.business().configure(json!({"name": "Second"}));
    assert_says(
        &viewer.open("/"),
        &["First $10,000.00", "Second $10,000.00"],
    );
}

#[test]
fn a_typed_token_leads_to_its_business_and_opens_none() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let home = business.dashboard();

    let reply = viewer.type_token(&business.token).expect(303);
    assert_eq!(
        (reply.header("location"), reply.header("set-cookie")),
        (Some(home.as_str()), None)
    );

    viewer.type_token("mistyped").expect(404);
    assert_eq!(
        between(&viewer.open("/_dashboard/businesses"), "<tr id=\"", "\"").len(),
        1
    );
}

#[test]
fn a_payment_shows_its_history_and_its_ledger_entries() {
    let server = Server::start();
    let business = server.business();
    business.freeze_at("2030-03-04T09:00:00-05:00");
    let payment = business
        .payment(&business.contact(), 12_550)
        .keyed()
        .send()
        .id();
    business.settle();

    let page = Viewer::of(&server).open(&format!("{}/find?q={payment}", business.dashboard()));

    assert_says(
        &page,
        &[
            "$125.50 · Acme Completed",
            "payment.created Mar 4, 2030, 09:00 payment.processing Mar 4, 2030, 17:00 payment.completed Mar 6, 2030, 08:30",
            "cleo:available → cleo:outgoing $125.50",
            "cleo:outgoing → outside:USD $125.50",
        ],
    );
}

#[test]
fn the_chart_steps_down_when_the_money_left() {
    let server = Server::start();
    let business = server.business();
    business.freeze_at("2020-03-04T09:00:00-05:00");
    let contact = business.contact();
    business.advance_seconds(4 * 86_400);
    business
        .payment(&contact, 250_000)
        .keyed()
        .send()
        .expect(201);
    business.advance_seconds(4 * 86_400);

    let mut samples = between(
        &Viewer::of(&server).open(&business.dashboard()),
        "data-tip=\"",
        "\"",
    );
    samples.dedup_by_key(|sample| sample.lines().next().map(str::to_owned));

    assert_eq!(samples, ["$10,000.00\nMar 4", "$7,500.00\nMar 8"]);
}

#[test]
fn the_feed_and_the_timeline_mark_a_fault_and_its_replay() {
    let server = Server::start();
    let business = server.business();
    let payment = business.payment(&business.contact(), 100).key("a/b?c");
    payment
        .clone()
        .fault("after_commit:drop")
        .try_send()
        .unwrap_err();
    let replay = payment.send();
    let (viewer, home) = (Viewer::of(&server), business.dashboard());
    let find = |wanted: &str| viewer.open(&format!("{home}/find?q={wanted}"));

    let lost = "··· POST /v1/payments after_commit:drop Answer lost";
    assert_says(
        &viewer.open(&format!("{home}/requests")),
        &[lost, "201 POST /v1/payments Replayed a/b?c"],
    );
    assert_says(
        &find("a%2Fb%3Fc"),
        &[
            "Stored A retry gets the stored answer.",
            &format!("{lost} It ran, because the key was new."),
            "Replayed It got the stored answer.",
        ],
    );
    assert_says(
        &find(replay.header("request-id").unwrap()),
        &["Outcome Replayed", &replay.id()],
    );
}

#[test]
fn the_audit_names_a_payment_made_twice() {
    let server = Server::start();
    let business = server.business();
    scene::fill(&business, "Acme");

    let page = Viewer::of(&server).open(&format!("{}/audit", business.dashboard()));

    assert_says(&page, &["Failed", "1 fault fired", "paid_twice Error"]);
}

#[test]
fn older_pages_reach_every_item_once() {
    let server = Server::start();
    let business = server.business();
    for _ in 0..55 {
        business.transfer("1.00").send().expect(201);
        server.business().dashboard();
    }
    let (viewer, home) = (Viewer::of(&server), business.dashboard());

    for (list, items) in [
        (format!("{home}/transactions?status=settled"), 110),
        (format!("{home}/events"), 110),
        (format!("{home}/requests?method=POST"), 55),
        ("/_dashboard/businesses".to_owned(), 56),
    ] {
        let (mut next, mut ids) = (Some(list.clone()), Vec::new());
        while let Some(address) = next {
            let page = viewer.open(&address);
            ids.extend(between(&page, "<tr id=\"", "\""));
            next = page
                .split_once("rel=\"next\"")
                .and_then(|(before, _)| between(before, "href=\"", "\"").pop());
        }
        let seen = ids.len();
        ids.sort();
        ids.dedup();
        assert_eq!((seen, ids.len()), (items, items), "{list}");
    }
}

#[test]
fn a_bad_address_gets_a_page_that_names_the_cause() {
    let server = Server::start();
    let (viewer, home) = (Viewer::of(&server), server.business().dashboard());

    for (address, status, cause) in [
        (format!("{home}/nowhere"), 404, "no page at this address"),
        (
            format!("{home}/payments/payment_gone"),
            404,
            "no payment with the id",
        ),
        (format!("{home}/payments/%00"), 400, "NUL"),
        (
            format!("{home}/payments?status=lost"),
            400,
            "status must be",
        ),
        (format!("{home}/ledger?cursor=x"), 400, "cursor must be"),
        (format!("{home}/requests?before=x"), 400, "before must be"),
        (
            format!("{home}/requests/9223372036854775807"),
            404,
            "no such request",
        ),
        (format!("{home}/key?name=unused"), 404, "has used this key"),
        (
            format!("{home}/find?q=payment_%0A%2F"),
            404,
            "is called that",
        ),
        ("/_dashboard/business_1".to_owned(), 404, "No business"),
        (
            "/_dashboard/businesses?skip=-1".to_owned(),
            400,
            "skip must be",
        ),
    ] {
        assert_says(&viewer.get(&address).expect(status).text, &[cause]);
    }
}
