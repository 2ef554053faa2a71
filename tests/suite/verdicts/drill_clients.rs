//! The drill catches each flawed client in `tests/clients`, and passes each sound one.

use super::steps::drill;

#[test]
fn a_new_key_for_each_attempt_pays_twice_and_the_report_tells_how() {
    drill(&[], &["new-key-each-attempt.sh"])
        .expect(1)
        .says("[12/12] POST /v1/payments #1 after_commit:truncate")
        .says("before_reserve:drop request lost safe new_key_on_retry")
        .says("paid_twice: POST /v1/payments #1 after_commit:drop")
        .says("MONEY MOVED, answer lost POST /v1/payments key")
        .says("A payment of $125.00 (POST /v1/payments) was made twice")
        .says("| last status: 201")
        .says("Repeat: playmoney drill --case 'POST /v1/payments #1 after_commit:drop'")
        .says("Failed: 7 paid_twice, 5 safe");
}

#[test]
fn trusting_the_client_reference_pays_twice() {
    drill(
        &["--case", "after_commit:drop"],
        &["trusts-client-reference.sh"],
    )
    .expect(1)
    .says("paid_twice")
    .says("client_reference");
}

#[test]
fn starting_afresh_on_still_running_pays_twice_in_both_dialects() {
    for call in ["pay", "transfer"] {
        drill(
            &["--case", "after_reserve:hold"],
            &["restarts-when-still-running.sh", call],
        )
        .expect(1)
        .says("Failed: 1 paid_twice")
        .says("has not finished, not that it failed");
    }
}

#[test]
fn taking_any_409_as_paid_loses_the_payment() {
    drill(&["--case", "after_reserve:die"], &["takes-409-as-paid.sh"])
        .expect(1)
        .says("Failed: 1 lost");
}

#[test]
fn a_new_key_after_unconfirmed_pays_twice_once_the_clock_has_been_moved() {
    drill(
        &["--case", "after_commit:die"],
        &["new-key-when-unconfirmed.sh"],
    )
    .expect(1)
    .says("told 409: the first is still running")
    .says("After payment_unconfirmed the money may have moved");
}

#[test]
fn a_changing_body_is_reported_and_fails_a_strict_drill() {
    drill(&["--case", "after_commit:drop"], &["changes-body.sh"])
        .expect(0)
        .says("error key_reused")
        .says("It would fail with --strict");
    drill(
        &["--case", "after_commit:drop", "--strict"],
        &["changes-body.sh"],
    )
    .expect(1)
    .says("with another `memo`");
}

#[test]
fn a_process_that_is_run_again_pays_twice_unless_its_key_outlives_it() {
    let rerun = |client: &str| drill(&["--deep", "--case", "after_commit:drop"], &[client]);
    rerun("key-in-memory.sh")
        .expect(1)
        .says("Failed: 1 paid_twice");
    rerun("key-from-own-record.sh")
        .expect(0)
        .says("Passed: 1 safe");
    drill(&["--then", "sh key-in-memory.sh"], &["key-in-memory.sh"])
        .expect(2)
        .says("it pays twice on every run");
}

/// One fault for each state that a key can be left in, for the clients that take longer to drill.
const ONE_OF_EACH: [&str; 4] = [
    "--case=before_reserve:hold",
    "--case=after_reserve:error",
    "--case=after_commit:die",
    "--case=after_commit:drop",
];

#[track_caller]
fn expect_safe(client: &str, options: &[&str], cases: usize) {
    let ended = drill(&[options, &["--strict"]].concat(), &[client]).expect(0);
    assert!(!ended.stdout.contains("also found"), "{}", ended.stdout);
    ended.says(&format!("Passed: {cases} safe"));
}

#[test]
fn a_client_that_follows_cleos_page_is_safe() {
    expect_safe("follows-cleo.sh", &[], 12);
}

#[test]
fn a_client_that_follows_pennys_page_is_safe() {
    expect_safe("follows-penny.sh", &[], 12);
}

#[test]
fn two_equal_payments_that_are_both_meant_are_safe() {
    expect_safe(
        "two-equal-payments.sh",
        &[&ONE_OF_EACH[..], &["--expect=2"]].concat(),
        8,
    );
}

#[test]
fn random_amounts_are_safe() {
    expect_safe("random-amount.sh", &ONE_OF_EACH, 4);
}

#[test]
fn payments_in_parallel_are_safe() {
    expect_safe(
        "parallel-payments.sh",
        &[&ONE_OF_EACH[..], &["--expect=3"]].concat(),
        12,
    );
}

#[test]
fn a_queue_that_comes_back_to_an_identical_transfer_is_safe() {
    let options = [&ONE_OF_EACH[..], &["--expect=2"]].concat();
    expect_safe("queue-of-equal-transfers.sh", &options, 8);
}
