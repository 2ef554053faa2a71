//! `/_sandbox/clock`. What it does with webhooks is tested with them.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::scene::{ARRIVAL, CUTOFF, LATE_RETURN, MONDAY, OPENING, Scene, assert_has, column};
use crate::harness::{Database, Reply, Server, playmoney};

fn set(scene: &Scene, setting: Value) -> Reply {
    scene.put("/_sandbox/clock").json(setting).send()
}

fn advance(scene: &Scene, goal: Value) -> Reply {
    scene.post("/_sandbox/clock/advance").json(goal).send()
}

#[test]
fn a_clock_runs_with_wall_time_unless_it_is_frozen() {
    let scene = Scene::new();
    let pass_time = || scene.read("/_sandbox/inbox/none?wait=0.01");
    pass_time();
    assert_eq!(
        scene.read("/_sandbox/clock").json,
        json!({"now": MONDAY, "frozen": true})
    );
    set(&scene, json!({"frozen": false})).expect(200);
    pass_time();
    let now = scene.now();
    assert!(MONDAY < now.as_str() && now.as_str() < CUTOFF, "{now}");
}

#[test]
fn a_running_clock_brings_the_cutoff_with_no_advance() {
    let scene = Scene::new();
    let id = scene.pay();
    set(
        &scene,
        json!({"now": "2030-03-04T21:59:59.990Z", "frozen": false}),
    )
    .expect(200);
    scene.read("/_sandbox/inbox/none?wait=0.02");
    assert_has(
        &scene.fetch(&id).json,
        json!({"status": "processing", "updatedAt": CUTOFF}),
    );
}

#[test]
fn each_business_has_a_clock_of_its_own() {
    let server = Server::start();
    let (ahead, other) = (server.business(), server.business());
    ahead.freeze_at("2200-01-01T00:00:00Z");
    let clock = other.read("/_sandbox/clock");
    assert!(clock.string("now").as_str() < "2200" && clock["frozen"] == false);
}

#[test]
fn it_goes_back_only_before_the_first_vendor_write() {
    let scene = Scene::new();
    let past = "2001-09-03T12:00:00.000Z";
    assert_eq!(set(&scene, json!({"now": past})).expect(200)["now"], past);
    assert_eq!(
        column(&scene.list("/v1/balance/transactions"), "createdAt"),
        [past]
    );
    assert_eq!(scene.available(), OPENING);

    scene.contact();
    set(
        &scene,
        json!({"now": "2001-09-03T11:59:59Z", "frozen": false}),
    )
    .expect_error(409, "invalid_state");
    assert_eq!(
        scene.read("/_sandbox/clock").json,
        json!({"now": past, "frozen": true})
    );
    scene.post("/_sandbox/reset").send().expect(200);
    set(&scene, json!({"now": "1999-01-01T00:00:00Z"})).expect(200);
}

#[test]
fn setting_it_ahead_is_an_advance() {
    let scene = Scene::new();
    let id = scene.pay();
    set(&scene, json!({"now": "2031-01-01T00:00:00Z"})).expect(200);
    assert_has(
        &scene.fetch(&id).json,
        json!({"status": "completed", "updatedAt": ARRIVAL}),
    );
}

#[test]
fn an_advance_takes_seconds_or_a_time_and_answers_with_the_clock() {
    let scene = Scene::new();
    for (goal, now) in [
        (json!({"seconds": 0}), MONDAY),
        (json!({"seconds": 90.5}), "2030-03-04T14:01:30.500Z"),
        (json!({"to": "2030-03-04T17:00:00-05:00"}), CUTOFF),
    ] {
        assert_eq!(
            scene.advance(goal).json,
            json!({"now": now, "frozen": true})
        );
    }
}

#[test]
fn one_advance_does_everything_in_order_each_at_its_own_time() {
    let scene = Scene::new();
    scene.purchase(&scene.card(None), "1.00");
    scene.sent_invoice();
    scene.pay_account("99990023");
    scene.go_to("2040-01-01T00:00:00Z");
    let events = &scene.list("/v1/events")[..5];
    let found: Vec<_> = events
        .iter()
        .rev()
        .map(|it| json!([it["type"], it["timestamp"]]))
        .collect();
    assert_eq!(
        found,
        [
            json!(["payment.processing", CUTOFF]),
            json!(["payment.completed", ARRIVAL]),
            json!(["payment.returned", LATE_RETURN]),
            json!(["invoice.overdue", "2030-03-09T05:00:00.000Z"]),
            json!(["transaction.expired", "2030-03-11T14:00:00.000Z"]),
        ]
    );
}

#[test]
fn until_settled_waits_for_late_returns_and_not_for_card_holds_or_due_dates() {
    let scene = Scene::new();
    let hold = scene
        .purchase(&scene.card(None), "1.00")
        .string("transaction_id");
    scene.sent_invoice();
    scene.settle();
    assert_eq!(scene.now(), MONDAY);
    scene.pay_account("99990023");
    scene.settle();
    assert_eq!(scene.now(), LATE_RETURN);
    assert_eq!(scene.status(&hold), "pending");
}

#[test]
fn until_settled_stops_after_a_thousand_steps_and_says_so() {
    // The limit is the same on any database, and thousands of transactions are quickest here.
    let scene = Scene::on(Server::on(&Database::sqlite(), playmoney().arg("serve")));
    // Each of these takes four steps: it falls due, leaves, completes and comes back.
    let contact = scene.contact_with_account("99990023");
    for date in jiff::civil::date(2031, 1, 1).series(2.weeks()).take(251) {
        scene.create(
            "/v1/payments",
            json!({"contactId": contact, "amount": 1, "scheduledDate": date}),
        );
    }
    for (status, newest) in [(409, "scheduled"), (200, "returned")] {
        let settle = scene.post("/_sandbox/clock/advance");
        settle
            .json(json!({"untilSettled": true}))
            .send()
            .expect(status);
        assert_eq!(
            column(&scene.list("/v1/payments"), "status")[..2],
            [newest, "returned"]
        );
    }
}

#[test]
fn a_bad_goal_is_refused_and_leaves_the_clock_alone() {
    let scene = Scene::new();
    for (field, value) in [
        ("seconds", json!(-1)),
        ("seconds", json!(6_000_000_000_i64)),
        ("seconds", json!(u64::MAX)),
        ("to", json!("2030-03-04T13:59:59Z")),
        ("to", json!("2201-01-01T00:00:00Z")),
        ("to", json!("2030-03-05T09:00:00")),
    ] {
        advance(&scene, json!({field: value})).expect_invalid(field);
    }
    for goal in [
        json!({}),
        json!({"untilSettled": false}),
        json!({"seconds": 1, "untilSettled": true}),
    ] {
        advance(&scene, goal).expect_error(400, "validation_error");
    }
    for now in ["1969-12-31T23:59:59Z", "2201-01-01T00:00:00Z"] {
        set(&scene, json!({"now": now})).expect_invalid("now");
    }
    assert_eq!(scene.now(), MONDAY);
}

#[test]
fn a_clock_that_has_run_past_2200_can_be_frozen() {
    let server = Server::start();
    let business = server.business();
    let clock = || business.put("/_sandbox/clock");
    clock()
        .json(json!({"now": "2200-12-31T23:59:59.999Z"}))
        .send()
        .expect(200);
    std::thread::sleep(std::time::Duration::from_millis(5));
    let frozen = clock().json(json!({"frozen": true})).send().expect(200);
    assert!(frozen.string("now").starts_with("2201"));
}

#[test]
fn the_last_day_of_the_year_2200_still_takes_payments() {
    let scene = Scene::new();
    scene.go_to("2200-12-31T12:00:00Z");
    let id = scene.pay();
    let settle = scene
        .post("/_sandbox/clock/advance")
        .json(json!({"untilSettled": true}));
    settle.send().expect_error(409, "invalid_state");
    assert_eq!(
        (scene.status(&id).as_str(), &scene.now()[..4]),
        ("processing", "2200")
    );
}
