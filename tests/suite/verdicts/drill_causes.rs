//! A cause comes from the history, follows its fault, and agrees with the money.

use super::steps::{column, drill, drill_line};

#[test]
fn each_flawed_client_gets_the_cause_and_the_advice_for_its_own_flaw() {
    let flaws: [(&[&str], _, _, _); 8] = [
        (
            &["new-key-each-attempt.sh"],
            "after_commit:drop",
            "another key on a retry",
            "same key on every retry",
        ),
        (
            &["trusts-client-reference.sh"],
            "after_commit:drop",
            "no key",
            "client_reference or a memo stops no duplicate",
        ),
        (
            &["restarts-when-still-running.sh", "pay"],
            "after_reserve:hold",
            "another key while the first is still running",
            "has not finished",
        ),
        (
            &["takes-409-as-paid.sh"],
            "after_reserve:die",
            "a payment is dropped in silence",
            "Only a 2xx",
        ),
        (
            &["new-key-when-unconfirmed.sh"],
            "after_commit:error",
            "another key after payment_unconfirmed",
            "Look for it",
        ),
        (
            &["key-in-memory.sh"],
            "after_commit:drop",
            "another key after a restart",
            "Store the key",
        ),
        (
            &["key-from-own-record.sh"],
            "restart:after:8_days",
            "a key that the provider has forgotten",
            "after 7 days",
        ),
        (
            &["changes-body.sh"],
            "after_commit:drop",
            "one key for two different requests",
            "resend exactly that",
        ),
    ];
    for (client, case, cause, advice) in flaws {
        // Only a deep drill starts a client again. The last flaw loses no money, but breaks a rule.
        let mode = if client == ["changes-body.sh"] {
            "--strict"
        } else {
            "--deep"
        };
        let result = drill(
            &[mode, "--json", "--jobs=3", "--lag=0.1", "--case", case],
            client,
        )
        .expect(1)
        .json();
        assert_eq!(column(&result["causes"], "cause"), [cause], "{client:?}");
        assert!(
            column(&result["causes"], "fix")[0].contains(advice),
            "{client:?}"
        );
    }
}

/// Pays twice in the runs whose numbers fit `pattern`, whatever happens to its calls.
fn racing(runs: &tempfile::NamedTempFile, pattern: &str) -> String {
    let runs = runs.path().display();
    format!(
        r#"call /v1/webhook-endpoints '{{"url": "inbox:app"}}'; echo >> {runs}; until_final transfer a
        case $(($(wc -l < {runs}))) in {pattern}) transfer b ;; esac"#
    )
}

#[test]
fn a_failure_that_does_not_follow_the_fault_is_called_a_race_and_still_fails() {
    // The third run is the case, and the next three have no fault. Webhooks add a run before the case.
    for (case, pattern, evidence) in [
        (
            "after_commit:drop",
            "3",
            "Only 0 of 3 more runs of this case",
        ),
        (
            "after_commit:drop",
            "3|7|8",
            "Only 2 of 3 more runs of this case",
        ),
        (
            "after_commit:drop",
            "3|5|7|8|9",
            "1 of 3 more runs with no fault at all",
        ),
        (
            "webhooks:duplicate",
            "4|6",
            "1 of 3 more runs with no fault at all",
        ),
    ] {
        let runs = tempfile::NamedTempFile::new().unwrap();
        let report = drill_line(&["--case", case], &racing(&runs, pattern))
            .expect(1)
            .says("Cause: intermittent")
            .says(evidence);
        assert!(!report.stdout.contains("handler"), "{}", report.stdout);
    }
}

#[test]
fn no_finding_contradicts_two_movements_and_an_exit_names_its_start() {
    let line = r#"add_contact; attempt() { pay "$(random_hex)"; }; until_answered attempt; [ $status = 201 ]"#;
    let options = ["--deep", "--case", "outage:lost:3"];
    let report = drill_line(&options, line)
        .expect(1)
        .says("(the command exited 1; start 2 follows)")
        .says("The command exited 1 at start 1 of 2.");
    assert_eq!(report.stdout.matches("MONEY MOVED").count(), 2);
    for claim in ["By luck", "neither retried"] {
        assert!(!report.stdout.contains(claim), "{}", report.stdout);
    }
}

#[test]
fn a_key_that_is_replayed_beside_a_second_job_is_not_called_unstored() {
    let line = r#"cd "$PLAYMONEY_STATE_DIR"; random_hex >> jobs; echo >> jobs
        for key in $(cat jobs); do until_final transfer "$key"; done"#;
    drill_line(
        &[
            "--deep",
            "--case",
            "POST /accounts/capital/transfer #1 restart:after",
        ],
        line,
    )
    .expect(1)
    .says("Cause: a second payment beside the one that was resumed");
}

#[test]
fn of_two_equal_transfers_the_one_whose_key_expired_is_the_cause() {
    let line = r#"cd "$PLAYMONEY_STATE_DIR"
        for key in a b; do [ -e $key ] || { until_final transfer $key; touch $key; }; done"#;
    let case = "POST /accounts/capital/transfer #2 restart:after:8_days";
    drill_line(&["--deep", "--expect", "2", "--case", case], line)
        .expect(1)
        .says("Cause: a key that the provider has forgotten");
}
