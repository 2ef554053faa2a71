//! What a form offers, and how it refuses.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, filled, words};
use crate::harness::{OPERATING, Server};

#[test]
fn a_form_offers_only_what_can_work_in_order_and_chooses_none() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "
contacts:
  z: {name: Zed}
  e: {name: Élan}
  a: {name: acme}
  n: {name: No Account, bankAccount: null}
  g: {name: Gone, status: archived}
accounts: {euro: {name: Euro, currency: EUR}}",
    );
    let picker = |page: &str| {
        let page = viewer.open(&format!("{}/{page}", business.dashboard()));
        between(&page, "<div class=\"options\">", "</div>").remove(0)
    };
    let names = |page| between(&picker(page), "<span>", "</span>");

    assert_eq!(names("payments"), ["acme", "Élan", "Zed"]);
    assert_eq!(names("invoices"), ["acme", "Élan", "No Account", "Zed"]);
    assert!(!picker("payments").contains("checked"));
    let account = format!("accounts/{OPERATING}");
    assert_eq!(names(&account), ["Reserve"]);
}

#[test]
fn each_refusal_names_its_field_in_the_forms_words_and_stays_in_the_business() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load("contacts: {a: {name: A, email: a@a.example}, n: {name: N, bankAccount: null}}");
    business.configure(json!({"approvalThreshold": 2_000_000}));
    let a = ("text:contactId", "contact_a");
    let amount = |typed| ("USD:amount", typed);

    #[rustfmt::skip]
    let cases = [
        ("payments", &[amount("")][..], &["contactId: Choose one.", "amount: Amount is required."][..]),
        ("payments", &[a, amount("0")], &["amount: Amount must be more than zero."]),
        ("payments", &[a, amount("99999999999")], &["amount: Amount is too large."]),
        ("payments", &[a, amount("$15,000")], &["amount: This needs $15,000.00, and $10,000.00 is available."]),
        ("payments", &[a, amount("25000")], &["amount: This much needs approval. Enter it under Payables, and pay it once it is approved."]),
        ("payments", &[("text:contactId", "contact_n"), amount("1")], &["contactId: This contact has no bank account. Press Change bank account on its page first."]),
        (
            "invoices", &[a, ("text:lineItems.0.description", ""), ("text:lineItems.1.description", "Design"), ("USD:lineItems.2.unitPrice", "4")],
            &["lineItems.1.unitPrice: Unit price is required.", "lineItems.2.description: Item is required."],
        ),
        (
            "invoices", &[a, ("text:lineItems.2.description", "Design"), ("text:lineItems.2.quantity", "two"), ("USD:lineItems.2.unitPrice", "4")],
            &["lineItems.2.quantity: Quantity must be a number above zero, such as 2.5."],
        ),
        ("contacts", &[("text:name", "B"), ("text:email", "a@a.example")], &["email: Another active contact has this email."]),
        ("contacts", &[("text:name", "B"), ("text:bankAccount.routingNumber", "110000000")], &["bankAccount.accountNumber: Account number is required."]),
        ("endpoints", &[("text:url", "example")], &["url: URL must be an http or https URL, or inbox:NAME."]),
        ("endpoints", &[("text:url", "inbox:a"), ("list:events", "paymnt.*")], &["events: No event has such a name. Leave this blank for all, or write a pattern such as payment.*"]),
        ("payment-intents", &[amount("0.10")], &["amount: Amount must be at least $0.50."]),
    ];
    for (list, fields, expected) in cases {
        let page = viewer.open(&format!("{}/{list}", business.dashboard()));

        let refused = viewer.submit(&filled(&page, "Create", fields)).text;

        let said = between(&refused, "data-field=\"", "</p>");
        let said: Vec<_> = said.iter().map(|it| it.replace("\">", ": ")).collect();
        assert_eq!(said, expected, "{}", words(&refused));
        assert!(refused.contains("<nav class=\"menu\""));
    }
}

#[test]
fn a_new_invoice_that_cannot_get_a_link_says_how_far_it_got_and_is_made_once() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.configure(json!({"disabledFeatures": ["payment_links"]}));
    let fields = [
        ("text:contactId", "contact_example"),
        ("text:lineItems.0.description", "Design"),
        ("USD:lineItems.0.unitPrice", "4"),
        ("sendNow", "true"),
    ];
    let page = viewer.open(&format!("{}/invoices", business.dashboard()));
    let form = filled(&page, "Create", &fields);

    assert_says(
        &viewer.submit(&form).text,
        &["The invoice is sent, but has no link."],
    );
    assert_says(&viewer.submit(&form).text, &["Nothing more was done"]);
    assert_eq!(business.list("/v1/invoices").len(), 1);
}
