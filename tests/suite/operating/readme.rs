//! The tours of the README and of the Stripe page, run as they are written.

use std::process::Command;

use crate::harness::Server;

const README: &str = include_str!("../../../README.md");

/// What separates the output of one block from the next.
const DIVIDER: &str = "-----";

fn blocks(text: &str) -> Vec<&str> {
    text.split("```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect()
}

/// Runs the blocks in one shell. Each must print, in order, what its `#` lines show, where `…`
/// stands for anything.
fn run(server: &Server, blocks: &[&str]) {
    let script = blocks
        .join(&format!("echo {DIVIDER}\n"))
        .replace("http://127.0.0.1:7529", &server.url());
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &format!("exec 2>&1\n{script}")])
        .env("no_proxy", "*")
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.split(DIVIDER).count(), blocks.len(), "{printed}");
    for (block, printed) in blocks.iter().zip(printed.split(DIVIDER)) {
        let mut rest = printed;
        for expected in block
            .lines()
            .filter_map(|it| it.strip_prefix("# "))
            .flat_map(|it| it.split('…'))
        {
            let found = rest.split_once(expected.trim());
            rest = found
                .unwrap_or_else(|| panic!("no `{expected}` from\n{block}\nin\n{printed}"))
                .1;
        }
    }
}

#[test]
fn the_tour_prints_what_the_readme_shows() {
    let tour = README
        .split("\n## ")
        .find(|it| it.starts_with("A five-minute tour"))
        .unwrap();
    let (before, after) = tour.split_once("Stop the server").unwrap();
    let (before, after) = (blocks(before), blocks(after));
    assert!(before.len() > 5 && !after.is_empty());

    let mut server = Server::start();
    let business = server.business_of("tour");
    run(&server, &before);
    server.restart();
    // The first block sets the variables.
    run(&server, &[&before[..1], &after].concat());
    assert_eq!(business.list("/v1/payments").len(), 2);
}

#[test]
fn the_stripe_page_prints_what_it_shows() {
    let blocks = blocks(include_str!("../../../docs/stripe.md"));
    assert!(blocks.len() > 2);
    run(&Server::start(), &blocks);
}
