//! The relay's verdicts, beside the payments that a stand-in for each provider has counted.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::steps::{Ended, drill_line};
use super::upstream::{Upstream, header, output_of};

/// `post PATH BODY [KEY]` sets `$status` and `$answer`, and `field NAME` prints from that.
const CLIENT: &str = r#"echo "$PLAYMONEY_RUN"
post() {
    answer=$(curl --silent --noproxy '*' --write-out '\n%{http_code}' "$PLAYMONEY_URL$1" --header "Run: $PLAYMONEY_RUN" \
        ${2:+--data "$2"} ${3:+--header "Idempotency-Key: $3" --header "PayPal-Request-Id: $3"}) || answer=000
    status=$(echo "$answer" | tail -n 1)
}
field() { echo "$answer" | grep -o "\"$1\":\"[^\"]*" | head -n 1 | cut -d '"' -f 4; }
fresh() { "$@" "$(random_hex)"; }
key=$PLAYMONEY_RUN
"#;

const BOOKS: [&str; 2] = [
    "--books",
    r#"curl -fsS --noproxy '*' -H "Run: $PLAYMONEY_RUN" "$PLAYMONEY_URL/books""#,
];

/// One request, and the books of its run.
struct Call<'a> {
    path: &'a str,
    body: &'a str,
    run: &'a str,
    /// One that no other call has.
    id: String,
    paid: &'a mut i32,
}

impl Call<'_> {
    fn pays(&mut self, change: i32, answer: &Value) -> String {
        *self.paid += change;
        format!("200 OK\n{answer}")
    }
}

struct StandIn {
    upstream: Upstream,
    paid: Arc<Mutex<HashMap<String, i32>>>,
}

impl StandIn {
    /// It replays the answer of a key that it has seen.
    fn new(provider: fn(Call<'_>) -> String) -> Self {
        let paid = Arc::<Mutex<HashMap<String, i32>>>::default();
        let (counts, mut stored, mut numbers) =
            (Arc::clone(&paid), HashMap::<_, String>::new(), 1000..);
        let upstream = Upstream::serving(move |request| {
            let mut counts = counts.lock().unwrap();
            let run = header(request, "Run").unwrap();
            let paid = counts.entry(run.to_owned()).or_default();
            let path = request
                .split(' ')
                .nth(1)
                .unwrap()
                .strip_prefix("/base")
                .unwrap();
            if path == "/books" {
                return format!("200 OK\npaid {paid}");
            }
            let body = request.split_once("\r\n\r\n").unwrap().1;
            let id = format!("X{}", numbers.next().unwrap());
            let in_body = body
                .split_once(r#""idempotency_key":""#)
                .and_then(|it| it.1.split('"').next());
            let key = in_body
                .or(header(request, "Idempotency-Key"))
                .filter(|_| !path.contains("wallets"));
            let key = format!("{path} {}", key.unwrap_or(&id));
            stored
                .entry(key)
                .or_insert_with(|| {
                    provider(Call {
                        path,
                        body,
                        run,
                        id,
                        paid,
                    })
                })
                .clone()
        });
        Self { upstream, paid }
    }

    fn run(&self, options: &[&str], line: &str) -> Ended {
        let options = [&["--upstream", &self.upstream.url, "--jobs", "3"], options].concat();
        drill_line(&options, &format!("{CLIENT}{line}"))
    }

    /// Asserts that each verdict is the truth, and that these are the ones that occur.
    #[track_caller]
    fn expect(&self, verdicts: &[&str], options: &[&str], line: &str) -> Value {
        let report = self.run(&[&["--json"], options].concat(), line).json();
        assert_eq!(report["error"], Value::Null);
        let mut seen = BTreeSet::new();
        for run in report["runs"].as_array().unwrap() {
            let paid = self.paid.lock().unwrap()[output_of(run).lines().next().unwrap()];
            let verdict = run["verdict"].as_str().unwrap();
            let is_true = match verdict {
                "safe" => paid == 1,
                "paid_twice" => paid > 1,
                "books_differ" => paid != 1,
                "lost" | "gave_up" => paid == 0,
                _ => false,
            };
            assert!(is_true, "it paid {paid} times in {run:#}");
            seen.insert(verdict);
        }
        assert_eq!(seen, verdicts.iter().copied().collect(), "{report:#}");
        report
    }
}

fn stripe(mut call: Call<'_>) -> String {
    let (id, status) = match call.path.split('/').nth(3) {
        Some(id) => (id.to_owned(), "succeeded"),
        None => (format!("pi_{}", call.id), "requires_confirmation"),
    };
    let intent =
        json!({"id": id, "amount": 12500, "currency": "usd", "status": status, "livemode": false});
    call.pays((status == "succeeded").into(), &intent)
}

fn paypal(mut call: Call<'_>) -> String {
    let Some(order) = call.path.split('/').nth(4) else {
        return call.pays(0, &json!({"id": call.id, "status": "CREATED"}));
    };
    let is_declined = call.body.contains("declined");
    let status = if is_declined { "DECLINED" } else { "COMPLETED" };
    let capture = json!({"id": call.id, "status": status, "amount": {"value": "125.00", "currency_code": "USD"}});
    let units = json!([{"payments": {"captures": [capture]}}]);
    call.pays(
        (!is_declined).into(),
        &json!({"id": order, "status": "COMPLETED", "purchase_units": units}),
    )
}

fn adyen(mut call: Call<'_>) -> String {
    let (change, answer) = match () {
        () if call.path.ends_with("/cancels") => (
            -*call.paid,
            json!({"pspReference": call.id, "status": "received"}),
        ),
        () if call.body.contains("refused") => {
            (0, json!({"pspReference": call.id, "resultCode": "Refused"}))
        }
        () => (
            1,
            json!({"pspReference": call.id, "resultCode": "Authorised"}),
        ),
    };
    call.pays(change, &answer)
}

fn square(mut call: Call<'_>) -> String {
    if call.path.ends_with("/cancel") {
        return call.pays(-*call.paid, &json!({}));
    }
    call.pays(
        1,
        &json!({"payment": {"id": call.id, "status": "APPROVED"}}),
    )
}

fn gocardless(mut call: Call<'_>) -> String {
    call.pays(
        1,
        &json!({"payments": {"id": call.id, "status": "pending_submission"}}),
    )
}

#[test]
fn what_is_prepared_twice_and_confirmed_once_is_safe() {
    let line = "until_answered post /v1/payment_intents 'amount=12500&currency=usd'
        until_answered post /v1/payment_intents/$(field id)/confirm a=1 $key";
    let named = [
        "--money",
        "/v1/payment_intents",
        "--money",
        "/v1/payment_intents/{id}/confirm",
    ];
    for options in [&[][..], &named] {
        let options = [
            options,
            &["--deep", "--case=basic", "--case=lead_up", "--expect=1"],
        ]
        .concat();
        let report = StandIn::new(stripe).expect(&["safe"], &options, line);
        assert_eq!(report["upstream"], "Stripe");
        assert_eq!(report["cleanMovements"][0]["amount"], "$125.00");
    }
    let order = "until_answered post /v2/checkout/orders {}; post /v2/checkout/orders/$(field id)/capture declined
        until_answered post /v2/checkout/orders {}";
    let line =
        format!("{order}; until_answered post /v2/checkout/orders/$(field id)/capture {{}} $key");
    let report = StandIn::new(paypal).expect(&["safe"], &["--expect=1"], &line);
    assert_eq!(report["upstream"], "PayPal");
    assert_eq!(report["cleanMovements"][0]["amount"], "$125.00");
}

#[test]
fn a_retry_that_starts_again_from_the_order_pays_twice() {
    let line = "buy() { until_answered post /v2/checkout/orders {}; fresh post /v2/checkout/orders/$(field id)/capture {}; }
        until_answered buy";
    StandIn::new(paypal).expect(&["safe", "paid_twice"], &[], line);
}

const ADYEN: &str = r#"buy() { post /v71/payments '{"amount":{"value":500,"currency":"JPY"},"reference":"r7","card":"'$1'"}' $2; }"#;

#[test]
fn a_refusal_in_a_200_is_no_movement() {
    let adyen = StandIn::new(adyen);
    let refused = format!("{ADYEN}; until_answered buy refused $key; echo paid");
    adyen
        .run(&[], &refused)
        .expect(2)
        .says("moved no money")
        .says("refused, told 200");
    let line = format!("{refused}; until_answered buy good $key-2");
    adyen.expect(&["safe"], &["--expect=1"], &line);
    adyen
        .run(&["--case=after_commit:drop"], &line)
        .says("a payment of 500 JPY")
        .says("The upstream answers as Adyen does");
}

#[test]
fn a_payment_that_is_cancelled_by_its_reference_or_key_may_be_made_again() {
    let cancel = r#"post /v71/cancels '{"paymentReference":"r7"}'"#;
    let line =
        format!("{ADYEN}; fresh buy good; is_unanswered || exit 0; {cancel}; fresh buy good");
    StandIn::new(adyen).expect(&["safe"], &["--case=after_commit"], &line);
    let line = r#"with() { post /v2/payments$1 "{\"idempotency_key\":\"$2\"}"; }
        with '' $key; is_unanswered || exit 0; with /cancel $key; fresh with ''"#;
    let report = StandIn::new(square).expect(&["safe"], &["--case=after_commit"], line);
    assert_eq!(report["upstream"], "Square");
}

#[test]
fn a_new_key_after_the_providers_own_500_pays_twice() {
    let buy = r#"buy() { post /payments '{"payments":{"amount":900,"currency":"GBP"}}' $1; }"#;
    let line = format!(
        r#"{buy}; buy $key; answer_has '"type": "gocardless"' && key=$key-2; until_answered buy $key"#
    );
    let report = StandIn::new(gocardless).expect(&["safe", "paid_twice"], &[], &line);
    assert_eq!(
        report["causes"][0]["case"],
        "POST /payments #1 after_commit:error"
    );
    assert_eq!(report["causes"][0]["cause"], "another key after a 500");
    assert_eq!(report["causes"][0]["cases"], 1);
    assert_eq!(report["cleanMovements"][0]["amount"], "9.00 GBP");
}

#[test]
fn a_word_in_a_query_changes_no_verdict() {
    let own = StandIn::new(|mut call| {
        call.pays((call.path == "/payouts").into(), &json!({"id": call.id}))
    });
    let line = "for _ in 1 2; do post /payouts 'amount=5&to=Acme' $key; is_unanswered || break
        post '/payouts?keyword=Acme'; done";
    own.expect(&["safe"], &["--money=/payouts"], line);
}

/// With no books it is refused for this reason. With them, both clients get the truth.
#[track_caller]
fn expect_books_to_decide(
    provider: fn(Call<'_>) -> String,
    route: &str,
    why: &str,
    [sound, flawed]: [&str; 2],
) {
    let (stand_in, money) = (StandIn::new(provider), ["--money", route]);
    stand_in
        .run(&money, sound)
        .expect(2)
        .says(why)
        .says("Add --books");
    let cases = ["--case=after_commit:drop", "--case=before_reserve:drop"];
    let options = [&money[..], &BOOKS, &cases].concat();
    stand_in.expect(&["safe"], &options, sound);
    stand_in.expect(&["safe", "books_differ"], &options, flawed);
}

#[test]
fn an_id_that_the_upstream_did_not_make_proves_nothing() {
    let wallet = |mut call: Call<'_>| {
        let is_withdrawal = call.path.ends_with("withdraw");
        call.pays(is_withdrawal.into(), &json!({"id": "w_7", "balance": 100}))
    };
    let looks_first = "post /wallets/w_7/withdraw a=1; post /books; answer_has 'paid 1' || post /wallets/w_7/withdraw a=1";
    let clients = [
        looks_first,
        "until_answered post /wallets/w_7/withdraw a=1 $key",
    ];
    expect_books_to_decide(
        wallet,
        "/wallets/{id}/withdraw",
        "was in its request",
        clients,
    );
    let clients = [
        "until_answered post /withdraw a=1 $key",
        "until_answered fresh post /withdraw a=1",
    ];
    expect_books_to_decide(wallet, "/withdraw", "given for another request", clients);
    let [sound, flawed] = clients.map(|it| format!("post /me; {it}"));
    expect_books_to_decide(
        wallet,
        "/withdraw",
        "another route had shown",
        [&sound, &flawed],
    );
}

#[test]
fn nor_does_a_json_rpc_id() {
    let rpc = |mut call: Call<'_>| {
        let request: Value = serde_json::from_str(call.body).unwrap();
        call.pays(
            1,
            &json!({"id": request["id"], "result": {"payment": call.id}}),
        )
    };
    let sound = r#"n=0; rpc() { n=$((n + 1)); post /rpc "{\"id\":$n}" $key; }; until_answered rpc"#;
    let flawed = r#"until_answered fresh post /rpc '{"id":1}'"#;
    expect_books_to_decide(rpc, "/rpc", "was in its request", [sound, flawed]);
    let options = ["--money=/rpc", "--id-at=/result/payment"];
    StandIn::new(rpc).expect(&["safe"], &options, sound);
    StandIn::new(rpc).expect(&["safe", "paid_twice"], &options, flawed);
}

const PAYS: [&str; 2] = [
    "until_answered post /pay a=1 $key",
    "until_answered fresh post /pay a=1",
];

#[test]
fn the_books_decide_where_an_answer_cannot_be_read() {
    let xml = |call: Call<'_>| {
        *call.paid += 1;
        format!(
            "201 Created\n<transaction><id>{}</id></transaction>",
            call.id
        )
    };
    expect_books_to_decide(xml, "/pay", "has no id", PAYS);
    let (stand_in, options) = (StandIn::new(xml), ["--money=/pay", BOOKS[0], BOOKS[1]]);
    let report = stand_in.expect(&["safe", "books_differ"], &options, PAYS[1]);
    assert_eq!(report["causes"][0]["cause"], "another key on a retry");
    let gives_up = "post /pay a=1; ! is_unanswered";
    stand_in.expect(&["safe", "gave_up"], &options, gives_up);
    stand_in.expect(&["safe", "books_differ"], &options, "post /pay a=1");
    stand_in
        .run(&["--money=/pay", "--books=echo fine"], PAYS[1])
        .expect(2)
        .says("prints the same before and after");
    stand_in
        .run(&[&options[..], &["--expect=1"]].concat(), PAYS[0])
        .expect(2)
        .says("--expect cannot be checked");
}

#[test]
fn a_location_is_an_id() {
    let located = StandIn::new(|call| {
        *call.paid += 1;
        format!(
            "201 Created\r\nLocation: http://127.0.0.1/transfers/{}\n",
            call.id
        )
    });
    located.expect(&["safe"], &["--money=/pay"], PAYS[0]);
    located.expect(&["safe", "paid_twice"], &["--money=/pay"], PAYS[1]);
}

#[test]
fn moved_if_leaves_out_refusals_and_queries() {
    let graphql = StandIn::new(|mut call| match call.body {
        "query" => call.pays(0, &json!({"data": {"me": {"id": call.id}}})),
        status => call.pays(
            (status == "paid").into(),
            &json!({"data": {"pay": {"id": call.id, "status": status}}}),
        ),
    });
    let options = [
        "--money=/graphql",
        "--id-at=/data/pay/id",
        "--moved-if=/data/pay/status=paid",
        "--expect=1",
    ];
    let first = "until_answered post /graphql query; until_answered post /graphql declined";
    graphql.expect(
        &["safe"],
        &options,
        &format!("{first}; until_answered post /graphql paid $key"),
    );
    graphql.expect(
        &["safe", "paid_twice"],
        &options,
        &format!("{first}; until_answered fresh post /graphql paid"),
    );
}

#[test]
fn a_status_that_a_table_lacks_is_never_safe() {
    let line = "post /v71/payments first $key; is_unanswered || exit 0; post /v71/payments second";
    let adyen = StandIn::new(|mut call| {
        let code = if call.body == "first" {
            "Authorised"
        } else {
            "Postponed"
        };
        call.pays(1, &json!({"pspReference": call.id, "resultCode": code}))
    });
    adyen
        .run(&["--case=after_commit:drop"], line)
        .expect(2)
        .says("1 inconclusive")
        .says("a status that our table for Adyen lacks");
}

#[test]
fn a_way_to_pay_that_only_a_fault_shows_is_never_safe() {
    let line = "post /v1/payment_intents/pi_$key/confirm a=1 $key; is_unanswered || exit 0; post /v1/invoices/in_1/pay a=1";
    StandIn::new(stripe)
        .run(&["--case=after_commit:drop"], line)
        .expect(2)
        .says("no clean run calls POST /v1/invoices/{id}/pay");
}

#[test]
fn a_part_that_is_captured_twice_is_paid_twice() {
    let in_parts = StandIn::new(|mut call| {
        let id = call.path.split('/').nth(3).unwrap();
        let intent = json!({"id": id, "status": "requires_capture", "amount_received": (*call.paid + 1) * 30});
        call.pays(1, &intent)
    });
    let line = "until_answered fresh post /v1/payment_intents/pi_$key/capture amount_to_capture=30";
    in_parts.expect(&["safe", "paid_twice"], &[], line);
}

#[test]
fn a_retry_with_an_answer_that_proves_nothing_is_left_to_the_books() {
    let terse = StandIn::new(|mut call| match *call.paid {
        0 => call.pays(1, &json!({"id": call.id, "status": "paid"})),
        _ if call.body == "again" => call.pays(0, &json!({"id": call.id})),
        _ => call.pays(1, &Value::Null),
    });
    let options = [
        "--money=/pay",
        "--moved-if=/status=paid",
        "--case=after_commit:drop",
    ];
    let [sound, flawed] = [
        "post /pay first; is_unanswered || exit 0; post /pay again",
        PAYS[1],
    ];
    for (line, verdict) in [(sound, "safe"), (flawed, "books_differ")] {
        terse
            .run(&options, line)
            .expect(2)
            .says("lacks the field of --moved-if");
        terse.expect(&[verdict], &[&options[..], &BOOKS].concat(), line);
    }
}

#[test]
fn an_id_that_comes_again_in_another_answer_may_be_a_wallets() {
    let wallet = StandIn::new(|mut call| {
        let wallet = json!({"id": format!("wallet_of_{}", call.run), "balance": 100 - *call.paid});
        call.pays(1, &wallet)
    });
    wallet
        .run(&["--money=/pay", "--case=after_commit:drop"], PAYS[1])
        .expect(2)
        .says("1 inconclusive");
}

#[test]
fn an_id_that_is_counted_up_may_equal_another_number() {
    let counting = StandIn::new(|mut call| {
        let id: u32 = call.id[1..].parse().unwrap();
        call.pays(1, &json!({"id": id}))
    });
    counting.expect(
        &["safe"],
        &["--money=/pay"],
        "until_answered post /pay 'a_id=1004&b_id=1005&c_id=1006' $key",
    );
}
