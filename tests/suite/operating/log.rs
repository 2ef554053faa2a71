//! The log says what was refused, and never holds the server up.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Request, Server, playmoney};

#[test]
fn a_log_that_nobody_reads_stops_neither_serving_nor_stopping() {
    let mut serve = playmoney();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--database", "memory"]);
    let mut server = serve
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let ready = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let address = ready.rsplit('/').next().unwrap().parse().unwrap();

    // More lines than a pipe and the log's own queue hold together.
    let refused = Request::new(address, "GET", "/v1/balance");
    let all_answered = (0..6_000).all(|_| refused.try_send().is_ok_and(|it| it.status == 401));
    kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
    assert!(server.wait().unwrap().success() && all_answered);
}

#[test]
fn each_refusal_is_one_line_with_its_cause() {
    let mut server = Server::start();
    let business = server.business();
    let balance = business.get("/v1/balance");
    let refusals = [
        (
            balance.clone().header("Host", "pay.example.com"),
            "pay.example.com",
        ),
        (
            balance.header("Origin", "https://shop.example.com"),
            "shop.example.com",
        ),
        (business.get("/v1/balanse"), "GET /v1/balanse 404"),
        (business.delete("/v1/balance"), "DELETE /v1/balance 405"),
        (business.get("/mcp"), "GET /mcp 405"),
        (server.request("GET", "/v1/balance"), "GET /v1/balance 401"),
        (
            business.get("/v1/payments/payment_none"),
            "payment_none 404",
        ),
    ]
    .map(|(request, words)| (request.send(), words));
    server.stop();

    let log = server.log();
    for (reply, words) in refusals {
        let id = reply.header("request-id").unwrap();
        let lines: Vec<_> = log.lines().filter(|line| line.contains(id)).collect();
        assert!(
            matches!(lines[..], [line] if line.contains(words)),
            "{words}: {log}"
        );
    }
}
