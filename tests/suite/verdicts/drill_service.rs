//! `--service`, where the service gives nothing to drill. `tests/services` has those that pay.

use std::net::TcpStream;

use super::steps::{Ended, drill_line};

/// A server that never calls its provider.
fn idle_service() -> String {
    format!(
        "'{}' serve --quiet --database memory --listen 127.0.0.1:$PORT",
        env!("CARGO_BIN_EXE_playmoney")
    )
}

const VISIT: &str = r#"curl -fsS "$PLAYMONEY_SERVICE_URL/healthz""#;

fn drill_service(service: &str, more: &[&str]) -> Ended {
    drill_line(&[&["--service", service], more].concat(), VISIT)
}

#[test]
fn a_service_that_does_not_start_is_exit_2_with_its_last_output() {
    drill_service("echo no database; exit 3", &[])
        .expect(2)
        .says("the service exited 3 before it was ready. | no database");
    drill_service("echo asleep; sleep 600", &["--timeout", "1"])
        .expect(2)
        .says("not ready on its $PORT within 1s")
        .says("| asleep");
    drill_service(
        &idle_service(),
        &["--ready", "/no-such-path", "--timeout", "2"],
    )
    .expect(2)
    .says("not ready");
}

#[test]
fn so_is_one_whose_worker_crashes() {
    drill_service(
        &idle_service(),
        &["--service", "echo no queue; exit 4", "--quiet-for", "1"],
    )
    .expect(2)
    .says("with no fault, the service exited 4")
    .says("| no queue");
}

#[test]
fn so_is_one_that_never_calls_and_no_port_outlives_the_drill() {
    let service = format!(
        "echo at 127.0.0.1:$PORT at ${{PLAYMONEY_SERVICE_URL#http://}}; {}",
        idle_service()
    );
    let ended = drill_service(&service, &["--ready", "/healthz", "--quiet-for", "0.2"])
        .expect(2)
        .says("the service made no call")
        .says("GET /healthz → ← answers 200");
    let line = ended
        .stderr
        .lines()
        .find(|it| it.starts_with("  | at "))
        .unwrap();
    for address in line.split(" at ").skip(1) {
        assert!(TcpStream::connect(address).is_err(), "{address}");
    }
}
