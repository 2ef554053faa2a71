//! `--json` keeps each cause's schedule, and `--replay` runs it again.

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::steps::{column, drill, drill_line};

const CARELESS: &str = "new-key-each-attempt.sh";

fn saved(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn replaying(file: &NamedTempFile) -> [&str; 3] {
    ["--json", "--replay", file.path().to_str().unwrap()]
}

#[test]
fn a_failing_case_is_cut_down_and_replays_with_its_verdict_ten_times() {
    let first = drill(
        &["--deep", "--json", "--case", "outage:lost:2"],
        &[CARELESS],
    )
    .expect(1);
    let fault = json!({"route": "POST /v1/payments", "phase": "after_commit", "action": "drop", "skip": 0, "times": 1});
    assert_eq!(
        first.json()["causes"][0]["schedule"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(
        first.json()["causes"][0]["schedule"][0]["when"]["call"],
        fault
    );

    let file = saved(&first.stdout);
    for _ in 0..10 {
        let again = drill(&replaying(&file), &[CARELESS]).expect(1).json();
        assert_eq!(
            column(&again["runs"], "case"),
            ["POST /v1/payments #1 outage:lost:2"]
        );
        assert_eq!(column(&again["runs"], "verdict"), ["paid_twice"]);
    }
    let as_windows_saves_it = saved(&format!("\u{feff}{}", first.stdout.replace('\n', "\r\n")));
    drill(&replaying(&as_windows_saves_it), &["follows-cleo.sh"])
        .expect(0)
        .says("Passed: 1 safe");
}

#[test]
fn a_replay_restarts_as_its_drill_did_and_asks_for_the_same_commands() {
    let options = [
        "--deep",
        "--json",
        "--case",
        "POST /accounts/capital/transfer #1 restart:after",
    ];
    let check = ["--check", "true"];
    let file = saved(
        &drill(&[&options[..], &check].concat(), &["key-in-memory.sh"])
            .expect(1)
            .stdout,
    );
    drill(&replaying(&file), &["key-in-memory.sh"])
        .expect(2)
        .says("ran with --check, so give that again");
    drill(
        &[&replaying(&file)[..], &check].concat(),
        &["key-in-memory.sh"],
    )
    .expect(1)
    .says("another key after a restart");
}

#[test]
fn a_case_that_the_client_no_longer_reaches_is_exit_2() {
    let case = "POST /v1/payments #1 after_commit:error + GET /v1/payments lost";
    let file = saved(
        &drill(&["--deep", "--json", "--case", case], &["follows-cleo.sh"])
            .expect(1)
            .stdout,
    );
    drill_line(&replaying(&file), "transfer k")
        .expect(2)
        .says("The fault never fired");
    drill_line(&replaying(&file), "add_contact; pay k")
        .expect(2)
        .says("did not make the same call again");
}

/// `replay-1.json` stands for the files that users have kept, so it is never edited.
#[test]
fn a_file_of_format_1_replays_and_a_malformed_one_is_refused_by_name() {
    let text = include_str!("../../stored/replay-1.json");
    let again = drill(&replaying(&saved(text)), &[CARELESS])
        .expect(1)
        .json();
    assert_eq!(column(&again["runs"], "verdict"), ["paid_twice"]);

    let fault = "/causes/0/schedule/0/when/call";
    for (pointer, value, problem) in [
        ("/replay/format", json!(2), "it has format 2"),
        ("/causes", json!([]), "no failing case"),
        ("/causes/0/schedule", json!([]), "1 to 1000 steps"),
        (
            "/causes/0/schedule/0/when",
            json!("noon"),
            "unknown variant `noon`",
        ),
        (
            "/causes/0/schedule/0",
            json!({"when": "start", "then": ["kill"]}),
            "needs a step that holds a call",
        ),
        (
            &format!("{fault}/action"),
            json!("late"),
            "must be one of error, die",
        ),
        (
            &format!("{fault}/times"),
            json!(0),
            "`times` must be from 1",
        ),
    ] {
        let mut document: Value = serde_json::from_str(text).unwrap();
        *document.pointer_mut(pointer).unwrap() = value;
        drill(&replaying(&saved(&document.to_string())), &[CARELESS])
            .expect(2)
            .says(problem);
    }
    drill(&replaying(&saved("Failed: 7 paid_twice")), &[CARELESS])
        .expect(2)
        .says("not what `playmoney drill --json` prints");
}
