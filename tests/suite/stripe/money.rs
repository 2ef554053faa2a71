//! Refunds, the balance, payouts and disputes.

use serde_json::json;

use super::shop::{DAY, INTENTS, Shop, text};

#[test]
fn refunds_add_up_to_the_charge_and_no_further() {
    let shop = Shop::open();
    let paid = shop.pay("visa", "");
    let refund = |body: String| shop.post("/v1/refunds", &body).send();
    let (intent, charge) = (paid.id(), paid.string("latest_charge"));
    refund(format!("payment_intent={intent}&amount=1500")).expect(200);
    let too_much = refund(format!("charge={charge}&amount=501")).expect(400);
    assert_eq!(too_much["error"]["param"], "amount");
    assert_eq!(refund(format!("charge={charge}"))["amount"], 500);
    refund(format!("charge={charge}")).expect_error(400, "charge_already_refunded");
    let charge = shop.read(&format!("/v1/charges/{charge}?expand[]=refunds"));
    assert_eq!(
        (&charge["refunded"], &charge["refunds"]["data"][1]["amount"]),
        (&json!(true), &json!(1500))
    );
    assert_eq!(shop.balance(), (-88, 0));
    shop.business.settle();
    assert_eq!(shop.balance(), (0, -88));
}

#[test]
fn only_captured_money_is_refunded() {
    let shop = Shop::open();
    let held = shop.pay("visa", "capture_method=manual").id();
    let unpaid = shop.create(INTENTS, "amount=500&currency=usd").id();
    let refund = |intent: &str| {
        shop.post("/v1/refunds", &format!("payment_intent={intent}"))
            .send()
    };
    refund(&held).expect(400);
    refund(&unpaid).expect(400);
    shop.act(&held, "capture", "amount_to_capture=600")
        .expect(200);
    assert_eq!(refund(&held)["amount"], 600);
}

#[test]
fn the_cards_for_slow_refunds_change_their_status_later() {
    for (card, first, last, total) in [
        ("pendingRefund", "pending", "succeeded", -88),
        ("refundFail", "succeeded", "failed", 1912),
    ] {
        let shop = Shop::open();
        let refund = shop.create(
            "/v1/refunds",
            &format!("payment_intent={}", shop.pay(card, "").id()),
        );
        assert_eq!(refund["status"], first);
        shop.business.settle();
        assert_eq!(
            shop.read(&format!("/v1/refunds/{}", refund.id()))["status"],
            last
        );
        assert_eq!(shop.balance(), (0, total));
    }
}

#[test]
fn money_is_available_after_two_banking_days_in_its_own_currency() {
    let shop = Shop::open();
    shop.pay("visa", "");
    shop.pay("jp", "currency=jpy");
    shop.business.advance(json!({"to": "2030-03-05T23:59:59Z"}));
    assert_eq!(shop.balance(), (1912, 0));
    shop.business.advance_seconds(1);
    assert_eq!(shop.balance(), (0, 1912));
    let yen = &shop.read("/v1/balance")["available"][1];
    assert_eq!(
        (text(&yen["currency"]), &yen["amount"]),
        ("jpy", &json!(1882))
    );
    assert_eq!(shop.events().matches("balance.available").count(), 1);
}

#[test]
fn a_payout_takes_only_what_is_available_and_arrives_the_next_day() {
    let shop = Shop::open();
    shop.pay("bypassPending", "");
    let payout = |cents: i64| {
        shop.post("/v1/payouts", &format!("amount={cents}&currency=usd"))
            .send()
    };
    payout(1913).expect_error(400, "balance_insufficient");
    let (kept, undone) = (payout(1000).id(), payout(912).id());
    shop.create(&format!("/v1/payouts/{undone}/cancel"), "");
    shop.business.advance_seconds(DAY);
    assert_eq!(shop.business.list("/v1/payouts?status=paid")[0]["id"], kept);
    shop.post(&format!("/v1/payouts/{kept}/cancel"), "")
        .send()
        .expect(400);
    assert_eq!(shop.balance(), (0, 912));
}

#[test]
fn the_dispute_card_takes_the_money_and_a_fee_until_the_evidence_wins() {
    for (evidence, status, available) in [
        ("winning_evidence", "won", 0),
        ("losing_evidence", "lost", -3500),
    ] {
        let shop = Shop::open();
        let intent = shop.pay("createDispute", "").id();
        let dispute = shop
            .business
            .list(&format!("/v1/disputes?payment_intent={intent}"))
            .remove(0);
        assert_eq!(
            (text(&dispute["status"]), shop.balance()),
            ("needs_response", (1912, -3500))
        );
        let refund = shop.post("/v1/refunds", &format!("payment_intent={intent}"));
        refund.send().expect_error(400, "charge_disputed");
        let path = format!("/v1/disputes/{}", text(&dispute["id"]));
        assert_eq!(
            shop.create(&path, &format!("evidence[uncategorized_text]={evidence}"))["status"],
            "under_review"
        );
        assert_eq!(shop.read(&path)["status"], status);
        assert_eq!(shop.balance(), (1912, available));
        shop.post(&format!("{path}/close"), "").send().expect(400);
    }
}

#[test]
fn an_inquiry_takes_no_money_until_it_is_escalated() {
    let shop = Shop::open();
    shop.pay("createDisputeInquiry", "");
    let inquiry = shop.business.list("/v1/disputes").remove(0);
    assert_eq!(shop.balance(), (1912, 0));
    let path = format!("/v1/disputes/{}", text(&inquiry["id"]));
    let dispute = shop.create(
        &path,
        "evidence[uncategorized_text]=escalate_inquiry_evidence",
    );
    assert_eq!(
        (text(&dispute["status"]), shop.balance()),
        ("needs_response", (1912, -3500))
    );
}

#[test]
fn a_buyer_disputes_what_is_left_of_a_payment_once_now_or_a_day_later() {
    for later in [false, true] {
        let shop = Shop::open();
        let dispute = |id: &str| {
            let request = shop
                .business
                .post(&format!("/_sandbox/intents/{id}/dispute"));
            request.json(json!({"later": later})).send()
        };
        dispute("pi_none").expect(404);
        dispute(&shop.pay("visa", "capture_method=manual").id()).expect(409);
        let paid = shop.pay("visa", "");
        shop.create(
            "/v1/refunds",
            &format!("payment_intent={}&amount=500", paid.id()),
        );
        assert_eq!(
            dispute(&paid.id()).expect(200)["disputeId"].is_null(),
            later
        );
        assert_eq!(shop.business.list("/v1/disputes").is_empty(), later);
        shop.business.advance_seconds(DAY);
        assert_eq!(shop.business.list("/v1/disputes")[0]["amount"], 1500);
        assert_eq!(shop.balance(), (1412, -3000));
        dispute(text(&paid["latest_charge"])).expect(409);
    }
}
