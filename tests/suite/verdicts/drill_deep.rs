//! What `--deep` adds around its families. `tests/clients/deep` has a client for each family.

use super::steps::{Ended, column, drill, drill_command, drill_line};

const FIVE_BILLS: &str = r#"call /v1/contacts '{"name": "Acme", "bankAccount": {"routingNumber": "110000000", "accountNumber": "123456789"}}' acme
    contact=$(echo "$answer" | cut -d'"' -f4 | head -n 1)
    attempt() { pay "$(random_hex)" "${bill}00" "bill $bill"; }
    for bill in 1 2 3 4 5; do until_answered attempt; [ "$status" = 201 ] || exit; done"#;

#[test]
fn a_killed_command_is_started_again_with_the_same_folder_and_name() {
    let line =
        r#"cd "$PLAYMONEY_STATE_DIR"; echo "$PLAYMONEY_RUN has" $(ls); touch started; transfer k"#;
    let result = drill_line(&["--deep", "--json", "--case", "restart:before"], line)
        .expect(0)
        .json();
    assert_eq!(column(&result["runs"], "family"), ["restart"; 2]);
    let outputs = column(&result["runs"], "output");
    for output in &outputs {
        let name = output.split(' ').next().unwrap();
        assert_eq!(*output, format!("{name} has\n{name} has started\n"));
    }
    assert_ne!(outputs[0], outputs[1]);
}

#[test]
fn giving_up_and_then_recovering_is_safe() {
    let options = ["--deep", "--strict", "--case", "before_reserve:drop"];
    drill(&options, &["key-from-own-record.sh"])
        .expect(0)
        .says("Passed: 1 safe");
    let then = ["--then", "sh key-from-own-record.sh"];
    drill_line(
        &[&options[..], &then].concat(),
        r#"transfer sweep-17; [ "$status" = 201 ]"#,
    )
    .expect(0)
    .says("Passed: 1 safe");
}

#[test]
fn a_worker_that_outlives_its_command_is_not_restarted_and_the_report_says_so() {
    let options = [
        "--deep",
        "--quiet-for",
        "4",
        "--case",
        "twins:after",
        "--case",
        "throttle:1",
    ];
    let line = "(sleep 0.5; transfer k; [ $status = 201 ] || { sleep 1; transfer k; }) &";
    drill_line(&[&options[..], &["--jobs", "2"]].concat(), line)
        .expect(0)
        .says("some `twins` cases (a worker pays after the command has ended)");
}

#[test]
fn a_check_that_fails_fails_its_run() {
    let line = r#"transfer k; echo "$status" > "$PLAYMONEY_STATE_DIR/told""#;
    let check = r#"grep -q 201 "$PLAYMONEY_STATE_DIR/told""#;
    drill_line(&["--check", check, "--case", "after_commit:drop"], line)
        .expect(1)
        .says("Failed: 1 check_failed");
    drill_line(&["--check", "exit 3"], line)
        .expect(2)
        .says("with no fault, --check exited 3");
}

#[test]
fn one_bug_in_a_batch_of_five_is_told_once_in_under_60_lines() {
    let options = [
        "--deep",
        "--jobs=4",
        "--skip=slow,fate",
        "--case=after_commit",
        "--case=twins:after",
    ];
    let ended = drill_line(&options, FIVE_BILLS)
        .expect(1)
        .says("all but the first, second and last movement")
        .says("slow, fate (left out by --skip)");
    assert_eq!(
        ended.stdout.matches("Repeat:").count(),
        1,
        "{}",
        ended.stdout
    );
    assert!(ended.stdout.lines().count() + ended.stderr.lines().count() < 60);
}

#[test]
fn a_deep_drill_faults_the_first_second_and_last_movement_unless_told_otherwise() {
    let places = |more: &[&str]| {
        let options = [&["--deep", "--json", "--case", "after_commit:drop"], more].concat();
        let result = drill_line(&options, FIVE_BILLS).expect(1).json();
        let place = |case: &str| case.split('#').nth(1).unwrap()[..1].to_owned();
        column(&result["runs"], "case")
            .into_iter()
            .map(place)
            .collect::<String>()
    };
    assert_eq!(places(&[]), "125");
    assert_eq!(places(&["--every-movement"]), "12345");
}

#[test]
fn a_follow_up_can_be_repeated_alone() {
    let case = "POST /v1/payments #1 after_commit:error + GET /v1/payments lost";
    let result = drill(&["--deep", "--json", "--case", case], &["follows-cleo.sh"])
        .expect(1)
        .says(&format!("[follow-up 1/1] {case}"))
        .json();
    assert_eq!(column(&result["runs"], "case"), [case]);
    assert_eq!(
        result["runs"][0]["cause"],
        "another key after a look-up that failed"
    );
}

#[test]
fn a_timeline_shows_what_a_look_up_asked_for() {
    let case = "POST /v1/payments #1 after_commit:error + GET /v1/payments lost";
    drill(&["--deep", "--case", case], &["follows-cleo.sh"])
        .expect(1)
        .says("GET /v1/payments?contactId=contact_")
        .says("looked, no answer");
}

#[test]
fn a_timeline_has_the_kill_before_the_days_that_pass() {
    let options = ["--deep", "--case", "restart:after:8_days"];
    let report = drill(&options, &["key-in-memory.sh"]).expect(1).stdout;
    let place = |words| report.find(words).unwrap_or_else(|| panic!("{report}"));
    assert!(
        place("(the command was killed") < place("(8 days pass"),
        "{report}"
    );
    assert!(place("(8 days pass") < place("(start 2 is"), "{report}");
}

#[test]
fn the_page_needs_nothing_else_and_keeps_the_clients_text_as_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = [
        "--html",
        file.path().to_str().unwrap(),
        "--case",
        "after_commit:drop",
    ];
    let line = r#"add_contact; attempt() { pay "$(random_hex)" 100 '<img src=x>'; }; until_answered attempt; echo '<script>'"#;
    drill_line(&options, line).expect(1);
    let page = std::fs::read_to_string(&file).unwrap();
    assert!(page.contains("MONEY MOVED, answer lost") && page.contains("&lt;img src=x&gt;"));
    assert!(
        ["<img", "<script", "<link"]
            .iter()
            .all(|it| !page.contains(it))
    );
}

#[test]
fn a_proxy_in_the_environment_is_bypassed_for_the_drills_own_host() {
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let line = r#"echo "$no_proxy"; curl -sf -m 20 "$PLAYMONEY_URL/v1/balance" -H "Authorization: Bearer $PLAYMONEY_TOKEN" && . ./api.sh && until_final transfer k"#;
    let mut command = drill_command(&["--json", "--case", "after_commit:drop"], &["-c", line]);
    command
        .env(
            "http_proxy",
            format!("http://{}", proxy.local_addr().unwrap()),
        )
        .env("no_proxy", "db.internal");
    let result = Ended::of(&mut command).expect(0).json();
    assert!(column(&result["runs"], "output")[0].starts_with("db.internal,127.0.0.1\n"));
}
