//! No process outlives the drill.

use std::io::Read;
use std::net::TcpListener;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::steps::{Ended, column, drill_command, drill_line};
use crate::harness::{Server, playmoney};

/// A port that never answers, so that a child which calls it stays until it is ended.
struct Tarpit(TcpListener);

impl Tarpit {
    fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    fn hang_in_a_child(&self) -> String {
        format!(
            "curl --silent --noproxy '*' http://{} & wait",
            self.0.local_addr().unwrap()
        )
    }

    /// Waits for the child, runs `end`, and asserts that the child is gone.
    fn expect_child_to_go(&self, end: impl FnOnce()) {
        let (mut connection, _) = self.0.accept().unwrap();
        end();
        connection
            .set_read_timeout(Some(std::time::Duration::from_mins(1)))
            .unwrap();
        connection
            .read_to_end(&mut Vec::new())
            .expect("the child still runs");
    }
}

#[test]
fn a_command_that_hangs_is_ended_with_its_children() {
    let tarpit = Tarpit::new();
    let ended = drill_line(&["--timeout", "5"], &tarpit.hang_in_a_child());
    ended.expect(2).says("timed out after 5s");
    tarpit.0.set_nonblocking(true).unwrap();
    tarpit.expect_child_to_go(|| ());
}

#[test]
fn a_hang_under_a_fault_is_no_pass() {
    let line = "transfer k; if is_unanswered; then sleep 600; fi";
    drill_line(&["--timeout", "8", "--case", "after_commit:drop"], line)
        .expect(2)
        .says("Inconclusive");
}

#[test]
fn ctrl_c_leaves_no_process_no_rule_and_no_hold() {
    leaves_nothing_after(Signal::INT);
}

#[test]
fn nor_does_a_terminal_that_closes() {
    leaves_nothing_after(Signal::HUP);
}

fn leaves_nothing_after(signal: Signal) {
    let (server, tarpit) = (Server::start(), Tarpit::new());
    let business = server.business();
    let line = format!(
        ". ./api.sh; transfer $(random_hex); if is_unanswered; then {}; fi",
        tarpit.hang_in_a_child()
    );
    let url = server.url();
    let options = [
        "--url",
        &url,
        "--token",
        &business.token,
        "--case",
        "before_reserve:hold",
    ];
    let mut command = drill_command(&options, &["-c", &line]);
    let mut drill = command.stderr(Stdio::null()).spawn().unwrap();

    tarpit.expect_child_to_go(|| kill_process(Pid::from_child(&drill), signal).unwrap());
    assert_eq!(drill.wait().unwrap().code(), Some(130));
    assert_eq!(business.read("/_sandbox/faults")["data"], json!([]));
    assert_eq!(business.read("/_sandbox/holds")["data"], json!([]));
}

#[test]
fn an_interrupted_drill_reports_the_cases_that_had_finished() {
    let (tarpit, folder) = (Tarpit::new(), tempfile::tempdir().unwrap());
    let page = folder.path().join("drill.html");
    std::fs::write(&page, "An earlier drill passed.").unwrap();
    let line = format!(
        ". ./api.sh; transfer k; if [ $status = 000 ]; then {}; fi; transfer k",
        tarpit.hang_in_a_child()
    );
    let options = ["--json", "--html", page.to_str().unwrap()];
    let mut command = drill_command(&options, &["-c", &line]);
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let drill = command.spawn().unwrap();

    tarpit.expect_child_to_go(|| kill_process(Pid::from_child(&drill), Signal::INT).unwrap());
    let ended = drill.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    let report: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!(report["passed"], false);
    assert_eq!(column(&report["runs"], "verdict"), ["safe"]);
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("the drill was interrupted"), "{page}");
}

#[test]
fn a_missing_command_is_named() {
    Ended::of(playmoney().args(["drill", "--", "./no-such-client"]))
        .expect(2)
        .says("cannot run `./no-such-client`");
    Ended::of(playmoney().arg("drill"))
        .expect(2)
        .says("<COMMAND>");
}

#[test]
fn a_flood_of_output_blocks_nothing_and_its_end_is_shown() {
    let ended = drill_line(&[], "seq 300000; exit 1")
        .expect(2)
        .says("| 300000");
    assert!(ended.stderr.len() < 2_000);
}

/// Pays under a key that dies with it, unless it finds its own record of having paid.
const FORGETFUL: &str = r#". ./api.sh; paid=$PLAYMONEY_STATE_DIR/paid
    [ -e "$paid" ] || { until_answered transfer "$(random_hex)"; touch "$paid"; }"#;

const KILLED_AFTER_ITS_COMMIT: [&str; 3] = [
    "--deep",
    "--case",
    "POST /accounts/capital/transfer #1 restart:after",
];

#[test]
#[cfg(target_os = "linux")]
fn a_kill_reaches_a_client_that_has_left_the_process_group_or_its_parent() {
    for wrapper in [
        r#"timeout 60 sh -c "$CLIENT"; true"#,
        r#"(setsid sh -c "$CLIENT" &) | cat"#,
    ] {
        let mut command = drill_command(&KILLED_AFTER_ITS_COMMIT, &["-c", wrapper]);
        Ended::of(command.env("CLIENT", FORGETFUL))
            .expect(1)
            .says("Failed: 1 paid_twice");
    }
}

#[test]
fn a_client_that_the_kill_cannot_reach_is_inconclusive_and_is_left_alone() {
    // Like a container's daemon, it runs the client for the command, and is no part of its tree.
    let daemon = super::receiver::start(|_, variables| {
        let mut client = std::process::Command::new("sh");
        client.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients"));
        let variables = std::str::from_utf8(variables).unwrap().lines();
        client.envs(variables.filter_map(|it| it.split_once('=')));
        assert!(client.args(["-c", FORGETFUL]).status().unwrap().success());
        200
    });
    let line = format!("env | grep ^PLAYMONEY_ | curl -sf --noproxy '*' --data-binary @- {daemon}");
    drill_line(&KILLED_AFTER_ITS_COMMIT, &line)
        .expect(2)
        .says("Cause: a process outlived the kill");
}

#[test]
fn a_drill_that_is_killed_takes_its_commands_with_it() {
    let tarpit = Tarpit::new();
    let mut command = drill_command(&[], &["-c", &tarpit.hang_in_a_child()]);
    let mut drill = command.stderr(Stdio::null()).spawn().unwrap();
    tarpit.expect_child_to_go(|| drill.kill().unwrap());
    drill.wait().unwrap();
}

#[test]
fn under_nohup_a_closing_terminal_ends_nothing() {
    let mut nohup = std::process::Command::new("sh");
    nohup.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients"));
    let line = r#"DRILL=$$ exec nohup "$0" drill --case after_commit:drop -- sh -c 'kill -HUP $DRILL; . ./follows-penny.sh'"#;
    Ended::of(nohup.args(["-c", line, env!("CARGO_BIN_EXE_playmoney")]))
        .expect(0)
        .says("Passed: 1 safe");
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_is_in_a_session_of_its_own_and_so_has_no_terminal_to_wait_for() {
    // Not `getsid`: in a container the session may be 0, which is no process id.
    let line = format!(
        "session() {{ cut -d' ' -f6 /proc/$1/stat; }}; \
         [ $(session $$) != $(session {}) ] && echo apart; read -r password < /dev/tty",
        std::process::id()
    );
    drill_line(&[], &line)
        .expect(2)
        .says("| apart")
        .says("/dev/tty");
}

#[test]
fn a_crash_of_the_drill_itself_is_exit_2_and_leaves_no_earlier_pass() {
    let (tarpit, xml) = (Tarpit::new(), tempfile::NamedTempFile::new().unwrap());
    let options = ["--junit", xml.path().to_str().unwrap()];
    let mut command = drill_command(&options, &["-c", &tarpit.hang_in_a_child()]);
    let mut drill = command.stderr(Stdio::null()).spawn().unwrap();
    tarpit.expect_child_to_go(|| kill_process(Pid::from_child(&drill), Signal::ABORT).unwrap());
    assert_eq!(drill.wait().unwrap().code(), Some(2));
    assert!(
        std::fs::read_to_string(&xml)
            .unwrap()
            .contains("the drill did not finish")
    );
}
