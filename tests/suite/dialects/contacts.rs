//! `/v1/contacts`

use serde_json::{Value, json};

use super::scene::{MONDAY, Scene, assert_has, column};
use crate::harness::Reply;

fn create_with_email(scene: &Scene, email: &str) -> Reply {
    scene
        .write("/v1/contacts", json!({"name": "Acme", "email": email}))
        .send()
}

fn banked(routing: &str, account: &str) -> Value {
    json!({"name": "Acme", "bankAccount": {"routingNumber": routing, "accountNumber": account}})
}

#[test]
fn a_contact_is_read_where_its_location_says_and_shows_only_last4() {
    let scene = Scene::new();
    let created = scene.create("/v1/contacts", banked("110000000", "555512349876"));
    let account = json!({"routingNumber": "110000000", "last4": "9876", "accountType": "checking"});
    assert_has(
        &created.json,
        json!({
            "status": "active", "version": 1, "createdAt": MONDAY, "updatedAt": MONDAY,
            "email": null, "bankAccount": account,
        }),
    );
    assert!(created.id().starts_with("contact_"));
    assert_eq!(
        scene.read(created.header("location").unwrap()).json,
        created.json
    );
    assert!(!scene.read("/v1/events").text.contains("55551234"));
}

#[test]
fn an_update_keeps_what_is_left_out_and_clears_what_is_null() {
    let scene = Scene::new();
    let id = scene.contact();
    scene.advance_seconds(60);
    let updated = scene.change(
        &id,
        json!({"email": "ap@acme.example", "bankAccount": null}),
    );
    assert_has(
        &updated.expect(200).json,
        json!({
            "name": "Acme", "email": "ap@acme.example", "bankAccount": null,
            "version": 2, "createdAt": MONDAY, "updatedAt": "2030-03-04T14:01:00.000Z",
        }),
    );
    scene
        .change(&id, json!({"name": null}))
        .expect_invalid("name");
}

#[test]
fn a_contact_is_archived_and_unarchived_once_each() {
    let scene = Scene::new();
    let id = scene.contact();
    for (action, status) in [("archive", "archived"), ("unarchive", "active")] {
        assert_eq!(scene.act(&id, action)["status"], status);
        scene
            .action(&id, action)
            .send()
            .expect_error(409, "invalid_state");
    }
    assert_eq!(scene.history(&id), ["created", "archived", "active"]);
}

#[test]
fn an_active_contacts_email_is_taken_in_any_letter_case() {
    let scene = Scene::new();
    let first = create_with_email(&scene, "Émile@acme.example")
        .expect(201)
        .id();
    let refused =
        create_with_email(&scene, "émile@ACME.example").expect_error(409, "duplicate_contact");
    assert!(refused.message().contains(&first));
    scene
        .change(&scene.contact(), json!({"email": "ÉMILE@acme.example"}))
        .expect_error(409, "duplicate_contact");
    scene
        .change(&first, json!({"email": "émile@acme.example"}))
        .expect(200);
    assert_eq!(
        column(
            &scene.list("/v1/contacts?email=%C3%89MILE@acme.example"),
            "id"
        ),
        [first]
    );
}

#[test]
fn archiving_frees_an_email_and_unarchiving_needs_it_back() {
    let scene = Scene::new();
    let first = create_with_email(&scene, "ap@acme.example").id();
    scene.act(&first, "archive");
    create_with_email(&scene, "ap@acme.example").expect(201);
    scene
        .action(&first, "unarchive")
        .send()
        .expect_error(409, "duplicate_contact");
    assert_eq!(scene.status(&first), "archived");
}

#[test]
fn a_refused_routing_number_is_offered_one_that_passes() {
    let scene = Scene::new();
    for routing in ["110000001", "000000000", "11000000", "11000000x"] {
        let refused = scene.write("/v1/contacts", banked(routing, "1234")).send();
        let refused = refused.expect_invalid("bankAccount.routingNumber");
        let offered = refused.message().trim_end_matches('.').rsplit(' ').next();
        scene.create("/v1/contacts", banked(offered.unwrap(), "1234"));
    }
}

#[test]
fn a_bad_field_is_named_and_creates_nothing() {
    let scene = Scene::new();
    for (field, body) in [
        ("name", json!({})),
        ("name", json!({"name": " "})),
        ("name", json!({"name": "é".repeat(2_001)})),
        ("name", json!({"name": "A\0"})),
        ("email", json!({"name": "Acme", "email": "acme.example"})),
        ("phone", json!({"name": "Acme", "phone": "555"})),
        ("bankAccount.accountNumber", banked("110000000", "123")),
    ] {
        scene
            .write("/v1/contacts", body)
            .send()
            .expect_invalid(field);
    }
    assert!(scene.list("/v1/contacts").is_empty());
    scene.create("/v1/contacts", json!({"name": "é".repeat(2_000)}));
}

#[test]
fn another_business_cannot_see_or_pay_a_contact() {
    let scene = Scene::new();
    let (id, other) = (scene.contact(), scene.server.business());
    other
        .get(&format!("/v1/contacts/{id}"))
        .send()
        .expect_error(404, "not_found");
    other
        .payment(&id, 100)
        .keyed()
        .send()
        .expect_error(404, "not_found");
}
