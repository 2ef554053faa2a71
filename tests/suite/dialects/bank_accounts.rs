//! `/v1/bank-accounts`

use serde_json::json;

use super::scene::{OPENING, Scene, column, path_of};

#[test]
fn a_business_starts_with_one_and_nothing_stops_a_duplicate() {
    let scene = Scene::new();
    assert_ne!(scene.link_bank("99991111"), scene.link_bank("99991111"));
    assert_eq!(
        column(&scene.list("/v1/bank-accounts"), "last4"),
        ["1111", "1111", "6789"]
    );
}

#[test]
fn every_answer_says_that_the_route_is_deprecated() {
    let scene = Scene::new();
    let path = path_of(&scene.link_bank("99991111"));
    for (request, status) in [
        (scene.post("/v1/bank-accounts"), 400),
        (scene.get("/v1/bank-accounts"), 200),
        (scene.get(&path), 200),
        (scene.delete(&path), 204),
        (scene.get(&path), 404),
    ] {
        assert!(
            request
                .send()
                .expect(status)
                .header("deprecation")
                .is_some()
        );
    }
    assert_eq!(scene.read("/v1/contacts").header("deprecation"), None);
}

#[test]
fn a_deposit_uses_the_first_account_unless_it_names_another() {
    let scene = Scene::new();
    let second = scene.link_bank("99991111");
    let from = |account: Option<&str>| {
        scene
            .write(
                "/v1/balance/deposits",
                json!({"amount": 100, "bankAccountId": account}),
            )
            .send()
    };
    assert_eq!(from(None)["last4"], "6789");
    assert_eq!(from(Some(&second))["last4"], "1111");
    from(Some("bank_account_none")).expect_error(404, "not_found");
}

#[test]
fn money_on_its_way_arrives_after_its_account_is_unlinked() {
    let scene = Scene::new();
    scene.deposit(100).send().expect(201);
    scene.unlink_banks();
    scene.settle();
    assert_eq!(scene.balance(), [OPENING + 100, 0, 0]);
}
