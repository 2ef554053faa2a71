//! `--provider stripe`: money is what the ledger captured or still holds, net of refunds.

use super::steps::{Ended, drill_line};
use crate::harness::Server;

/// `stripe PATH FORM [KEY]` sets `$status` and `$answer` as `call` does, and `$id` and `$url`.
const STRIPE: &str = r#"
stripe() {
    answer=$(curl --silent --noproxy '*' --write-out '\n%{http_code}' "$PLAYMONEY_URL/v1/$1" \
        --user "$STRIPE_SECRET_KEY:" --data "$2" ${3:+--header "Idempotency-Key: $3"}) || answer=000
    status=$(echo "$answer" | tail -n 1)
    id=$(echo "$answer" | grep -o '"id": *"[a-z]*_[^"]*"' | head -n 1 | cut -d '"' -f 4)
    url=$(echo "$answer" | grep -o '"http[^"]*/checkout/[^"]*"' | head -n 1 | tr -d '"')
}
# buy KEY [CARD [MORE]]
buy() { stripe payment_intents "amount=2000&currency=usd&confirm=true&payment_method=pm_card_${2:-visa}$3" "$1"; }
fresh() { "$@" "$(random_hex)"; }
"#;

/// A relay to our own Stripe routes must give the same verdicts, in the cases that it can run.
fn drill(case: &str, line: &str) -> Ended {
    let (server, line) = (Server::start(), format!("{STRIPE}{line}"));
    let options = ["--provider", "stripe", "--deep", "--case", case];
    let by_ledger = drill_line(&options, &line);
    let by_relay = drill_line(
        &[&options[..], &["--upstream", &server.url()]].concat(),
        &line,
    );
    let tally = |ended: &Ended| Some(ended.stdout.lines().last()?.split(" (").next()?.to_owned());
    assert_eq!(tally(&by_relay), tally(&by_ledger), "{by_relay:?}");
    assert_eq!(by_relay.status, by_ledger.status, "{by_relay:?}");
    by_ledger
}

const LOST: &str = "after_commit:drop";

#[test]
fn one_key_is_safe_and_a_new_one_pays_twice() {
    drill(LOST, "until_answered buy k")
        .expect(0)
        .says("a payment of $20.00")
        .says("Passed: 1 safe");
    drill(LOST, "until_answered fresh buy")
        .expect(1)
        .says("Failed: 1 paid_twice")
        .says("--provider stripe");
}

#[test]
fn the_command_gets_the_keys_of_its_own_business() {
    let line = r#"[ "$STRIPE_SECRET_KEY" = "$PLAYMONEY_TOKEN" ] &&
        [ "${STRIPE_PUBLISHABLE_KEY#pk_test_}" = "${STRIPE_SECRET_KEY#sk_test_}" ] &&
        [ "${STRIPE_WEBHOOK_SECRET#whsec_}" != "$STRIPE_WEBHOOK_SECRET" ] && until_answered buy k"#;
    drill(LOST, line).expect(0);
}

#[test]
fn an_abandoned_intent_and_a_declined_card_are_no_movements() {
    let line = "fresh stripe payment_intents 'amount=2000&currency=usd'
        buy declined chargeDeclined; buy waits threeDSecure2Required; until_answered buy k";
    drill(LOST, line)
        .expect(0)
        .says("makes 1 money movement")
        .says("Passed: 1 safe");
}

#[test]
fn an_intent_that_is_created_twice_and_confirmed_once_is_safe() {
    let line = "until_answered fresh stripe payment_intents 'amount=2000&currency=usd'
        until_answered stripe payment_intents/$id/confirm payment_method=pm_card_visa k";
    drill("lead_up:drop", line).expect(0).says("Passed: 1 safe");
    drill(LOST, line).expect(0).says("Passed: 1 safe");
}

#[test]
fn a_second_hold_is_money_though_it_is_never_captured() {
    let line = "hold() { buy $1 visa '&capture_method=manual'; }; until_answered fresh hold
        until_answered stripe payment_intents/$id/capture '' c";
    drill(LOST, line)
        .expect(1)
        .says("Failed: 1 paid_twice, 1 safe");
}

#[test]
fn a_capture_that_is_dropped_in_silence_is_lost() {
    let line = "until_answered buy k visa '&capture_method=manual'; stripe payment_intents/$id/capture ''; true";
    drill("before_reserve:drop", line)
        .expect(1)
        .says("Failed: 1 lost, 1 safe");
}

#[test]
fn a_duplicate_that_is_refunded_is_safe_and_a_refunded_purchase_is_not() {
    let refund = r#"stripe refunds "payment_intent=$id""#;
    let second = format!("buy a; if is_unanswered; then buy b; {refund}; fi");
    drill(LOST, &second).expect(0).says("Passed: 1 safe");
    let only = format!("buy a; if is_unanswered; then buy a; {refund}; fi");
    drill(LOST, &only).expect(1).says("Failed: 1 lost");
}

#[test]
fn a_part_that_is_refunded_twice_is_paid_twice() {
    for amount in [500, 1000] {
        let line = format!(
            r#"until_answered buy k; until_answered fresh stripe refunds "payment_intent=$id&amount={amount}""#
        );
        drill(LOST, &line)
            .expect(1)
            .says("One too many: a refund of")
            .says("Failed: 1 paid_twice, 1 safe");
    }
}

#[test]
fn a_new_key_after_a_stored_500_gets_stripes_advice() {
    let line = "until_answered buy k; [ $status = 200 ] || fresh buy";
    let ended = drill("POST /v1/payment_intents #1 after_commit:error", line).expect(1);
    assert!(!ended.stdout.contains("payment_unconfirmed"), "{ended:?}");
    ended
        .says("Cause: another key after a 500.")
        .says("Retrieve the PaymentIntent");
}

#[test]
fn a_payment_is_disputed_later_and_a_check_sees_it() {
    let check = r#"! curl -fsS --noproxy '*' -u "$STRIPE_SECRET_KEY:" "$PLAYMONEY_URL/v1/disputes" | grep -q pi_"#;
    let options = [
        "--provider=stripe",
        "--deep",
        "--case=fate",
        "--check",
        check,
    ];
    drill_line(&options, &format!("{STRIPE}buy k"))
        .expect(1)
        .says("fate:returns (is disputed later)")
        .says("Failed: 1 check_failed");
}

#[test]
fn what_a_buyer_pays_on_a_page_is_the_movement_of_the_call_that_sent_it_there() {
    let visit = r#"curl -fsS --noproxy '*' --data '' "$url""#;
    let checkout = format!(
        "item='line_items[0][price_data]'
        until_answered fresh stripe checkout/sessions \"mode=payment&success_url=http://localhost/\
        &line_items[0][quantity]=2&$item[currency]=usd&$item[unit_amount]=700&$item[product_data][name]=Tea\"
        {visit}"
    );
    drill(LOST, &checkout)
        .expect(0)
        .says("a payment of $14.00")
        .says("Passed: 1 safe");
    let challenge = format!(
        "until_answered buy k threeDSecure2Required '&return_url=http://localhost/'; {visit}"
    );
    drill(LOST, &challenge)
        .expect(0)
        .says("a payment of $20.00")
        .says("Passed: 1 safe");
}
