//! `playmoney mcp`. The official clients try it in `tests/mcp-clients`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::ask;
use crate::harness::{Business, Request, Server, playmoney};
use crate::protocol::tool_call::message;

/// The command, as its host sees it.
struct Host {
    process: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Host {
    fn start(flags: &[&str]) -> Self {
        let mut command = playmoney();
        command.arg("mcp").args(flags).stderr(Stdio::piped());
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.try_for_each(|it| sender.send(it.unwrap())));
        let input = process.stdin.take();
        Self {
            process,
            input,
            output,
        }
    }

    fn on(server: &Server, business: &Business) -> Self {
        Self::start(&["--url", &server.url(), "--token", &business.token])
    }

    fn write(&mut self, line: impl std::fmt::Display) {
        let line = format!("{line}\n");
        self.input
            .as_mut()
            .unwrap()
            .write_all(line.as_bytes())
            .unwrap();
    }

    /// Every line must be a JSON-RPC message.
    fn read(&self) -> Value {
        let line = self.output.recv_timeout(Duration::from_mins(2)).unwrap();
        let answer: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(answer["jsonrpc"], "2.0", "{line}");
        answer
    }

    /// Its answer must be the next line.
    #[track_caller]
    fn ask(&mut self, request: &Value) -> Value {
        self.write(request);
        let answer = self.read();
        assert_eq!(answer["id"], request["id"], "{answer}");
        answer
    }

    /// Closes the input, and returns the lines that were not read.
    fn close(mut self) -> Vec<String> {
        self.input = None;
        assert!(self.process.wait().unwrap().success());
        self.output.iter().collect()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn tool(name: &str, arguments: &Value) -> Value {
    message("tools/call", &json!({"name": name, "arguments": arguments}))
}

fn withdrawal(key: &str) -> Value {
    tool(
        "create_withdrawal",
        &json!({"amount": 100, "idempotencyKey": key}),
    )
}

fn fault_withdrawal(business: &Business, phase: &str, action: &str) {
    let path = "/v1/balance/withdrawals";
    business.add_rule(json!({"method": "POST", "path": path, "phase": phase, "action": action}));
}

#[test]
fn it_has_the_tools_of_the_endpoint_and_hides_the_rest() {
    let server = Server::start();
    for (flags, endpoint) in [
        (&[][..], "/mcp"),
        (&["--tools", "penny,stripe"], "/mcp?tools=penny,stripe"),
    ] {
        let mut host = Host::start(flags);
        let over_http = ask(&server.business(), endpoint, "tools/list", &json!({}));
        let listed = host.ask(&message("tools/list", &json!({})));
        assert!(listed["result"]["tools"][0].is_object());
        assert_eq!(listed["result"], over_http["result"]);
        let hidden = host.ask(&tool("sandbox_get_clock", &json!({})));
        assert_eq!(hidden["error"]["code"], -32602);
    }
}

#[test]
fn a_lost_answer_is_a_closed_connection_and_its_retry_pays_once() {
    let server = Server::with_flags(&["--tls"]);
    let business = server.business();
    let (mut host, before) = (Host::on(&server, &business), business.available());
    let mut errors = Vec::new();
    for (phase, action) in [
        ("before_reserve", "drop"),
        ("after_commit", "drop"),
        ("after_commit", "reset"),
        ("after_commit", "truncate"),
    ] {
        fault_withdrawal(&business, phase, action);
        let key = format!("{phase}:{action}");
        errors.push(host.ask(&withdrawal(&key))["error"].clone());
        let retry = host.ask(&withdrawal(&key));
        let is_replay = &retry["result"]["_meta"]["playmoney/replayed"];
        assert_eq!(*is_replay, phase == "after_commit", "{retry}");
    }
    errors.dedup();
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_eq!(errors[0]["code"], -32000);
    assert_eq!(business.available(), before - 400);
}

#[test]
fn a_held_call_blocks_no_other() {
    let server = Server::start();
    let business = server.business();
    let (mut host, first) = (Host::on(&server, &business), withdrawal("held"));
    fault_withdrawal(&business, "after_reserve", "hold");
    host.write(&first);
    let hold = business.await_hold();
    assert_eq!(host.ask(&withdrawal("other"))["result"]["isError"], false);
    business.release(&hold);
    assert_eq!(host.read()["id"], first["id"]);
}

#[test]
fn a_cancelled_call_gets_no_answer_and_its_write_goes_on() {
    let server = Server::start();
    let business = server.business();
    let (mut host, first) = (Host::on(&server, &business), withdrawal("k"));
    fault_withdrawal(&business, "after_reserve", "hold");
    host.write(&first);
    let hold = business.await_hold();
    let params = json!({"requestId": first["id"]});
    host.write(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}));
    host.ask(&message("ping", &json!({})));
    business.release(&hold);
    let retry = host.ask(&withdrawal("k"));
    assert_eq!(retry["result"]["_meta"]["playmoney/replayed"], true);
    assert_eq!(host.close(), [""; 0]);
}

#[test]
fn when_its_input_closes_it_gives_the_last_answers_and_waits_for_no_hold() {
    let server = Server::start();
    let business = server.business();
    let mut host = Host::on(&server, &business);
    fault_withdrawal(&business, "after_reserve", "hold");
    host.write(withdrawal("held"));
    business.await_hold();
    host.write(withdrawal("last"));
    let rest = host.close();
    assert!(
        matches!(&rest[..], [only] if only.contains(r#""isError":false"#)),
        "{rest:?}"
    );
}

#[test]
fn a_bad_line_gets_its_error_and_the_session_goes_on() {
    let mut host = Host::start(&[]);
    for (line, code) in [
        ("{".to_owned(), -32700),
        ("\n \n{\"id\": 1}".to_owned(), -32600),
        (tool("créer\n", &json!({})).to_string(), -32602),
    ] {
        host.write(line);
        assert_eq!(host.read()["error"]["code"], code);
    }
    host.write("x".repeat(130 << 20));
    let refusal = host.read();
    assert_eq!(
        refusal["error"]["message"],
        "A line must be at most 129 MiB."
    );
    let too_large = host.ask(&tool(
        "create_contact",
        &json!({"name": "a".repeat(2 << 20)}),
    ));
    let words = too_large["error"]["message"].as_str().unwrap();
    assert!(words.contains("at most 1 MiB"), "{words}");
    assert!(host.ask(&message("ping", &json!({})))["result"].is_object());
}

#[test]
fn a_server_that_has_gone_fails_the_call_and_not_the_session() {
    let mut server = Server::start();
    let mut host = Host::on(&server, &server.business());
    host.ask(&withdrawal("first"));
    server.stop();
    assert_eq!(host.ask(&withdrawal("second"))["error"]["code"], -32000);
    assert_eq!(host.close(), [""; 0]);
}

#[test]
fn its_own_server_has_the_fixture_and_is_named_on_standard_error() {
    let mut host = Host::start(&["--fixture", "fixtures/lost-answers.yaml"]);
    let mut line = String::new();
    let mut log = BufReader::new(host.process.stderr.take().unwrap());
    log.read_line(&mut line).unwrap();
    let address = line.split('/').nth(2).unwrap().parse().unwrap();
    let contacts = Request::new(address, "GET", "/v1/contacts");
    let contacts = contacts.header("Authorization", "Bearer demo").send();
    assert_eq!(contacts["data"][0]["name"], "Acme");
    let listed = host.ask(&tool("list_contacts", &json!({})));
    assert_eq!(listed["result"]["structuredContent"], contacts.json);
}

#[test]
fn options_that_cannot_work_end_it_at_once_with_nothing_on_standard_output() {
    let hosted = Server::with_flags(&["--admin-token", "the-admin-token-of-this-test"]);
    for (flags, words) in [
        (
            &["--tools", "paypal"][..],
            "cleo, penny, stripe and sandbox",
        ),
        (&["--token", "sk_live_1"], "may be a real one"),
        (&["--url", &hosted.url()], "token"),
        (&["--fixture", "-"], "standard input"),
        (
            &["--fixture", "demo", "--url", &hosted.url()],
            "cannot be used with",
        ),
    ] {
        let ended = playmoney().arg("mcp").args(flags).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(
            !ended.status.success() && ended.stdout.is_empty(),
            "{ended:?}"
        );
        assert!(said.contains(words), "{said}");
    }
}
