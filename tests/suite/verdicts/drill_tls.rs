//! `drill --tls`

use super::steps::{Ended, drill, drill_command, drill_line};
use crate::harness::{Server, make_certificate};

const DROP: [&str; 3] = ["--tls", "--case", "after_commit:drop"];

/// Ends the command, unless it was given an https address.
const ONLY_HTTPS: &str = r#"[ "${PLAYMONEY_URL%%:*}" = https ] || exit 9"#;

#[test]
fn its_verdicts_are_those_of_a_plain_drill() {
    drill(&["--tls"], &["new-key-each-attempt.sh"])
        .expect(1)
        .says("Failed: 7 paid_twice, 5 safe")
        .says("--tls --quick -- sh");
    let sound = format!("{ONLY_HTTPS}; . ./follows-cleo.sh");
    drill_line(&["--tls"], &sound).expect(0);
}

#[test]
fn a_service_calls_over_tls_and_is_called_without() {
    let service = format!(
        ". ./api.sh; {ONLY_HTTPS}; until_answered transfer; \
         '{}' serve --quiet --database memory --listen 127.0.0.1:$PORT",
        env!("CARGO_BIN_EXE_playmoney")
    );
    let visit = r#"curl -fsS --proto =http "$PLAYMONEY_SERVICE_URL/healthz""#;
    drill_line(&[&DROP[..], &["--service", &service]].concat(), visit)
        .expect(1)
        .says("Failed: 1 paid_twice");
}

#[test]
fn a_relay_speaks_tls_to_the_command_whatever_the_upstream_speaks() {
    let server = Server::start();
    let relay = ["--upstream", &server.url(), "--money", "/v1/payments"];
    let options = [&DROP[..], &["--case", "after_commit:reset"], &relay].concat();
    drill_line(
        &options,
        &format!("{ONLY_HTTPS}; . ./new-key-each-attempt.sh"),
    )
    .expect(1)
    .says("Failed: 2 paid_twice");
}

#[test]
fn a_running_server_must_speak_tls_too() {
    let on = |server: &Server| {
        let url = server.url();
        drill(
            &[&DROP[..], &["--url", &url]].concat(),
            &["follows-cleo.sh"],
        )
    };
    on(&Server::with_flags(&["--tls"])).expect(0);
    on(&Server::start())
        .expect(2)
        .says("--url must start with https://");
}

#[test]
fn the_command_still_trusts_what_it_trusted_before() {
    let folder = tempfile::tempdir().unwrap();
    make_certificate(
        folder.path(),
        "other",
        "-addext subjectAltName=IP:127.0.0.1",
    );
    let file = |name| folder.path().join(name).display().to_string();
    let (certificate, key) = (file("other.pem"), file("other.key"));
    let other = Server::with_flags(&["--tls-cert", &certificate, "--tls-key", &key]);
    let line = format!(
        r#"curl -fsS {}/healthz && [ "${{JAVA_TOOL_OPTIONS%% *}}" = -Xmx1g ] && . ./follows-cleo.sh"#,
        other.url()
    );
    let mut command = drill_command(&DROP, &["-c", &line]);
    command.env("JAVA_TOOL_OPTIONS", "-Xmx1g");
    Ended::of(command.env("CURL_CA_BUNDLE", &certificate)).expect(0);
}
