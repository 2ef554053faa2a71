//! Behind a proxy that shows the server under a path, which it may or may not take off.

use serde_json::json;

use crate::harness::Server;

const PUBLIC_URL: &str = "http://127.0.0.1:8088/pay";

#[test]
fn every_address_in_a_page_has_the_prefix_and_leads_somewhere() {
    let server = Server::with_flags(&["--public-url", PUBLIC_URL, "--fixture", "demo"]);
    let id = server.business_of("demo").read("/_sandbox/business").id();
    let payments = format!("/_dashboard/{id}/payments");
    for path in [
        "/",
        "/docs",
        "/_dashboard/businesses",
        "/_dashboard/none",
        &payments,
    ] {
        let page = server.request("GET", path).send().text;
        let addresses: Vec<_> = page
            .split("=\"/")
            .skip(1)
            .map(|it| it.split('"').next().unwrap())
            .collect();
        assert!(addresses.len() >= 3, "{page}");
        // The search box's shortcut is a slash too.
        for address in addresses.into_iter().filter(|it| !it.is_empty()) {
            let bare = address
                .strip_prefix("pay")
                .unwrap_or_else(|| panic!("/{address} in {path}"));
            if bare.contains('.') {
                server.request("GET", bare).send().expect(200);
                server
                    .request("GET", &format!("/{address}"))
                    .send()
                    .expect(200);
            }
        }
        assert!(!page.contains("href=\"/\""), "{page}");
    }
    let spec = server.request("GET", "/openapi.yaml").send().text;
    assert!(spec.contains("url: /pay\n"));
}

#[test]
fn locations_and_payment_links_have_the_prefix() {
    let server = Server::with_flags(&["--public-url", PUBLIC_URL]);
    let business = server.business();
    let invoice = json!({"contactId": business.contact(), "lineItems": [{"description": "A", "quantity": 1, "unitPrice": 5}]});
    let created = business
        .post("/pay/v1/invoices")
        .json(invoice)
        .keyed()
        .send()
        .expect(201);
    let path = format!("/pay/v1/invoices/{}", created.id());
    assert_eq!(created.header("location"), Some(&*path));

    business.post(&format!("{path}/send")).send().expect(200);
    let link = business
        .post(&format!("{path}/payment-link"))
        .send()
        .string("url");
    let bare = link.strip_prefix(PUBLIC_URL).unwrap();
    server.request("GET", bare).send().expect(200);
    server
        .request("GET", &format!("/pay{bare}"))
        .send()
        .expect(200);
}

#[test]
fn signing_in_stays_under_the_prefix() {
    let server = Server::with_flags(&["--public-url", PUBLIC_URL, "--admin-token", "the-admin"]);
    let reply = server
        .request("POST", "/_dashboard/sign-in")
        .body("token=the-admin")
        .send();
    assert_eq!(reply.header("location"), Some("/pay/"));
    assert!(reply.header("set-cookie").unwrap().contains("Path=/pay/;"));
}
