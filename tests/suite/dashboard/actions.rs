//! What the buttons do.

use serde_json::json;

use super::scene;
use super::viewer::{Viewer, assert_says, between, form};
use crate::harness::{Lost, Server};

#[test]
fn each_button_of_a_resource_gives_it_the_status_that_it_promises() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    for (list, labels, path, status) in [
        ("payables", &["Approve"][..], "/v1/payables", "approved"),
        ("payables", &["Decline"], "/v1/payables", "declined"),
        ("payments", &["Fail"], "/v1/payments", "failed"),
        ("payments", &["Cancel"], "/v1/payments", "cancelled"),
        (
            "payments",
            &["Settle", "Return"],
            "/v1/payments",
            "returned",
        ),
        ("payments", &["Until settled"], "/v1/payments", "completed"),
        ("invoices", &["Receive"], "/v1/invoices", "paid"),
        (
            "balance-transactions",
            &["Settle"],
            "/v1/balance/transactions",
            "completed",
        ),
        (
            "balance-transactions",
            &["Fail"],
            "/v1/balance/transactions",
            "failed",
        ),
        ("transactions", &["Reverse"], "/transactions", "reversed"),
        (
            "transactions",
            &["Settle", "Refund"],
            "/transactions",
            "refunded",
        ),
    ] {
        let business = server.business();
        scene::fill(&business, "Acme");

        for label in labels {
            viewer.press(&format!("{}/{list}", business.dashboard()), label);
        }

        assert_eq!(
            business.list(path)[0]["status"],
            status,
            "{labels:?} in {list}"
        );
    }
}

#[test]
fn the_clock_buttons_move_and_unfreeze_it() {
    let server = Server::start();
    let business = server.business();
    business.freeze_at("2030-03-04T09:00:00Z");
    let (viewer, home) = (Viewer::of(&server), business.dashboard());

    viewer.press(&home, "+1 hour");
    viewer.press(&home, "+1 day");
    assert_eq!(
        business.read("/_sandbox/clock")["now"],
        "2030-03-05T10:00:00.000Z"
    );

    viewer.press(&home, "Unfreeze");
    assert_eq!(business.read("/_sandbox/clock")["frozen"], false);
}

#[test]
fn a_rule_from_the_form_fires_until_it_is_removed() {
    let server = Server::start();
    let business = server.business();
    let (viewer, faults) = (
        Viewer::of(&server),
        format!("{}/faults", business.dashboard()),
    );
    let payment = business.payment(&business.contact(), 100);
    let page = viewer.open(&faults);
    let defaults = between(&page, "<option value=\"", ">").into_iter();
    let defaults =
        defaults.filter_map(|option| option.strip_suffix("\" selected").map(str::to_owned));
    let filled = defaults.fold(form(&page, "Add rule"), |form, value| {
        form.with("with", &value)
    });

    viewer
        .submit(&filled.with("status", "").with("times", "null"))
        .expect(303);
    for _ in 0..2 {
        assert_eq!(
            payment.clone().keyed().try_send().unwrap_err(),
            Lost::Closed
        );
    }
    assert_says(
        &viewer.open(&faults),
        &["POST /v1/payments after_commit:drop Armed 2, with no end"],
    );

    viewer.press(&faults, "Remove");
    payment.keyed().send().expect(201);
}

#[test]
fn release_lets_a_held_request_go_on() {
    let server = Server::start();
    let business = server.business();
    let held = business
        .transfer("1.00")
        .fault("after_reserve:hold")
        .start();
    business.await_hold();

    Viewer::of(&server).press(&business.dashboard(), "Release");

    held.finish().expect(201);
}

#[test]
fn redeliver_is_the_tests_own_call_so_no_rule_faults_it() {
    let server = Server::start();
    let business = server.business();
    scene::fill(&business, "Acme");
    let path = "/v1/webhook-deliveries/{id}/redeliver";
    business.add_rule(
        json!({"method": "POST", "path": path, "phase": "before_reserve", "action": "error"}),
    );

    Viewer::of(&server).press(&format!("{}/deliveries", business.dashboard()), "Redeliver");

    assert_eq!(
        business
            .read("/_sandbox/inbox/app?count=2&wait=60")
            .data()
            .len(),
        2
    );
    assert_eq!(business.list("/_sandbox/requests")[0]["byTest"], true);
}

#[test]
fn the_demo_loads_and_reset_goes_back_to_it_or_to_nothing() {
    let server = Server::start();
    let business = server.business();
    let (viewer, home) = (Viewer::of(&server), business.dashboard());

    viewer.press(&home, "Load the demo");
    let contacts = business.list("/v1/contacts").len();
    business.contact();
    viewer.press(&home, "Reset to the fixture");
    assert!(contacts > 0 && business.list("/v1/contacts").len() == contacts);

    viewer.press(&home, "Reset to empty");
    assert!(business.list("/v1/contacts").is_empty());
}

#[test]
fn a_refused_action_says_why() {
    let server = Server::start();
    let business = server.business();
    scene::fill(&business, "Acme");
    let viewer = Viewer::of(&server);
    let approve = form(&viewer.open(&business.dashboard()), "Approve");

    viewer.press(&business.dashboard(), "Approve");
    assert_says(
        &viewer.submit(&approve).expect(409).text,
        &["This payable is approved"],
    );

    let unoffered = approve.with("operation", "sandbox_create_token");
    assert_says(
        &viewer.submit(&unoffered).expect(400).text,
        &["not one that the dashboard offers"],
    );
}

#[test]
fn a_page_from_another_origin_cannot_act() {
    let server = Server::start();
    let business = server.business();
    business.contact();

    let reset = server
        .request("POST", &format!("{}/actions", business.dashboard()))
        .body("operation=sandbox_reset");
    reset
        .header("Origin", "https://elsewhere.example")
        .send()
        .expect_error(403, "forbidden");

    assert_eq!(business.list("/v1/contacts").len(), 1);
}
