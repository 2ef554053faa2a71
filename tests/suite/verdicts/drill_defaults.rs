//! With no flag, the drill runs every family, side by side where that is safe.

use super::steps::{Ended, column, drill, drill_line};
use crate::harness::{Server, playmoney};

#[test]
fn with_no_flag_it_convicts_a_client_that_the_quick_drill_passes() {
    drill(&[], &["key-in-memory.sh"])
        .expect(0)
        .says("The client gave up in 5 cases, and left 5 bills unpaid.")
        .says("A quick drill is no full verdict.");
    let mut command = playmoney();
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients"));
    let result = Ended::of(command.args([
        "drill",
        "--json",
        "--fail-fast",
        "--",
        "sh",
        "key-in-memory.sh",
    ]))
    .expect(1)
    .json();
    assert_eq!(
        column(&result["causes"], "cause"),
        ["another key after a restart"]
    );
    assert!(
        result["notTried"][0]
            .as_str()
            .unwrap()
            .contains("--fail-fast")
    );
    assert_eq!(result["warnings"], serde_json::json!([]));
}

const SIX_CASES: [&str; 3] = ["--deep", "--case", "outage"];

#[test]
fn a_cause_is_printed_as_soon_as_it_is_confirmed() {
    let options = [&SIX_CASES[..], &["--jobs", "1"]].concat();
    let ended = drill_line(&options, "until_answered transfer").expect(1);
    assert!(
        ended.stderr.contains(
            "[found] paid_twice: POST /accounts/capital/transfer #1 outage:lost:2: no key"
        ),
        "{}",
        ended.stderr
    );
}

#[test]
fn runs_that_share_state_go_one_at_a_time_and_the_report_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state").display().to_string();
    let pay = r#"for _ in 1 2 3; do until_answered transfer "$key"; done"#;
    for (line, reason) in [
        (
            format!("[ -e {file} ] || {{ key=k; {pay}; touch {file}; }}"),
            "a run with no fault is `lost`",
        ),
        (
            format!("[ -e {file} ] || random_hex > {file}; key=$(cat {file}); {pay}"),
            "one run uses another's key",
        ),
    ] {
        let before = format!("rm -f {file}");
        drill_line(&[&SIX_CASES[..], &["--before", &before]].concat(), &line)
            .expect(0)
            .says(&format!(
                "The cases ran one at a time: side by side, {reason}."
            ))
            .says("Passed: 6 safe");
    }
}

#[test]
fn so_do_runs_in_one_business() {
    let server = Server::start();
    let (url, business) = (server.url(), server.business());
    let options = [&SIX_CASES[..], &["--url", &url, "--token", &business.token]].concat();
    drill_line(
        &options,
        r#"for _ in 1 2 3; do until_answered transfer "$PLAYMONEY_RUN"; done"#,
    )
    .expect(0)
    .says("one at a time: with --token they share a business");
}

#[test]
fn a_set_up_call_that_was_refused_is_named() {
    let endpoint = r#"call /v1/webhook-endpoints '{"url": "nowhere"}'"#;
    let said = "The set-up call POST /v1/webhook-endpoints was refused with 400. `url` must be";
    let before = format!(". ./api.sh; {endpoint}");
    drill(
        &["--before", &before, "--case", "after_commit:drop"],
        &["follows-penny.sh"],
    )
    .expect(0)
    .says(said);
    drill_line(&[], endpoint).expect(2).says(said);
}

#[test]
fn a_crash_between_two_calls_is_tried() {
    let line = r#"cd "$PLAYMONEY_STATE_DIR"; [ -e paid ] && exit; [ -e key ] || random_hex > key
        until_final transfer "$(cat key)"; rm key; call /accounts; touch paid"#;
    let options = [
        "--deep",
        "--json",
        "--case",
        "restart:between",
        "--case",
        "POST /accounts/capital/transfer #1 restart:after",
    ];
    let result = drill_line(&options, line).expect(1).json();
    assert_eq!(column(&result["runs"], "verdict"), ["safe", "paid_twice"]);
}

#[test]
fn a_lost_answer_to_a_write_that_leads_to_a_payment_is_tried() {
    let line = r#"contact=contact_example
        bill() { call /v1/payables '{"contactId": "contact_example", "amount": 100}' $KEY; }; until_answered bill
        call /v1/payables; for id in $(echo "$answer" | grep -o 'payable_[a-z0-9]\{26\}'); do
            until_answered call /v1/payables/$id/submit {} submit-$id
            until_answered call /v1/payments "{\"payableId\": \"$id\"}" pay-$id
        done"#;
    let options = ["--deep", "--case", "lead_up:drop"];
    drill_line(&options, line)
        .expect(1)
        .says("Cause: a record that leads to a payment is made twice");
    drill_line(&options, &format!("KEY=bill-1; {line}"))
        .expect(0)
        .says("Passed: 2 safe");
}

#[test]
fn a_key_from_the_date_is_warned_of_and_with_libfaketime_convicted() {
    let line = r#"until_answered transfer "sweep-$(date -u +%F)""#;
    let options = [
        "--deep",
        "--case",
        "after_commit:drop",
        "--case",
        "restart:after",
    ];
    let ended = drill_line(&options, line).says("warning dated_key");
    if ended.stdout.contains("needs libfaketime") {
        eprintln!("The restart on the next day did not run: libfaketime is not installed.");
    } else {
        ended.says(
            "restart:after:next_day killed after the commit, back after its midnight paid_twice",
        );
    }
}

#[test]
fn on_the_next_day_a_start_that_breaks_is_no_pass_and_books_are_compared() {
    let options = ["--deep", "--case", "restart:after:next_day"];
    let breaks_once = r#"if [ -n "$FAKETIME" ] && mkdir "$PLAYMONEY_STATE_DIR/broke"; then exit 1; fi
        until_answered transfer sweep"#;
    let ended = drill_line(&options, breaks_once);
    if format!("{}{}", ended.stdout, ended.stderr).contains("needs libfaketime") {
        return eprintln!("The restart on the next day did not run: libfaketime is not installed.");
    }
    ended.expect(2).says("does not work under libfaketime");

    let forgets = r#"until_answered transfer sweep
        [ -n "$FAKETIME" ] || echo paid > "$PLAYMONEY_STATE_DIR/books""#;
    let books = [
        "--books",
        r#"cat "$PLAYMONEY_STATE_DIR/books" 2>/dev/null || true"#,
    ];
    drill_line(&[&options[..], &books].concat(), forgets)
        .expect(1)
        .says("1 books_differ");
}
