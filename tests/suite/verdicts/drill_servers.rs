//! A drill on a server that is not its own, and that fails or has other work.

use std::net::{TcpListener, TcpStream};

use super::steps::{Ended, column, drill, drill_command, drill_line};
use crate::harness::{Server, pipe};

/// A way to `server` that closes the connection at each request that starts with `refused`.
fn proxy(server: &Server, refused: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let address = server.url().replace("http://", "");
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(&address).unwrap();
            pipe(&near, &far, move |bytes| {
                !bytes.starts_with(refused.as_bytes())
            });
            pipe(&far, &near, |_| true);
        }
    });
    url
}

#[test]
fn a_payee_that_cannot_be_read_ends_the_drill_with_no_verdict() {
    let server = Server::start();
    let url = proxy(&server, "GET /v1/contacts/");
    drill(
        &["--url", &url, "--case", "after_commit:drop"],
        &["follows-cleo.sh"],
    )
    .expect(2)
    .says("no answer from");
}

#[test]
fn a_server_that_never_answers_ends_the_drill() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    drill_line(
        &["--url", &url, "--token", "app", "--timeout", "0.1"],
        "transfer",
    )
    .expect(2)
    .says("timed out");
}

#[test]
fn a_drill_that_ends_early_releases_no_hold_of_anothers() {
    let server = Server::start();
    let business = server.business();
    let held = business
        .transfer("1.00")
        .fault("before_reserve:hold:hangUp");
    held.try_send().unwrap_err();
    let url = server.url();
    let options = [
        "--url",
        &url,
        "--token",
        &business.token,
        "--before",
        "exit 4",
    ];
    drill_line(&options, "transfer")
        .expect(2)
        .says("--before exited 4");
    assert_eq!(business.list("/_sandbox/holds").len(), 1);
}

#[test]
fn a_fixture_never_wipes_the_business_of_a_token() {
    let server = Server::start();
    let (business, url) = (server.business(), server.url());
    business.contact();
    let options = ["--url", &url, "--token", &business.token];
    drill_line(
        &[&options[..], &["--fixture", "demo"]].concat(),
        "transfer k",
    )
    .expect(2)
    .says("playmoney seed");
    let mut with_a_variable = drill_command(&options, &["follows-penny.sh"]);
    Ended::of(with_a_variable.env("PLAYMONEY_DRILL_FIXTURE", "demo"))
        .expect(2)
        .says("playmoney seed")
        .says("PLAYMONEY_DRILL_FIXTURE");
    assert_eq!(business.list("/v1/contacts").len(), 1);
}

#[test]
fn a_finished_runs_business_is_dropped() {
    let server = Server::start();
    let options = [
        "--json",
        "--url",
        &server.url(),
        "--case",
        "after_commit:drop",
    ];
    let result = drill_line(
        &options,
        r#"echo "$PLAYMONEY_TOKEN"; until_answered transfer k"#,
    )
    .expect(0)
    .json();
    let token = column(&result["runs"], "output")[0].trim().to_owned();
    let mut business = server.business();
    business.token = token;
    assert_eq!(business.read("/_sandbox/requests")["total"], 0);
}
