//! An empty variable, parameter or header is one that was left out.

use std::collections::BTreeSet;

use crate::harness::{Database, Server, playmoney};

/// Every variable that any command's help names.
fn variables() -> BTreeSet<&'static str> {
    let words = include_str!("../surface/help.txt").split([' ', '=', ']', '\n']);
    words
        .filter(|word| word.starts_with("PLAYMONEY_"))
        .collect()
}

fn complaint(arguments: &[&str], variable: &str, value: &str) -> String {
    let mut command = playmoney();
    command
        .env("PLAYMONEY_LISTEN", "127.0.0.1:0")
        .env("PLAYMONEY_DATABASE", "memory");
    let output = command
        .args(arguments)
        .env(variable, value)
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_command_takes_an_empty_variable_as_unset() {
    let with_empty_variables = || {
        let mut command = playmoney();
        let empty = variables()
            .into_iter()
            .filter(|&name| name != "PLAYMONEY_ADMIN_TOKEN");
        command.envs(empty.map(|name| (name, "")));
        command
    };
    assert!(variables().contains("PLAYMONEY_FIXTURE") && variables().contains("PLAYMONEY_JUNIT"));
    let server = Server::on(&Database::new(), &with_empty_variables());
    for command in ["health", "clock", "requests", "reset"] {
        let output = with_empty_variables()
            .args([command, "--url", &server.url()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let drill = with_empty_variables()
        .args(["drill", "--", "true"])
        .output()
        .unwrap();
    let said = String::from_utf8(drill.stderr).unwrap();
    assert!(
        !said.contains("--help") && !said.contains("fixture"),
        "{said}"
    );
}

#[test]
fn an_error_names_the_variable_that_caused_it() {
    for (command, variable, value) in [
        (&["serve"][..], "PLAYMONEY_ADMIN_TOKEN", ""),
        (&[], "PLAYMONEY_ADMIN_TOKEN", ""),
        (&[], "PLAYMONEY_WEBHOOK_TIMEOUT", "soon"),
        (&["serve"], "PLAYMONEY_PUBLIC_URL", "pay.example.com"),
        (
            &["serve"],
            "PLAYMONEY_ALLOW_HOST",
            "https://pay.example.com",
        ),
        (&["serve"], "PLAYMONEY_LISTEN", "127.0.0.1"),
        (&["serve"], "PLAYMONEY_DATABASE", "mysql:x"),
        (&["serve"], "PLAYMONEY_FIXTURE", "missing.yaml"),
        (&["serve"], "PLAYMONEY_WEBHOOK_TRUST", "missing.pem"),
        (&["clock"], "PLAYMONEY_URL", "no url"),
        (&["health"], "PLAYMONEY_WEBHOOK_TIMEOUT", "soon"),
        (&["drill", "--", "true"], "PLAYMONEY_TIMEOUT", "soon"),
        (
            &["drill", "--", "true"],
            "PLAYMONEY_DRILL_FIXTURE",
            "missing.yaml",
        ),
    ] {
        let said = complaint(command, variable, value);
        assert!(said.contains(&format!("is set by {variable}")), "{said}");
    }
    let typed = complaint(
        &["serve", "--webhook-timeout=x"],
        "PLAYMONEY_WEBHOOK_TIMEOUT",
        "5",
    );
    assert!(!typed.contains("PLAYMONEY"), "{typed}");
}

#[test]
fn an_empty_parameter_or_header_changes_nothing() {
    let server = Server::start();
    let business = server.business();
    business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .expect(201);
    for (path, query) in [
        ("/v1/payments", "cursor=&limit=&status=&contactId="),
        ("/accounts", "start_key=&limit="),
        ("/_sandbox/holds", "wait="),
    ] {
        let empty = business.get(&format!("{path}?{query}"));
        let empty = empty.header("Playmoney-Role", "");
        assert_eq!(empty.send().expect(200).json, business.read(path).json);
    }
}
