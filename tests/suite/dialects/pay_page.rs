//! `/pay/{token}`

use serde_json::json;

use super::scene::{OPENING, Scene};
use crate::harness::Reply;

/// A request from a customer's browser, with no token. A post must redirect, so that a reload cannot pay.
fn visit(scene: &Scene, method: &str, page: &str) -> Reply {
    let reply = scene
        .server
        .request(method, page)
        .header("Accept", "text/html,*/*")
        .send();
    if method == "GET" || reply.status == 404 {
        return reply;
    }
    assert_eq!(reply.expect(303).header("location"), Some(page));
    visit(scene, "GET", page)
}

#[track_caller]
fn assert_shows(page: &Reply, text: &str) {
    assert!(page.text.contains(text), "no {text:?} in {page:?}");
}

#[test]
fn looking_pays_nothing_and_posting_pays_once() {
    let scene = Scene::new();
    let invoice = scene.sent_invoice();
    let page = scene.pay_page(&invoice);
    let open = visit(&scene, "GET", &page).expect(200);
    for text in [
        "Sandbox business",
        "Acme",
        "2.5 × $120.00",
        "Due March 8, 2030",
        "Pay $300.00",
    ] {
        assert_shows(&open, text);
    }
    assert_eq!(scene.available(), OPENING);

    for _ in 0..2 {
        let paid = visit(&scene, "POST", &page).expect(200);
        assert_shows(&paid, "Paid on March 4, 2030");
        assert!(!paid.text.contains("<form"));
        assert_eq!(scene.available(), OPENING + 30_000);
    }
    assert_eq!(scene.status(&invoice), "paid");
}

#[test]
fn a_program_learns_from_the_status_whether_its_post_paid() {
    let scene = Scene::new();
    let page = scene.pay_page(&scene.sent_invoice());
    let post = || scene.server.request("POST", &page).send();
    scene.configure(json!({"disabledFeatures": ["payment_links"]}));
    post().expect(403);
    scene.configure(json!({"disabledFeatures": []}));
    post().expect(200);
    post().expect(409);
    assert_eq!(scene.available(), OPENING + 30_000);
}

#[test]
fn an_overdue_invoice_says_so_and_can_still_be_paid() {
    let scene = Scene::new();
    let page = scene.pay_page(&scene.sent_invoice());
    scene.go_to("2030-04-01T00:00:00Z");
    assert_shows(&visit(&scene, "GET", &page), "Overdue");
    visit(&scene, "POST", &page).expect(200);
}

#[test]
fn an_invoice_that_was_closed_meanwhile_takes_no_money() {
    let scene = Scene::new();
    for (action, notice) in [("void", "Nothing is due"), ("mark-paid", "Paid on")] {
        let invoice = scene.sent_invoice();
        let page = scene.pay_page(&invoice);
        scene.act(&invoice, action);
        assert_shows(&visit(&scene, "POST", &page).expect(200), notice);
    }
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn a_link_takes_no_money_while_its_feature_is_disabled() {
    let scene = Scene::new();
    let page = scene.pay_page(&scene.sent_invoice());
    scene.configure(json!({"disabledFeatures": ["payment_links"]}));
    assert_shows(
        &visit(&scene, "POST", &page).expect(200),
        "not taking payments",
    );
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn a_mistyped_or_reset_link_is_a_404_page() {
    let scene = Scene::new();
    let page = scene.pay_page(&scene.sent_invoice());
    let assert_leads_nowhere = |path: &str| {
        for method in ["GET", "POST"] {
            assert_shows(&visit(&scene, method, path).expect(404), "leads nowhere");
        }
    };
    for path in [
        "/pay/nothing",
        "/pay/1-a",
        &format!("{page}0"),
        &format!("{page}%00"),
    ] {
        assert_leads_nowhere(path);
    }
    scene.post("/_sandbox/reset").send().expect(200);
    assert_leads_nowhere(&page);
}

#[test]
fn text_from_a_user_stays_text() {
    let scene = Scene::new();
    let text = "</title><script>alert(1)</script>";
    scene.configure(json!({"name": text}));
    let contact = scene.create("/v1/contacts", json!({"name": text})).id();
    let lines = json!([{"description": text, "quantity": 1, "unitPrice": 1}]);
    let invoice = json!({"contactId": contact, "memo": text, "lineItems": lines});
    let id = scene
        .act(&scene.create("/v1/invoices", invoice).id(), "send")
        .id();

    let page = visit(&scene, "GET", &scene.pay_page(&id));
    assert!(!page.text.contains("<script"), "{page:?}");
    // The title, the heading, the contact, the memo and the line.
    assert_eq!(page.text.matches("&lt;script&gt;alert(1)").count(), 5);
}
