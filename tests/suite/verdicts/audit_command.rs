//! `playmoney audit`

use super::audit_scope::pay_twice;
use super::steps::Ended;
use crate::harness::{Server, playmoney};

fn audit(server: &Server, token: &str, options: &[&str]) -> Ended {
    let mut command = playmoney();
    command.args(["audit", "--url", &server.url(), "--token", token]);
    Ended::of(command.args(options))
}

#[test]
fn it_prints_each_finding_with_its_fix_and_exits_1() {
    let server = Server::start();
    let business = server.business();
    pay_twice(&business);
    audit(&server, &business.token, &[])
        .expect(1)
        .says("error paid_twice: A transfer of $100.00")
        .says("Fix: ")
        .says("Requests: request_");
    let printed = audit(&server, &business.token, &["--json"]).expect(1);
    assert_eq!(printed.json(), business.audit().json);
    audit(&server, &business.token, &["--ignore", "paid_twice"]).expect(0);
    audit(&server, &business.token, &["--since", "1"])
        .expect(0)
        .says("No fault fired");
}

#[test]
fn a_wrong_token_never_passes() {
    let server = Server::start();
    audit(&server, "mistyped", &[])
        .expect(1)
        .says("nothing_checked");
    audit(&server, "invalid", &[]).expect(2);
}
