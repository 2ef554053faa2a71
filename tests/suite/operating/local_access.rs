//! A local server has no password, so it keeps other web pages and other host names out.

use crate::harness::Server;

const EVERY_KIND_OF_ROUTE: [(&str, &str); 6] = [
    ("GET", "/v1/balance"),
    ("POST", "/_sandbox/reset"),
    ("POST", "/mcp"),
    ("GET", "/"),
    ("GET", "/openapi.yaml"),
    ("POST", "/pay/1-a"),
];

#[test]
fn a_page_from_another_origin_is_refused_everywhere() {
    let server = Server::start();
    let business = server.business();
    for (method, path) in EVERY_KIND_OF_ROUTE {
        for origin in ["https://other.example", "http://127.0.0.1:1", "null"] {
            let refusal = business
                .request(method, path)
                .header("Origin", origin)
                .send();
            assert!(refusal.header("request-id").is_some());
            assert!(
                refusal
                    .expect_error(403, "forbidden")
                    .message()
                    .contains("--allow-origin")
            );
        }
    }
    business
        .get("/v1/balance")
        .header("Origin", &server.url())
        .send()
        .expect(200);
}

#[test]
fn an_allowed_origin_passes_its_preflight_and_can_read_the_headers() {
    let app = "http://localhost:3000";
    let server = Server::with_flags(&["--allow-origin", "http://localhost:3000/"]);
    let preflight = server
        .request("OPTIONS", "/accounts/capital/transfer")
        .header("Origin", app)
        .header("Access-Control-Request-Method", "POST")
        .header(
            "Access-Control-Request-Headers",
            "authorization, idempotency-key",
        )
        .send()
        .expect(200);
    assert_eq!(preflight.header("access-control-allow-origin"), Some(app));

    let transfer = server.business().transfer("1.00").key("k");
    transfer.send().expect(201);
    let replay = transfer.clone().header("Origin", app).send().expect(201);
    let exposed = replay.header("access-control-expose-headers").unwrap();
    assert!(
        exposed.contains("idempotent-replayed") && exposed.contains("request-id"),
        "{exposed}"
    );
    transfer
        .header("Origin", "http://localhost:3001")
        .send()
        .expect_error(403, "forbidden");
}

#[test]
fn only_a_host_that_no_outsider_can_own_is_answered() {
    let server = Server::with_flags(&[
        "--public-url=https://pay.team.example",
        "--allow-host=One.example.com:8443",
        "--allow-host=*.ci.example.com",
    ]);
    let business = server.business();
    for host in [
        "localhost:7529",
        "playmoney",
        "10.1.2.3:80",
        "[::1]:7529",
        "host.docker.internal:1",
        "PAY.team.example",
        "playmoney.ci.svc.cluster.local",
        "playmoney.ci.svc:7529",
        "host.testcontainers.internal:1",
        "pay.localhost",
        "localhost.",
        "pay.test.",
        "pay.shop_default",
        "one.example.com",
        "a.b.ci.example.com:80",
    ] {
        business
            .get("/v1/balance")
            .header("Host", host)
            .send()
            .expect(200);
    }
    for (method, path) in EVERY_KIND_OF_ROUTE {
        for host in [
            "other.example",
            "127.0.0.1.other.example:7529",
            "pay.local.example.com",
            "pay.notlocal",
            "pay.xn--p1ai",
            "two.one.example.com",
            "notci.example.com",
        ] {
            business
                .request(method, path)
                .header("Host", host)
                .send()
                .expect_error(403, "forbidden");
        }
    }
}

#[test]
fn a_health_check_may_name_any_host() {
    let server = Server::start();
    let check = server.request("GET", "/healthz");
    check.header("Host", "lb.example.com").send().expect(200);
}

#[test]
fn only_a_named_origin_may_send_credentials() {
    let (named, other) = ("http://localhost:3000", "http://localhost:3001");
    let server = Server::with_flags(&["--allow-origin", named, "--allow-origin", "*"]);
    let preflight = server
        .request("OPTIONS", "/v1/balance")
        .header("Access-Control-Request-Method", "GET");
    for request in [
        preflight,
        server.business().get("/v1/balance"),
        server.request("GET", "/v1/balance"),
    ] {
        for (origin, allowed) in [(named, Some("true")), (other, None)] {
            let reply = request.clone().header("Origin", origin).send();
            assert_eq!(reply.header("access-control-allow-origin"), Some(origin));
            assert_eq!(reply.header("access-control-allow-credentials"), allowed);
        }
    }
}
