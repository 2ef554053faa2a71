//! Receivers that hang, refuse, redirect or never stop talking.

use std::io::Write;
use std::net::SocketAddr;

use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use super::receiver::{Receiver, hang};
use super::subscription::{INBOX, Subscription, create_endpoint};
use crate::dialects::scene::{Scene, assert_has};
use crate::harness::Server;

/// The status of a delivery to `url`, and its first attempt.
fn first_attempt(scene: Scene, url: &str) -> (String, Value) {
    let delivery = Subscription::on(scene, url, "*").deliver_one();
    (delivery.string("status"), delivery["attempts"][0].clone())
}

fn impatient_scene() -> Scene {
    Scene::on(Server::with_flags(&["--webhook-timeout", "1"]))
}

#[test]
fn one_that_hangs_is_given_up_at_the_timeout_and_tried_again() {
    let receiver = Receiver::raw(|_, connection| hang(connection));
    let (status, attempt) = first_attempt(impatient_scene(), &receiver.url());
    assert_eq!(status, "pending");
    assert_has(
        &attempt,
        json!({"status": null, "error": "no answer within 1s"}),
    );
}

#[test]
fn one_that_hangs_delays_no_api_call_and_no_other_endpoint() {
    let receiver = Receiver::raw(|_, connection| hang(connection));
    let app = Subscription::new(&receiver.url(), "*");
    create_endpoint(&app, json!({"url": INBOX})).expect(201);
    app.contact();
    receiver.await_count(1);

    app.pay();
    assert_eq!(app.read("/_sandbox/inbox/app?count=3&wait=60")["total"], 3);
    // All that happened while the first attempt hung, and it alone was made.
    assert_eq!(app.deliveries()[0]["attempts"], json!([]));
    assert_eq!(receiver.received().len(), 1);
}

#[test]
fn a_refused_connection_is_recorded_as_that() {
    // Bound, so that nothing else takes the port, and not listening.
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket
        .bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into())
        .unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    let (status, attempt) = first_attempt(Scene::new(), &format!("http://{address}/"));
    assert_eq!(status, "pending");
    assert!(
        attempt["error"].as_str().unwrap().contains("refused"),
        "{attempt}"
    );
}

#[test]
fn one_that_closes_or_speaks_no_http_has_failed() {
    for noise in ["", "hello\r\n\r\n"] {
        let receiver = Receiver::raw(move |_, connection| drop(write!(connection, "{noise}")));
        let (status, attempt) = first_attempt(Scene::new(), &receiver.url());
        assert!(
            status == "pending" && attempt["error"].is_string(),
            "{attempt}"
        );
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Receiver::answering(|_| 200);
    let head = format!(
        "HTTP/1.1 307 Moved\r\nLocation: {}\r\n\r\n",
        elsewhere.url()
    );
    let receiver = Receiver::raw(move |_, connection| drop(write!(connection, "{head}")));
    let (status, attempt) = first_attempt(Scene::new(), &receiver.url());
    assert_eq!(
        (status.as_str(), &attempt["status"]),
        ("pending", &json!(307))
    );
    assert!(elsewhere.received().is_empty());
}

/// Sends `head`, and then text until the server hangs up.
fn endless(head: &'static str) -> Receiver {
    Receiver::raw(move |_, connection| {
        connection.write_all(head.as_bytes()).ok();
        while connection.write_all(&[b'x'; 4_096]).is_ok() {}
    })
}

#[test]
fn an_answer_without_end_is_read_for_1024_bytes() {
    let receiver = endless("HTTP/1.1 200 OK\r\n\r\n");
    // This server's timeout is longer than the test's, so only the limit can end the attempt.
    let delivery = Subscription::new(&receiver.url(), "*").deliver_one();
    assert_eq!(delivery["status"], "succeeded");
    assert_eq!(delivery["attempts"][0]["response"], "x".repeat(1_024));
}

#[test]
fn a_header_without_end_fails_the_attempt() {
    let receiver = endless("HTTP/1.1 200 OK\r\nPadding: ");
    let delivery = Subscription::new(&receiver.url(), "*").deliver_one();
    assert!(delivery["attempts"][0]["error"].is_string(), "{delivery:?}");
}

#[test]
fn a_body_that_stalls_ends_at_the_timeout() {
    let receiver = Receiver::raw(|_, connection| {
        connection.write_all(b"HTTP/1.1 500 Oh\r\n\r\nso").ok();
        hang(connection);
    });
    let app = Subscription::on(impatient_scene(), &receiver.url(), "*");
    assert_eq!(app.attempts(&app.deliver_one().id()).len(), 1);
}
