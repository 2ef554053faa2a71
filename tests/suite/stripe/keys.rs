//! Stripe's rules for idempotency keys.

use super::shop::{DAY, INTENTS, Shop, text};

#[test]
fn a_key_replays_a_success_or_a_decline_for_24_hours() {
    let shop = Shop::open();
    for (card, status) in [("visa", 200), ("chargeDeclined", 402)] {
        let request = shop.payment(card, "").key(card);
        let first = request.send().expect(status);
        assert_eq!(first.header("idempotency-key"), Some(card));
        shop.business.advance_seconds(DAY - 1);
        let again = request.send().expect(status);
        assert!(again.is_replay() && again.text == first.text);
        shop.business.advance_seconds(1);
        assert!(!request.send().expect(status).is_replay());
    }
    assert_eq!(shop.business.list(INTENTS).len(), 4);
}

#[test]
fn other_parameters_under_a_key_are_refused_unless_the_first_were_invalid() {
    let shop = Shop::open();
    shop.payment("visa", "amount=x").key("k").send().expect(400);
    shop.payment("visa", "").key("k").send().expect(200);
    for other in [
        shop.payment("visa", "amount=2001"),
        shop.post("/v1/customers", ""),
    ] {
        assert_eq!(
            text(&other.key("k").send().expect(400)["error"]["type"]),
            "idempotency_error"
        );
    }
    let refusal = shop.payment("visa", "customer=cus_none").key("j");
    refusal.send().expect(400);
    assert!(refusal.send().expect(400).is_replay());
}

#[test]
fn a_500_is_stored_whether_or_not_the_money_moved() {
    for (fault, payments) in [
        ("after_reserve:error:500", 0),
        ("before_store:error:500", 1),
        ("after_commit:error", 1),
    ] {
        let shop = Shop::open();
        let request = shop.payment("visa", "").key("k");
        let (first, again) = (
            request.clone().fault(fault).send().expect(500),
            request.send().expect(500),
        );
        assert!(again.is_replay() && again["error"]["type"] == "api_error");
        assert!(
            [first, again]
                .iter()
                .all(|it| it.header("stripe-should-retry") == Some("false"))
        );
        assert_eq!(shop.business.list(INTENTS).len(), payments);
    }
}

#[test]
fn a_failure_outside_the_key_leaves_the_retry_to_pay_once() {
    for fault in [
        "before_reserve:error:503",
        "before_reserve:error:429",
        "after_commit:error:502",
        "after_commit:drop",
    ] {
        let shop = Shop::open();
        let request = shop.payment("visa", "").key("k");
        if let Ok(failure) = request.clone().fault(fault).try_send() {
            assert_eq!(
                (failure.status > 400, failure.header("stripe-should-retry")),
                (true, None)
            );
        }
        request.send().expect(200);
        assert_eq!(shop.balance(), (1912, 0), "{fault}");
    }
}

#[test]
fn a_key_that_is_in_use_is_a_409_that_says_to_retry() {
    let shop = Shop::open();
    let request = shop.payment("visa", "").key("k");
    let first = request.clone().fault("after_reserve:hold").start();
    let hold = shop.business.await_hold();
    let second = request.send().expect_error(409, "idempotency_key_in_use");
    assert_eq!(second.header("stripe-should-retry"), Some("true"));
    shop.business.release(&hold);
    assert_eq!(first.finish().expect(200).text, request.send().text);
}
