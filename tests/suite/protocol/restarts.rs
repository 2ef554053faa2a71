//! What a server that starts again still knows.

use serde_json::json;

use super::client::Write::{CleoMoney, Penny};
use super::client::{Client, KeyAnswer, TRANSPORTS, Transport, WRITES};
use crate::harness::Server;

#[test]
fn keys_answers_and_money_survive_a_stop_and_a_kill() {
    let mut server = Server::start();
    let stops: [fn(&mut Server); 2] = [|server| assert!(server.stop().success()), Server::kill];
    for (transport, stop) in TRANSPORTS.into_iter().zip(stops) {
        let client = Client::new(&server, transport);
        let send = |write| client.send(&client.write(write).key(&format!("{write:?}")));
        let firsts = WRITES.map(send);
        stop(&mut server);
        server.restart();
        for (write, first) in WRITES.into_iter().zip(firsts) {
            send(write).expect_replay_of(&first);
            assert_eq!(client.effects(write), 1);
        }
        assert_eq!(client.available(), 999_900);
    }
}

#[test]
fn unconfirmed_keys_deaths_and_unspent_rules_survive_a_restart() {
    let mut server = Server::start();
    let client = Client::new(&server, Transport::Rest);
    let pay = |key| client.write(CleoMoney).key(key);
    pay("failed").fault("after_commit:error").send().expect(500);
    client.lose(&pay("died"), "after_reserve:die");
    let rule = json!({"phase": "before_reserve", "action": "error", "times": 2});
    client.add_rule_for(&client.write(Penny), rule);
    client.write(Penny).send().expect(500);

    server.restart();
    pay("failed").send().expect_unconfirmed();
    pay("died").send().expect_still_running();
    assert_eq!(
        [(); 2].map(|()| client.write(Penny).send().status),
        [500, 201]
    );
}

#[test]
fn a_request_held_when_its_server_is_killed_has_died() {
    let mut server = Server::start();
    let client = Client::new(&server, Transport::Rest);
    let pay = || client.write(CleoMoney).key("k");
    let _held = client.hold(&pay(), "after_reserve");
    server.kill();
    server.restart();
    pay().send().expect_still_running();
    client.advance_seconds(300);
    pay().send().expect_unconfirmed();
    assert_eq!(client.effects(CleoMoney), 0);
}
