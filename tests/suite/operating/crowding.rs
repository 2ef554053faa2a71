//! Callers who wait, dawdle or send too much leave room for the others.

use std::io::Write;
use std::net::TcpStream;

use crate::harness::Server;

/// Well within the 1,024 descriptors that this process may have, with other tests running.
const CROWD: usize = 100;

#[test]
fn idle_connections_slow_bodies_and_held_requests_starve_nobody() {
    let server = Server::start();
    let (crowd, other) = (server.business(), server.business());
    let starts = [
        "",
        "POST /v1/contacts HTTP/1.1\r\nHo",
        "POST /v1/contacts HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer slow\r\nContent-Length: 99\r\n\r\n{",
    ];
    let dawdle = |start: &&str| {
        let mut connection = TcpStream::connect(server.address()).unwrap();
        connection.write_all(start.as_bytes()).unwrap();
        connection
    };
    let _dawdlers: Vec<_> = starts.iter().cycle().take(CROWD).map(dawdle).collect();
    let hold = |_| {
        crowd
            .transfer("1.00")
            .keyed()
            .fault("after_reserve:hold")
            .start()
    };
    let waiting: Vec<_> = (0..CROWD).map(hold).collect();
    assert_eq!(
        crowd
            .read(&format!("/_sandbox/holds?wait=60&count={CROWD}"))
            .data()
            .len(),
        CROWD
    );

    for business in [&other, &crowd] {
        business
            .payment(&business.contact(), 100)
            .keyed()
            .send()
            .expect(201);
    }
    crowd.post("/_sandbox/reset").send().expect(200);
    for request in waiting {
        request.finish().expect(409);
    }
}

#[test]
fn a_body_announced_as_too_large_is_refused_before_it_is_sent() {
    let server = Server::start();
    let business = server.business();
    for (request, limit) in [
        (business.post("/v1/contacts"), "1 MiB"),
        (business.put("/_sandbox/fixture"), "32 MiB"),
        (business.put("/_sandbox/snapshot"), "128 MiB"),
    ] {
        let refusal = request.header("Content-Length", "99999999999").send();
        assert!(
            refusal
                .expect_error(413, "payload_too_large")
                .message()
                .contains(limit)
        );
    }
}
