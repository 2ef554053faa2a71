//! `--books`: the client's own records must equal those of a clean run.

use super::steps::{Ended, column, drill_line};

/// After `pay`, it writes `record` into its books.
fn drill_books(case: &str, pay: &str, record: &str) -> Ended {
    let books = r#"echo "noise $$" >&2; cat "$PLAYMONEY_STATE_DIR/books""#;
    let line = format!(r#"add_contact; {pay}; {{ {record}; }} >> "$PLAYMONEY_STATE_DIR/books""#);
    drill_line(&["--json", "--books", books, "--case", case], &line)
}

const ID_AND_TIME: &str =
    r#"echo "$answer" | grep -o 'payment_[a-z0-9]\{26\}\|"createdAt":"[^"]*"'"#;

#[test]
fn our_ids_and_times_make_no_difference_and_anything_else_that_is_random_is_named() {
    drill_books("after_commit:drop", "until_answered pay k", ID_AND_TIME).expect(0);
    drill_books(
        "after_commit:drop",
        "pay k",
        "echo paid; echo mine $(random_hex)",
    )
    .expect(2)
    .says("--books prints different lines")
    .says("+ mine ");
}

#[test]
fn a_payment_that_is_recorded_twice_fails_with_the_diff() {
    let pay = "attempt() { pay k; tries=\"$tries x\"; }; until_answered attempt";
    let result = drill_books(
        "after_commit:drop",
        pay,
        "for _ in $tries; do echo paid; done",
    )
    .expect(1)
    .json();
    assert_eq!(column(&result["runs"], "verdict"), ["books_differ"]);
    assert_eq!(
        result["runs"][0]["booksDiff"],
        serde_json::json!(["+ paid"])
    );
}

#[test]
fn an_unconfirmed_payment_may_be_left_to_a_person_and_may_not_be_called_refused() {
    let parks = "case $status in 201) echo paid ;; *) echo ask someone ;; esac";
    drill_books("after_commit:error", "pay k", parks)
        .expect(0)
        .says("Passed: 1 gave_up");
    let assumes = "case $status in 201) echo paid ;; *) echo refused ;; esac";
    drill_books("after_commit:error", "pay k", assumes)
        .expect(1)
        .says("your books say that it did not");
}

#[test]
fn books_that_cannot_be_printed_prove_nothing() {
    drill_line(&["--books", "exit 3"], "transfer k")
        .expect(2)
        .says("--books exited 3");
}
