//! What a release promises, as committed files, so that no change to it goes unnoticed.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Server, playmoney};

#[test]
fn the_spec_is_the_committed_one() {
    let server = Server::start();
    let spec = server.request("GET", "/openapi.yaml").send().expect(200);
    assert_snapshot("openapi.yaml", &spec.text);
}

#[test]
fn the_fixture_schema_is_the_committed_one() {
    let printed = output_of(&["fixture-schema"]);
    assert_snapshot("fixtures/fixture.schema.json", &printed);
}

#[test]
fn the_help_of_every_command_is_the_committed_one() {
    assert_snapshot("tests/suite/surface/help.txt", &help_from(&[]));
}

/// The tools' types are those of the spec, so names and hints are enough here.
#[test]
fn the_tools_are_the_committed_ones() {
    let server = Server::start();
    let mut text = String::new();
    for set in ["cleo", "penny", "stripe", "sandbox"] {
        let listed = (server.business().post(&format!("/mcp?tools={set}")))
            .json(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}))
            .send();
        for tool in listed["result"]["tools"].as_array().unwrap() {
            writeln!(text, "{set}: {}", signature(tool)).unwrap();
        }
    }
    assert_snapshot("tests/suite/surface/tools.txt", &text);
}

fn signature(tool: &Value) -> String {
    let schema = &tool["inputSchema"];
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let arguments = schema["properties"].as_object().into_iter().flatten();
    let arguments: Vec<_> = arguments
        .map(|(name, _)| {
            name.clone()
                + if required.contains(&json!(name)) {
                    ""
                } else {
                    "?"
                }
        })
        .collect();
    let hints = tool["annotations"].as_object().unwrap().iter();
    let hints: Vec<_> = hints
        .filter(|(_, is_set)| **is_set == true)
        .map(|(hint, _)| hint.as_str())
        .collect();
    let name = tool["name"].as_str().unwrap();
    format!("{name}({}) [{}]", arguments.join(", "), hints.join(", "))
}

/// The help of this command, and of all the commands under it.
fn help_from(command: &[&str]) -> String {
    let words = [command, &["--help"]].concat();
    let help = output_of(&words);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let below: String = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .map(|name| help_from(&[command, &[name]].concat()))
        .collect();
    format!("$ playmoney {}\n{help}\n{below}", words.join(" "))
}

fn output_of(arguments: &[&str]) -> String {
    let mut command = playmoney();
    let output = command.args(arguments).env("COLUMNS", "100").output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[track_caller]
fn assert_snapshot(path: &str, current: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&file, current).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).unwrap() == current,
        "{path} is stale: run `UPDATE_SNAPSHOTS=1 cargo test surface`, and read the diff"
    );
}
