//! Each fault, and each way for a client to leave, is the same over TLS as over plain TCP.

use super::client::{Client, KeyAnswer, TRANSPORTS, Write, answer_to};
use crate::harness::Lost::{Closed, Reset, Truncated};
use crate::harness::{Pending, Server};

/// Runs `test` over REST and then over MCP.
fn over_tls(test: impl Fn(&Client)) {
    let server = Server::with_flags(&["--tls"]);
    assert!(server.url().starts_with("https://"));
    for transport in TRANSPORTS {
        test(&Client::new(&server, transport));
    }
}

#[test]
fn each_fault_ends_the_connection_as_it_does_without_tls() {
    over_tls(|client| {
        let mut payments = 0;
        for (fault, client_sees, is_paid) in [
            ("before_reserve:error:503", Ok(503), false),
            ("before_reserve:drop", Err(Closed), false),
            ("before_reserve:reset", Err(Reset), false),
            ("after_reserve:die", Err(Closed), false),
            ("before_store:die", Err(Closed), true),
            ("after_commit:delay:0.05", Ok(201), true),
            ("after_commit:drop", Err(Closed), true),
            ("after_commit:reset", Err(Reset), true),
            ("after_commit:truncate", Err(Truncated), true),
            ("before_reserve:hold:hangUp", Err(Closed), false),
        ] {
            let payment = client.write(Write::CleoMoney).keyed().fault(fault);
            let seen = client.try_send(&payment).map(|reply| reply.status);
            assert_eq!(seen, client_sees, "{fault}");
            payments += usize::from(is_paid);
            assert_eq!(client.effects(Write::CleoMoney), payments, "{fault}");
        }
    });
}

#[test]
fn a_held_request_is_answered_on_its_release() {
    over_tls(|client| {
        let payment = client.write(Write::CleoMoney).key("k");
        let (pending, hold) = client.hold(&payment, "after_reserve");
        client.send(&payment).expect_still_running();
        client.release(&hold);
        answer_to(pending).expect_ran();
        assert_eq!(client.await_arrivals("k", 2)["answerSent"], true);
    });
}

/// `leave` may keep the connection, by returning it.
fn leaving_is_noticed(leave: fn(Pending) -> Option<Pending>) {
    over_tls(|client| {
        let payment = client.write(Write::CleoMoney).key("k");
        let (pending, hold) = client.hold(&payment, "after_reserve");
        let _kept = leave(pending);
        client.release(&hold);
        let left = client.await_arrivals("k", 1);
        assert_eq!(left["outcome"], "executed");
        assert_eq!(left["answerSent"], false);
        client.send(&payment).expect_replayed();
    });
}

#[test]
fn a_client_that_closes_only_its_socket_has_left() {
    leaving_is_noticed(|pending| {
        pending.hang_up();
        None
    });
}

#[test]
fn a_client_that_resets_its_connection_has_left() {
    leaving_is_noticed(|pending| {
        pending.reset();
        None
    });
}

#[test]
fn a_client_that_closes_only_tls_has_left() {
    leaving_is_noticed(|mut pending| {
        pending.send_close_notify();
        Some(pending)
    });
}

#[test]
fn a_client_that_hangs_up_as_soon_as_it_has_sent_does_not_cancel_its_write() {
    over_tls(|client| {
        for key in ["a", "b", "c", "d", "e"] {
            let payment = client.write(Write::CleoMoney).key(key);
            client.start(&payment).hang_up();
            assert_eq!(client.await_arrivals(key, 1)["outcome"], "executed");
        }
    });
}

#[test]
fn a_stop_answers_the_held_request_first() {
    let mut server = Server::with_flags(&["--tls"]);
    let business = server.business();
    let held = business
        .transfer("1.00")
        .fault("after_reserve:hold")
        .start();
    business.await_hold();
    assert!(server.stop().success());
    held.finish().expect(201);
}
