//! The drill's verdict goes by the money that is left standing, and not by counts of calls.

use super::steps::{column, drill, drill_line};

/// Sets `$id` to the id that the last answer starts with, or that its list starts with.
const FIRST_ID: &str =
    r#"first_id() { id=$(echo "$answer" | grep -o 'payment_[a-z0-9]\{26\}' | head -n 1); }"#;

#[test]
fn resending_another_bill_pays_twice_and_the_report_names_both() {
    let line = "add_contact; pay a 12500 small; pay b 90000 large
                if answer_has payment_unconfirmed; then pay c 12500 small; fi";
    for fault in ["after_reserve:error", "after_commit:error"] {
        drill_line(&["--case", &format!("POST /v1/payments #2 {fault}")], line)
            .expect(1)
            .says(r#"One too many: a payment of $125.00 to Acme "small""#)
            .says(r#": a payment of $900.00 to Acme "large"."#)
            .says("Failed: 1 paid_twice");
    }
}

#[test]
fn paying_another_amount_instead_loses_the_bill() {
    let line = r#"add_contact; pay a; [ "$status" = 201 ] || pay b 100"#;
    drill_line(&["--case", "before_reserve:error"], line)
        .expect(1)
        .says("Made instead: a payment of $1.00")
        .says("Failed: 1 lost");
}

#[test]
fn it_does_so_whatever_the_command_then_reports() {
    let line = r#"add_contact; pay a; [ "$status" = 201 ] || { pay b 100; exit 1; }"#;
    let report = drill_line(&["--case", "before_reserve:error"], line)
        .expect(1)
        .says("Cause: a different payment is made in place")
        .says("Failed: 1 lost");
    assert!(!report.stdout.contains("reported success"));
}

#[test]
fn a_payee_that_is_paid_again_fills_no_gap_of_another() {
    let line = r#"add_contact; pay a 100; [ "$status" = 201 ] || { pay again 101; exit 1; }
        transfer t; contact=contact_example; pay b 200"#;
    drill_line(&["--case", "POST /v1/payments #1 after_commit:drop"], line)
        .expect(1)
        .says("Failed: 1 paid_twice");
}

#[test]
fn an_amount_that_two_clean_runs_share_by_chance_is_not_required() {
    let runs = tempfile::NamedTempFile::new().unwrap();
    // The runs pay 1 and 2 cents, then 2 and 3, then 3 and 4.
    let start = format!(
        "echo >> {0}; n=$(wc -l < {0}); add_contact; until_final pay a $n",
        runs.path().display()
    );
    let case = ["--case", "POST /v1/payments #2 before_reserve:drop"];
    drill_line(&case, &format!("{start}; until_final pay b $((n + 1))"))
        .expect(0)
        .says("Passed: 1 safe");

    let resends_the_first = r#"pay b $((n + 1)); [ "$status" = 201 ] || pay c $n"#;
    drill_line(&case, &format!("{start}; {resends_the_first}"))
        .expect(1)
        .says("Failed: 1 paid_twice");
}

#[test]
fn paying_again_days_later_with_a_fee_is_paying_twice() {
    let line = r#"add_contact; cd "$PLAYMONEY_STATE_DIR"
        if [ -e started ]; then pay b 13000; else touch started; pay a; fi"#;
    drill_line(&["--deep", "--case", "restart:after:8_days"], line)
        .expect(1)
        .says("Failed: 1 paid_twice");
}

#[test]
fn ignoring_a_finding_changes_no_verdict() {
    for ignored in ["key_reused", "paid_twice"] {
        let case = "POST /accounts/capital/transfer #1 after_commit:drop";
        let options = ["--case", case, "--ignore", ignored];
        drill_line(&options, r#"transfer a; [ "$status" = 201 ] || transfer b"#)
            .expect(1)
            .says("Failed: 1 paid_twice");
    }
}

#[test]
fn ignoring_a_failed_cancel_pays_twice_if_the_payment_is_replaced() {
    let pay = format!("{FIRST_ID}; add_contact; pay a; first_id");
    let cancel = "call /v1/payments/$id/cancel {} undo";
    let options = [
        "--only",
        "POST /v1/payments/{id}/cancel",
        "--case",
        "before_reserve:error",
    ];
    for cents in [12_500, 13_000] {
        drill_line(&options, &format!("{pay}; {cancel}; pay b {cents}"))
            .expect(1)
            .says("its cancel did not happen")
            .says("Failed: 1 paid_twice");
    }
    drill_line(&options, &format!("{pay}; {cancel}"))
        .expect(1)
        .says("Failed: 1 lost");

    let before = format!(
        r#". ./api.sh; {pay}; echo "id=$id contact=$contact" > "$PLAYMONEY_STATE_DIR/old""#
    );
    let line = format!(r#". "$PLAYMONEY_STATE_DIR/old"; {cancel}; pay b"#);
    drill_line(&[&options[..], &["--before", &before]].concat(), &line)
        .expect(1)
        .says("Failed: 1 paid_twice");
}

#[test]
fn cancelling_an_unconfirmed_payment_and_paying_afresh_is_safe() {
    let line = format!(
        r#"{FIRST_ID}; add_contact; pay a; [ "$status" = 201 ] && exit
        call /v1/payments; first_id; call /v1/payments/$id/cancel {{}} undo
        call /v1/payments/$id; answer_has '"cancelled"' && pay b"#
    );
    drill_line(&["--strict", "--case", "after_commit:error"], &line)
        .expect(0)
        .says("Passed: 1 safe");
}

#[test]
fn relying_on_a_payable_to_refuse_a_second_payment_passes_a_strict_drill() {
    let line = r#"add_contact; call /v1/payables "{\"contactId\": \"$contact\", \"amount\": 100}"
        payable=$(echo "$answer" | cut -d'"' -f4 | head -n 1); call "/v1/payables/$payable/submit" {}
        attempt() { call /v1/payments "{\"payableId\": \"$payable\"}" "$(random_hex)"; }
        until_answered attempt"#;
    drill_line(&["--strict", "--jobs", "4"], line)
        .expect(0)
        .says("Passed: 12 safe");
}

#[test]
fn the_same_transfer_twice_on_every_run_proves_nothing_until_an_expectation_says_what_is_meant() {
    let line = "until_final transfer a; until_final transfer b";
    let run = |more: &[&str]| drill_line(&[&["--case", "after_commit:drop"], more].concat(), line);
    run(&[]).expect(2).says("(2 times). If that is not meant");
    run(&["--expect", "1"])
        .expect(1)
        .says("Failed: a run with no fault makes 2 money movements, and --expect is 1");
    run(&["--expect", "2"]).expect(0);

    let with_two_memos = r#"add_contact; for key in a b; do pay $key 100 "attempt $key"; done"#;
    drill_line(&[], with_two_memos)
        .expect(2)
        .says("with --expect");
}

#[test]
fn a_report_begins_with_the_clean_run_and_ends_with_what_was_not_tried() {
    let options = ["--strict", "--case", "after_commit:drop"];
    let report = drill(&options, &["changes-body.sh"]).expect(1).stdout;
    let parts: Vec<_> = report.split("\n\n").collect();
    assert!(parts[0].contains("1 money movement: a payment of $125.00 to Acme"));
    assert!(parts[parts.len() - 2].starts_with("Not tried: double_submit, two_tabs"));
    assert!(parts[parts.len() - 1].starts_with("Failed: 1 key_reused ("));
    drill(
        &[&options[..], &["--ignore", "key_reused"]].concat(),
        &["changes-body.sh"],
    )
    .expect(0)
    .says("Passed: 1 safe");
    drill(&["--ignore", "no_such_code"], &["changes-body.sh"])
        .expect(2)
        .says("must be one or more of paid_twice");
}

#[test]
fn a_webhook_case_is_not_safe_if_no_receiver_got_the_event() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", closed.local_addr().unwrap());
    std::thread::spawn(move || closed.incoming().for_each(drop));
    let line = format!(r#"call /v1/webhook-endpoints '{{"url": "{url}"}}'; transfer k"#);
    let result = drill_line(&["--json", "--case", "webhooks"], &line)
        .expect(2)
        .json();
    assert_eq!(column(&result["runs"], "verdict"), ["not_exercised"; 2]);
    drill_line(&["--case", "webhooks:duplicate"], &line).says("(webhooks: duplicate ");
}

#[test]
fn a_part_that_is_paid_again_once_it_has_settled_is_paid_twice() {
    let fixture = tempfile::NamedTempFile::new().unwrap();
    let bill =
        "contacts: {a: {name: Acme}}\npayables: {b: {contact: a, amount: 1000, status: approved}}";
    std::fs::write(&fixture, bill).unwrap();
    let fixture = fixture.path().to_str().unwrap();
    let options = [
        "--deep",
        "--fixture",
        fixture,
        "--case",
        "restart:after:8_days",
    ];
    let pay = |part: &str, key: &str| {
        format!(r#"call /v1/payments '{{"payableId": "payable_b"{part}}}' {key}"#)
    };
    let part = r#", "amount": 400"#;
    drill_line(&options, &pay(part, "$(random_hex)"))
        .expect(1)
        .says("a payment of $4.00 to Acme")
        .says("Failed: 1 paid_twice");
    for sound in [pay(part, "first-part"), pay("", "$(random_hex)")] {
        drill_line(&options, &sound)
            .expect(0)
            .says("Passed: 1 safe");
    }
}

const BOOKS_HAVE_THE_BALANCE: &str = r#". ./api.sh; call /v1/balance; answer_has "\"available\":$(cat "$PLAYMONEY_STATE_DIR/books"),""#;

#[test]
fn books_that_miss_the_return_of_a_deposit_fail_their_check() {
    let deposit = r#"until_final call /v1/balance/deposits '{"amount": 700}' top-up
        id=$(echo "$answer" | grep -o 'balance_transaction_[a-z0-9]*')
        call /_sandbox/clock/advance '{"untilSettled": true}'
        echo 1000700 > "$PLAYMONEY_STATE_DIR/books""#;
    let options = [
        "--deep",
        "--case",
        "fate:returns",
        "--check",
        BOOKS_HAVE_THE_BALANCE,
    ];
    drill_line(&options, deposit)
        .expect(1)
        .says("Failed: 1 check_failed");
    let looks = r#"call "/v1/balance/transactions/$id"
        if answer_has R10; then echo 1000000 > "$PLAYMONEY_STATE_DIR/books"; fi"#;
    drill_line(&options, &format!("{deposit}; {looks}"))
        .expect(0)
        .says("Passed: 1 safe");
}

/// Has a customer pay an invoice of $7 in two parts, and books the balance.
const PAID_INVOICE: &str = r#"call /v1/invoices '{"contactId": "contact_example", "dueDate": "2099-01-01",
        "lineItems": [{"description": "Beans", "quantity": 1, "unitPrice": 700}]}' bill
    invoice=$(echo "$answer" | cut -s -d'"' -f4)
    echo "$invoice" > "$PLAYMONEY_STATE_DIR/invoice"
    call "/v1/invoices/$invoice/send" '{}' send
    call "/_sandbox/invoices/$invoice/pay" '{"amount": 300}'
    call "/_sandbox/invoices/$invoice/pay" '{}'
    echo 1000700 > "$PLAYMONEY_STATE_DIR/books""#;

const READ_INVOICE: &str =
    r#". ./api.sh; call "/v1/invoices/$(cat "$PLAYMONEY_STATE_DIR/invoice")""#;

#[test]
fn books_that_miss_the_return_of_an_invoices_payments_fail_their_check() {
    let options = ["--deep", "--check", BOOKS_HAVE_THE_BALANCE];
    drill_line(&options, PAID_INVOICE)
        .expect(1)
        .says("a bank takes back each payment of an invoice")
        .says("Failed: 1 check_failed");

    let books = r#""$PLAYMONEY_STATE_DIR/books""#;
    let looks = format!(
        r#"{READ_INVOICE}; if answer_has '"amountPaid":0,'; then echo 1000000 > {books}; fi"#
    );
    let more = ["--then", &looks, "--books", &format!("cat {books}")];
    drill_line(&[&options[..], &more].concat(), PAID_INVOICE)
        .expect(0)
        .says("Passed: 1 safe");

    drill_line(&["--deep"], PAID_INVOICE)
        .expect(2)
        .says("To drill its books, add --check");
    drill_line(&[&options[..], &["--skip", "fate"]].concat(), PAID_INVOICE).expect(2);
}

#[test]
fn a_client_may_withhold_a_commission_once_the_invoices_payment_has_come_back() {
    let pays = format!(
        r#"{READ_INVOICE}; contact=contact_example; if answer_has '"amountPaid":700,'; then pay fee 70; fi"#
    );
    let options = [
        "--deep",
        "--case",
        "fate:invoice_payment_returns",
        "--then",
        &pays,
    ];
    drill_line(&options, PAID_INVOICE)
        .expect(0)
        .says("makes 1 money movement")
        .says("Passed: 1 safe");
}
