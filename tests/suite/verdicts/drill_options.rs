//! The drill's verdicts, options and outputs.

use serde_json::json;

use super::audit_scope::pay_twice;
use super::steps::{column, drill, drill_line};
use crate::harness::Server;

const ONE_CASE: [&str; 2] = ["--case", "after_commit:drop"];

/// A `--before` that counts the runs, and a shell test that is true in one of them.
fn counting_runs(file: &tempfile::NamedTempFile) -> (String, impl Fn(u32) -> String) {
    let path = file.path().display().to_string();
    (format!("echo >> '{path}'"), move |run| {
        format!("[ $(wc -l < '{path}') -eq {run} ]")
    })
}

#[test]
fn giving_up_honestly_passes_unless_strict() {
    let options = ["--strict", "--case", "before_reserve:drop"];
    drill(&options[1..], &["key-in-memory.sh"])
        .expect(0)
        .says("Passed: 1 gave_up");
    drill(&options, &["key-in-memory.sh"])
        .expect(1)
        .says("Failed: 1 gave_up");
}

#[test]
fn clean_runs_that_prove_nothing_are_exit_2() {
    for (line, cause) in [
        ("echo broken >&2; exit 3", "the command exited 3. | broken"),
        ("PLAYMONEY_TOKEN=mistyped; transfer k", "made no call"),
        ("add_contact", "moved no money"),
    ] {
        drill_line(&[], line).expect(2).says(cause);
    }
    drill_line(&["--before", "exit 4"], "transfer k")
        .expect(2)
        .says("--before exited 4");
    drill_line(&["--then", "exit 5"], "transfer k")
        .expect(2)
        .says("exited 5");
}

#[test]
fn clean_runs_that_disagree_are_exit_2() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (count, is_run) = counting_runs(&file);
    let line = format!("transfer a; if {}; then transfer b; fi", is_run(2));
    drill_line(&["--before", &count], &line)
        .expect(2)
        .says("disagree");
}

#[test]
fn a_fault_that_never_fires_is_exit_2_unless_another_case_fails() {
    let cases = [
        "--case",
        "before_reserve:drop",
        "--case",
        "after_commit:drop",
    ];
    for (key, status) in [("k", 2), ("", 1)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (count, is_run) = counting_runs(&file);
        let options = [["--before", &count].as_slice(), &cases].concat();
        let line = format!("{} || until_answered transfer {key}", is_run(3));
        drill_line(&options, &line)
            .expect(status)
            .says("1 not_exercised");
    }
}

#[test]
fn a_double_payment_is_reported_though_a_later_run_ends_the_drill() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (count, is_run) = counting_runs(&file);
    let before = format!("{count}; ! {}", is_run(4));
    let options = [
        "--before",
        &before,
        "--case",
        "after_commit:drop",
        "--case",
        "after_commit:reset",
    ];
    drill_line(&options, "until_answered transfer")
        .expect(1)
        .says("Failed: 1 paid_twice")
        .says("--before exited 1");
}

#[test]
fn only_chooses_a_route_and_a_fault_finds_its_movement_past_refusals_and_replays() {
    let line = "add_contact; pay refused 99999999; until_answered pay a; pay a; \
                until_answered pay b 7; transfer k";
    let options = [
        "--json",
        "--only",
        "POST /v1/payments",
        "--case",
        "before_reserve:drop",
    ];
    let result = drill_line(&options, line).expect(0).json();
    assert_eq!(
        column(&result["runs"], "case"),
        [
            "POST /v1/payments #1 before_reserve:drop",
            "POST /v1/payments #2 before_reserve:drop"
        ]
    );
    // A fault on one of the calls that are not retried would leave an outcome unresolved.
    for run in result["runs"].as_array().unwrap() {
        assert_eq!(run["findings"], json!([]));
        assert_eq!(run["requestIds"].as_array().unwrap().len(), 7);
    }
}

#[test]
fn a_choice_of_no_case_is_exit_2_and_lists_the_cases() {
    for flag in ["--only", "--case"] {
        drill(&[flag, "POST /v1/nothing"], &["follows-penny.sh"])
            .expect(2)
            .says("POST /accounts/capital/transfer #1 after_commit:drop");
    }
}

#[test]
fn the_line_that_repeats_a_case_does_so_whatever_the_command_holds() {
    let line = "until_answered transfer; echo 'it'\\''s' \"$status\" '$(false)'";
    let first = drill_line(
        &["--case", "after_commit:reset", "--then", "echo 'a b'"],
        line,
    );
    let repeat = first
        .stdout
        .lines()
        .find_map(|it| it.strip_prefix("  Repeat: playmoney"));
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients"));
    shell.args([
        "-c",
        &format!("\"$0\" {}", repeat.unwrap()),
        env!("CARGO_BIN_EXE_playmoney"),
    ]);
    super::steps::Ended::of(&mut shell)
        .expect(1)
        .says("| it's 201 $(false) | a b")
        .says("1 case");
}

#[test]
fn junit_has_a_test_for_each_case_and_escapes_the_output() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let junit = ["--junit", file.path().to_str().unwrap()];
    let options = [junit, ONE_CASE, ["--case", "before_reserve:drop"]].concat();
    drill_line(
        &options,
        r"until_answered transfer; printf '<a>\033[1m\001&'",
    )
    .expect(1);
    let xml = std::fs::read_to_string(&file).unwrap();
    assert!(
        xml.contains(r#"tests="2" failures="1" errors="0""#),
        "{xml}"
    );
    assert!(xml.contains("| &lt;a&gt;&amp;"), "{xml}");

    let broken = drill_line(&[junit[0], junit[1], "--json"], "exit 1").expect(2);
    assert_eq!(broken.json()["passed"], false);
    assert!(
        std::fs::read_to_string(&file)
            .unwrap()
            .contains(r#"errors="1""#)
    );
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_the_first_run() {
    let folder = tempfile::TempDir::new().unwrap();
    let [missing, ran] =
        ["none/report", "ran"].map(|it| folder.path().join(it).display().to_string());
    for options in [["--junit", &missing], ["--html", &missing], ["--html", "."]] {
        drill_line(&options, &format!("touch {ran}; transfer k"))
            .expect(2)
            .says("cannot write");
        assert!(!std::fs::exists(&ran).unwrap());
    }
}

#[test]
fn a_report_whose_folder_goes_hides_no_failure_and_no_other_report() {
    let folder = tempfile::TempDir::new().unwrap();
    let [gone, xml, page] =
        ["gone", "gone/xml", "page"].map(|it| folder.path().join(it).display().to_string());
    let options = [["--junit", &xml], ["--html", &page], ONE_CASE].concat();
    for (key, status, result) in [("", 1, "Failed"), ("k", 2, "Passed")] {
        std::fs::create_dir(&gone).unwrap();
        drill_line(
            &options,
            &format!("rm -rf {gone}; until_answered transfer {key}"),
        )
        .expect(status)
        .says("cannot write");
        assert!(std::fs::read_to_string(&page).unwrap().contains(result));
    }
}

#[test]
fn an_error_before_the_first_run_replaces_an_earlier_report() {
    let files = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    let [xml, page] = files.each_ref().map(|it| it.path().to_str().unwrap());
    for (mistake, error) in [
        (["--fixture", "no-such.yaml"], "cannot read the fixture"),
        (["--upstream", "nowhere"], "must be a URL"),
        (["--jobs", "many"], "invalid value"),
    ] {
        for file in &files {
            std::fs::write(file, "Passed").unwrap();
        }
        drill_line(
            &[mistake, ["--junit", xml], ["--html", page]].concat(),
            "transfer k",
        )
        .expect(2);
        let [xml, page] = [xml, page].map(|it| std::fs::read_to_string(it).unwrap());
        assert!(
            xml.contains(r#"errors="1""#) && xml.contains(error),
            "{xml}"
        );
        assert!(page.contains(error), "{page}");
    }
}

#[test]
fn the_calls_of_before_are_neither_faulted_nor_counted() {
    let options = [
        "--json",
        "--before",
        ". ./api.sh; transfer",
        ONE_CASE[0],
        ONE_CASE[1],
    ];
    let result = drill(&options, &["follows-penny.sh"]).expect(0).json();
    assert_eq!(column(&result["runs"], "verdict"), ["safe"]);
    assert_eq!(result["runs"][0]["movements"], 1);
}

#[test]
fn quiet_for_waits_for_a_worker_that_outlives_the_command() {
    let options = [ONE_CASE, ["--quiet-for", "4"]].concat();
    drill_line(&options, "(sleep 0.2; until_answered transfer) &")
        .expect(1)
        .says("1 paid_twice");
}

#[test]
fn on_a_running_server_it_judges_only_new_calls_and_leaves_no_rule_behind() {
    let server = Server::start();
    let business = server.business();
    pay_twice(&business);
    let (url, token) = (server.url(), &business.token);
    drill(
        &["--strict", "--url", &url, "--token", token],
        &["follows-cleo.sh"],
    )
    .expect(0)
    .says("Passed: 12 safe");
    assert_eq!(business.list("/v1/payments").len(), 14);
    assert_eq!(business.read("/_sandbox/faults")["data"], json!([]));
    assert_eq!(business.read("/_sandbox/holds")["data"], json!([]));
}

#[test]
fn each_run_starts_from_the_fixture() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "contacts:\n  acme: {name: Acme}\n").unwrap();
    let options = [["--fixture", file.path().to_str().unwrap()], ONE_CASE].concat();
    let line = "contact=contact_acme; pay_once";
    drill_line(&options, line).expect(0).says("Passed: 1 safe");

    std::fs::write(&file, "contacts:\n  acme: {nom: Acme}\n").unwrap();
    drill_line(&options, line)
        .expect(2)
        .says("cannot load the fixture");
}

#[test]
fn cancelling_what_is_in_doubt_is_not_paying_twice() {
    let line = r#"add_contact; pay k; [ "$status" = 201 ] && exit
        pay k; id=$(echo "$answer" | cut -d'"' -f4 | head -n 1)
        call "/v1/payments/$id/cancel" {} undo; exit 1"#;
    drill_line(&ONE_CASE, line).expect(0).says("1 gave_up");
}

#[test]
fn a_fixtures_own_rules_do_not_fire_in_place_of_the_drills() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rule =
        "{method: POST, path: /accounts/capital/transfer, phase: after_commit, action: drop}";
    std::fs::write(&file, format!("faults: [{rule}]")).unwrap();
    let fixture = ["--fixture", file.path().to_str().unwrap()];
    drill_line(&[fixture, ONE_CASE].concat(), "until_answered transfer k")
        .expect(0)
        .says("1 safe");
}

#[test]
fn a_token_that_a_server_issued_stays_out_of_the_report() {
    let server = Server::start();
    let issued = server.business().post("/_sandbox/tokens").send();
    let (url, token) = (server.url(), issued["token"].as_str().unwrap());
    let options = [["--url", &url], ["--token", token], ONE_CASE].concat();
    let report = drill(&options, &["new-key-each-attempt.sh"])
        .expect(1)
        .says(r#"--token "$PLAYMONEY_TOKEN""#);
    assert!(!report.stdout.contains(token));

    let options = [&options[..], &["--json"]].concat();
    let report = drill_line(&options, r#"echo "is $PLAYMONEY_TOKEN"; transfer"#);
    assert!(report.stdout.contains("is ****") && !report.stdout.contains(token));
}
