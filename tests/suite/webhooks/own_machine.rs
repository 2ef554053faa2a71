//! Receivers as developers run them: with a home-made certificate, or under `localhost`.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::path::Path;

use serde_json::Value;

use super::receiver::Receiver;
use super::subscription::Subscription;
use crate::dialects::scene::Scene;
use crate::harness::{Server, make_certificate, tls_session};

/// The first attempt at a receiver that shows the certificate `name`, by a server that trusts `trusted`.
fn attempt(folder: &Path, name: &str, trusted: Option<&str>) -> Value {
    let file = |name, extension| folder.join(name).with_extension(extension);
    let session = tls_session(folder, name);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/hook", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut stream = rustls::StreamOwned::new(session, listener.accept()?.0);
        stream.read_exact(&mut [0])?;
        stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n")?;
        stream.read_to_end(&mut Vec::new())
    });

    let flag = trusted.map(|name| format!("--webhook-trust={}", file(name, "pem").display()));
    let flags: Vec<_> = flag
        .as_deref()
        .into_iter()
        .chain(["--webhook-timeout=300"])
        .collect();
    let app = Subscription::on(Scene::on(Server::with_flags(&flags)), &url, "*");
    app.deliver_one()["attempts"][0].clone()
}

#[test]
fn a_home_made_certificate_is_trusted_only_once_it_or_its_authority_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make_certificate(folder, "own", "");
    make_certificate(folder, "other", "");
    let signed = "-CA own.pem -CAkey own.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    make_certificate(folder, "signed", signed);

    assert_eq!(attempt(folder, "own", Some("own"))["status"], 204);
    assert_eq!(attempt(folder, "signed", Some("own"))["status"], 204);
    for trusted in [None, Some("other")] {
        let refused = attempt(folder, "own", trusted);
        assert!(
            refused["error"]
                .as_str()
                .unwrap()
                .contains("--webhook-trust"),
            "{refused}"
        );
    }
}

#[test]
fn a_name_under_localhost_is_loopback() {
    let receiver = Receiver::answering(|_| 200);
    let url = receiver.url().replace("127.0.0.1", "shop.localhost");
    assert_eq!(
        Subscription::new(&url, "*").deliver_one()["status"],
        "succeeded"
    );
}

#[test]
fn retry_after_puts_off_the_next_attempt_and_never_brings_it_forward() {
    for (asked, next) in [
        ("120", "2030-03-04T14:02:00.000Z"),
        ("1", "2030-03-04T14:00:05.000Z"),
        ("soon", "2030-03-04T14:00:05.000Z"),
        ("Sun, 06 Nov 1994 08:49:37 GMT", "2030-03-04T14:00:05.000Z"),
        // A week at most.
        ("Fri, 01 Jan 2190 00:00:00 GMT", "2030-03-11T14:00:00.000Z"),
    ] {
        let receiver = Receiver::raw(move |_, connection| {
            write!(
                connection,
                "HTTP/1.1 429 Later\r\nRetry-After: {asked}\r\nContent-Length: 0\r\n\r\n"
            )
            .ok();
        });
        let delivery = Subscription::new(&receiver.url(), "*").deliver_one();
        assert_eq!(delivery["nextAttemptAt"], next, "{asked}");
    }
}

#[test]
fn a_failed_attempt_is_logged_without_its_path() {
    let receiver = Receiver::answering(|_| 500);
    let app = Subscription::new(&receiver.url(), "*");
    let event = app.deliver_one().string("eventId");
    let origin = receiver.url().replace("/hook", "");
    app.server.await_log(&format!(
        "webhook {event} to {origin} failed: it answered 500\n"
    ));
}
