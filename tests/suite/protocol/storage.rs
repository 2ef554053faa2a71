//! Which failures a key stores, what it allows after the others, and how long it is kept.

use serde_json::json;

use super::client::Write::{CleoMoney, CleoOther, Penny};
use super::client::{Client, KeyAnswer, TRANSPORTS, for_each_write, over_each_transport};
use crate::harness::{Request, Server};

const DAY: u64 = 24 * 60 * 60;

#[test]
fn cleo_stores_a_400_so_the_corrected_body_needs_a_new_key() {
    for_each_write(&[CleoMoney, CleoOther], |client, write| {
        let wrong = client.write_of(write, -1).key("k");
        let first = client.send(&wrong).expect_invalid("amount");
        client.send(&wrong).expect_replay_of(&first);
        let corrected = client.send(&client.write(write).key("k"));
        let refusal = corrected.expect_mismatch(write);
        assert!(refusal.message().contains("needs a new key"));
        client.send(&client.write(write).key("new")).expect_ran();
    });
}

#[test]
fn cleo_stores_the_400_for_a_body_that_is_not_json() {
    let server = Server::start();
    let deposit = server.business().post("/v1/balance/deposits").key("k");
    let send = |body| deposit.clone().body(body).send();
    let first = send("amount=1").expect(400);
    send("amount=1").expect_replay_of(&first);
    send("amount=2").expect_mismatch(CleoMoney);
    send(r#"{"amount": 1}"#).expect_mismatch(CleoMoney);
}

#[test]
fn cleo_stores_a_404() {
    over_each_transport(|client| {
        let pay = client.payment("contact_nobody", 100).key("k");
        let first = client.send(&pay).expect_error(404, "not_found");
        client.send(&pay).expect_replay_of(&first);
    });
}

/// The same request is checked afresh each time, another conflicts, and the cure lets it run.
#[track_caller]
fn expect_unstored(client: &Client, request: Request, refusal: (u16, &str), cure: impl FnOnce()) {
    let request = request.key("k");
    for _ in 0..2 {
        let answer = client.send(&request).expect_error(refusal.0, refusal.1);
        assert!(!answer.is_replay() && answer.header("retry-after").is_none());
    }
    let other = client.send(&client.write_of(CleoMoney, 7).key("k"));
    other.expect_mismatch(CleoMoney);
    cure();
    let first = client.send(&request).expect_ran();
    client.send(&request).expect_replay_of(&first);
}

#[test]
fn cleo_does_not_store_the_four_refusals_that_a_setting_causes() {
    let server = Server::start();
    for (refusal, setting, causing, curing) in [
        (
            (403, "setup_incomplete"),
            "verified",
            json!(false),
            json!(true),
        ),
        (
            (403, "payments_locked"),
            "paymentsLocked",
            json!(true),
            json!(false),
        ),
        (
            (403, "feature_unavailable"),
            "disabledFeatures",
            json!(["same_day"]),
            json!([]),
        ),
        (
            (422, "approval_required"),
            "approvalThreshold",
            json!(99),
            json!(100),
        ),
    ] {
        for transport in TRANSPORTS {
            let client = Client::new(&server, transport);
            client.configure(json!({setting: causing}));
            let body = json!({"contactId": client.payee, "amount": 100, "speed": "same_day"});
            expect_unstored(
                &client,
                client.post("/v1/payments").json(body),
                refusal,
                || {
                    client.configure(json!({setting: curing}));
                },
            );
        }
    }
}

#[test]
fn cleo_does_not_store_setup_required() {
    over_each_transport(|client| {
        let linked = client.list("/v1/bank-accounts").remove(0);
        let path = format!("/v1/bank-accounts/{}", linked["id"].as_str().unwrap());
        client.delete(&path).send().expect(204);
        expect_unstored(client, client.deposit(100), (403, "setup_required"), || {
            let account = json!({"routingNumber": "110000000", "accountNumber": "12345678"});
            client.post("/v1/bank-accounts").json(account).send();
        });
    });
}

#[test]
fn cleo_does_not_store_payment_in_progress() {
    over_each_transport(|client| {
        let (payable, payment) = client.payable_in_progress();
        let cancel = client.post(&format!("/v1/payments/{payment}/cancel"));
        let pay = client.pay_payable(&payable);
        expect_unstored(client, pay, (422, "payment_in_progress"), || {
            cancel.keyed().send();
        });
    });
}

#[test]
fn cleo_does_not_store_contact_not_payable() {
    over_each_transport(|client| {
        let act = |action| {
            let path = format!("/v1/contacts/{}/{action}", client.payee);
            client.post(&path).send().expect(200);
        };
        act("archive");
        let pay = client.write(CleoMoney);
        expect_unstored(client, pay, (422, "contact_not_payable"), || {
            act("unarchive");
        });
    });
}

#[test]
fn cleo_does_not_store_insufficient_balance() {
    over_each_transport(|client| {
        let pay = client.write_of(CleoMoney, client.available() + 1);
        expect_unstored(client, pay, (422, "insufficient_balance"), || {
            client.deposit(1).keyed().send();
            client.settle();
        });
    });
}

#[test]
fn cleo_does_not_store_a_409() {
    over_each_transport(|client| {
        let action = |name| client.post(&format!("/v1/contacts/{}/{name}", client.payee));
        expect_unstored(client, action("unarchive"), (409, "invalid_state"), || {
            action("archive").send();
        });
    });
}

#[test]
fn after_a_5xx_a_cleo_key_still_belongs_to_its_request() {
    for_each_write(&[CleoMoney, CleoOther], |client, write| {
        let failing = client.write(write).key("k").fault("after_reserve:error");
        client.send(&failing).expect(500);
        let other = client.send(&client.write_of(write, 200).key("k"));
        other.expect_mismatch(write);
    });
}

#[test]
fn a_5xx_leaves_each_money_write_unconfirmed_for_good() {
    over_each_transport(|client| {
        let writes = client.money_writes().map(Request::keyed);
        for write in &writes {
            let failure = client.send(&write.clone().fault("after_commit:error:504"));
            failure.expect_error(504, "payment_unconfirmed");
        }
        client.advance_seconds(400 * DAY);
        for write in &writes {
            client.send(write).expect_unconfirmed();
        }
    });
}

#[test]
fn any_failure_frees_a_penny_key_for_any_body() {
    over_each_transport(|client| {
        for (key, failing, status) in [
            ("invalid", client.transfer("1.001"), 400),
            ("too-much", client.transfer("99999.00"), 422),
            (
                "fault",
                client.transfer("2.00").fault("after_reserve:error"),
                500,
            ),
        ] {
            let failing = failing.key(key);
            client.send(&failing).expect(status);
            assert!(!client.send(&failing).expect(status).is_replay());
            client.send(&client.write(Penny).key(key)).expect_ran();
        }
    });
}

#[test]
fn penny_forgets_a_key_7_days_after_its_first_use_whatever_the_retries() {
    over_each_transport(|client| {
        let transfer = client.write(Penny).key("k");
        let first = client.send(&transfer);
        client.advance_seconds(7 * DAY - 1);
        client.send(&transfer).expect_replay_of(&first);
        client.advance_seconds(1);
        let second = client.send(&transfer).expect_ran();
        client.send(&transfer).expect_replay_of(&second);
        assert_eq!(client.effects(Penny), 2);

        client.advance_seconds(7 * DAY);
        client
            .send(&client.write_of(Penny, 200).key("k"))
            .expect_ran();
    });
}

#[test]
fn cleo_keeps_a_key_until_a_reset() {
    over_each_transport(|client| {
        let deposit = client.deposit(100).key("k");
        let first = client.send(&deposit);
        client.advance_seconds(3650 * DAY);
        client.send(&deposit).expect_replay_of(&first);
        client.post("/_sandbox/reset").send().expect(200);
        client.send(&deposit).expect_ran();
    });
}
