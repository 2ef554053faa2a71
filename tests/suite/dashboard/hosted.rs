//! On a hosted server a token shows what it owns, and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::scene;
use super::viewer::{Viewer, assert_says, between, forms};
use crate::harness::{Business, Server};

pub const ADMIN: &str = "the admin's; token=of a shared sandbox";

fn hosted() -> Server {
    Server::with_flags(&["--admin-token", ADMIN])
}

pub fn open_business(server: &Server, name: &str) -> Business {
    let request = server
        .request("POST", "/_sandbox/businesses")
        .header("Authorization", &format!("Bearer {ADMIN}"));
    server.business_of(
        &request
            .json(json!({"name": name}))
            .send()
            .expect(201)
            .string("token"),
    )
}

/// Each look at a page gives its forms new keys.
fn without_keys(pages: &BTreeMap<String, String>) -> Vec<&str> {
    let parts = pages.values().flat_map(|page| page.split('<'));
    parts
        .filter(|tag| !tag.contains(r#"type="hidden" name="key""#))
        .collect()
}

fn without_next(page: &str) -> String {
    let tags = page.split_inclusive('>');
    tags.filter(|tag| !tag.contains(r#"name="next""#)).collect()
}

#[test]
fn with_anothers_token_or_none_no_page_or_action_reveals_or_changes_anything() {
    let server = hosted();
    let (owner, other) = (
        open_business(&server, "Confidential"),
        open_business(&server, "Other"),
    );
    scene::fill(&owner, "Confidential");
    let waiting = owner.transfer("1.00").fault("before_reserve:hold").start();
    let hold = owner.await_hold();
    let (home, own_view) = (owner.dashboard(), Viewer::signed_in(&server, &owner.token));
    let before = own_view.crawl(&home);
    let mut actions: Vec<_> = before.values().flat_map(|page| forms(page)).collect();
    let mut seen = BTreeSet::new();
    actions.retain(|form| {
        seen.insert(
            form.fields
                .iter()
                .filter(|it| it.0 != "key")
                .cloned()
                .collect::<Vec<_>>(),
        )
    });
    assert!(
        before.len() > 50 && actions.len() > 20,
        "{} pages, {actions:?}",
        before.len()
    );

    for (viewer, status) in [
        (Viewer::of(&server), 401),
        (Viewer::signed_in(&server, &other.token), 404),
    ] {
        // Every answer is the one for a business that does not exist, but for where signing in leads.
        let nothing = without_next(&viewer.get("/_dashboard/business_1").expect(status).text);
        let pages = before.keys().map(|address| viewer.get(address));
        for reply in pages.chain(actions.iter().map(|form| viewer.submit(form))) {
            assert_eq!(without_next(&reply.expect(status).text), nothing);
        }
        for entrance in ["/", "/_dashboard/businesses"] {
            let page = viewer.open(entrance);
            assert!(
                !page.contains("Confidential") && !page.contains(&home),
                "{page}"
            );
        }
    }

    let after = own_view.crawl(&home);
    assert!(
        without_keys(&after) == without_keys(&before),
        "a page has changed"
    );
    owner.release(&hold);
    waiting.finish().expect(201);
}

#[test]
fn the_admin_token_shows_every_business() {
    let server = hosted();
    let first = open_business(&server, "First");
    open_business(&server, "Second");

    let admin = Viewer::signed_in(&server, ADMIN);

    assert_says(&admin.open("/"), &["First", "Second"]);
    admin.press(&first.dashboard(), "Freeze");
    assert_eq!(first.read("/_sandbox/clock")["frozen"], true);
}

#[test]
fn only_a_known_token_gets_a_cookie_and_no_script_or_other_site_can_use_it() {
    let server = hosted();
    let (business, stranger) = (open_business(&server, "Mine"), Viewer::of(&server));

    for token in ["unknown", "invalid", ""] {
        assert_eq!(
            stranger.type_token(token).expect(401).header("set-cookie"),
            None
        );
    }
    let reply = stranger.type_token(&business.token).expect(303);
    assert!(
        reply
            .header("set-cookie")
            .unwrap()
            .ends_with("; HttpOnly; SameSite=Strict"),
        "{:?}",
        reply.headers
    );

    let reply = stranger
        .request("POST", "/_dashboard/sign-out")
        .send()
        .expect(303);
    assert!(
        reply
            .header("set-cookie")
            .unwrap()
            .starts_with("playmoney_token=; Max-Age=0")
    );
}

#[test]
fn a_cookie_ends_with_its_business() {
    let server = hosted();
    let business = open_business(&server, "Mine");
    let (viewer, home) = (
        Viewer::signed_in(&server, &business.token),
        business.dashboard(),
    );
    assert_says(&viewer.open("/"), &["Cleo balance"]);

    business.delete("/_sandbox/business").send().expect(204);

    assert_says(&viewer.get(&home).expect(401).text, &["Sign in"]);
}

#[test]
fn signing_in_leads_to_the_page_that_was_asked_for_and_never_to_another_site() {
    let server = hosted();
    let (business, stranger) = (open_business(&server, "Mine"), Viewer::of(&server));
    let wanted = format!("{}/payments?status=failed&limit=5", business.dashboard());
    let next_of = |page: &str| between(page, r#"name="next" value=""#, "\"").remove(0);
    let sign_in = |token: &str, next: &str| {
        let mut form = form_urlencoded::Serializer::new(String::new());
        let form = form
            .extend_pairs([("token", token), ("next", next)])
            .finish();
        stranger
            .request("POST", "/_dashboard/sign-in")
            .body(form)
            .send()
    };

    let next = next_of(&stranger.get(&wanted).expect(401).text);
    let next = next_of(&sign_in("mistyped", &next).expect(401).text);
    assert_eq!(
        sign_in(&business.token, &next).header("location"),
        Some(&*wanted)
    );

    for foreign in [
        "https://elsewhere.example/",
        "//elsewhere.example",
        "/_dashboard/\r\nX: y",
    ] {
        let reply = sign_in(&business.token, foreign).expect(303);
        assert_eq!(reply.header("location"), Some(&*business.dashboard()));
    }
}

#[test]
fn the_reference_says_which_tokens_work_here() {
    for (server, is_local) in [(Server::start(), true), (hosted(), false)] {
        let spec = server.request("GET", "/openapi.yaml").send().text;
        let spec: serde_json::Value = serde_saphyr::from_str(&spec).unwrap();
        let introduction = spec["info"]["description"].as_str().unwrap();
        assert_eq!(introduction.contains("Any bearer token works"), is_local);
        assert_eq!(introduction.contains("its admin has issued"), !is_local);
    }
}
