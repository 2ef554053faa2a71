//! Whole stories told from the pages: the first steps, and each resource's life.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, filled, form, words};
use crate::harness::{Business, OPERATING, RESERVE, Server};

/// Creates one from its list's page, and returns the address of its own.
fn create(viewer: &Viewer, business: &Business, list: &str, fields: &[(&str, &str)]) -> String {
    let list = format!("{}/{list}", business.dashboard());
    let created = viewer.submit(&filled(&viewer.open(&list), "Create", fields));
    assert!(created.status < 400, "{}", words(&created.text));
    between(&viewer.open(&list), "<a class=\"row\" href=\"", "\"").remove(0)
}

/// Presses each button in turn, after which the page must say the words beside it.
#[track_caller]
fn walk(viewer: &Viewer, page: &str, steps: &[(&str, &str)]) {
    for (button, said) in steps {
        viewer.press(page, button);
        assert_says(&viewer.open(page), &[said]);
    }
}

/// Fills in a panel's form, after which the page must say these words.
#[track_caller]
fn send(viewer: &Viewer, page: &str, button: &str, fields: &[(&str, &str)], said: &str) {
    viewer
        .submit(&filled(&viewer.open(page), button, fields))
        .expect(303);
    assert_says(&viewer.open(page), &[said]);
}

const EXAMPLE: (&str, &str) = ("text:contactId", "contact_example");

#[test]
fn the_first_steps_reach_a_payment_a_lost_answer_and_its_replay_with_a_clean_audit() {
    let server = Server::start();
    let business = server.business_of("demo");
    let (viewer, home) = (Viewer::of(&server), business.dashboard());

    // 52 is curl's status for an empty reply.
    for (step, status) in [(0, 52), (1, 0)] {
        let command = between(&viewer.open(&home), "<pre>", "</pre>").remove(step);
        let mut shell = std::process::Command::new("sh");
        let ran = shell
            .args(["-c", &command])
            .env("no_proxy", "*")
            .output()
            .unwrap();
        assert_eq!(ran.status.code(), Some(status), "{command}: {ran:?}");
    }

    let page = viewer.open(&home);
    assert_says(
        &page,
        &[
            "Answer lost",
            "201 POST /v1/payments Replayed",
            "Example Supplier $125.00",
        ],
    );
    assert!(!words(&page).contains("First steps"));
    assert_eq!(business.available(), 987_500);
    assert_eq!(business.read("/_sandbox/audit")["findings"], json!([]));
}

#[test]
fn the_references_examples_of_a_payment_a_payable_and_an_invoice_work_on_a_new_business() {
    let server = Server::start();
    let spec = server.request("GET", "/openapi.yaml").send().text;
    assert!(spec.contains("sent again by the browser"));
    let spec: serde_json::Value = serde_saphyr::from_str(&spec).unwrap();
    for path in ["/v1/payments", "/v1/payables", "/v1/invoices"] {
        let example =
            &spec["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"];
        let business = server.business();
        for _ in 0..2 {
            business
                .post(path)
                .keyed()
                .json(example.clone())
                .send()
                .expect(201);
        }
        assert_eq!(business.list("/v1/contacts").len(), 1);
    }
}

#[test]
fn the_demo_warns_before_it_erases_anything() {
    let server = Server::start();
    for (path, body) in [
        ("/v1/webhook-endpoints", json!({"url": "inbox:app"})),
        ("/_sandbox/faults", json!({"event": "*", "action": "drop"})),
        ("/accounts", json!({"name": "Tokyo", "currency": "JPY"})),
    ] {
        let business = server.business();
        business.post(path).json(body).send().expect(201);
        let page = Viewer::of(&server).open(&business.dashboard());
        assert_says(
            &page,
            &[
                "The demo erases all that this business has",
                "Erase, and load the demo",
            ],
        );
        assert!(!words(&page).contains("Nothing has happened"));
    }
}

#[test]
fn a_payable_goes_from_draft_to_paid_through_a_cancelled_and_a_failed_payment() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.configure(json!({"approvalThreshold": 100}));
    let page = create(
        &viewer,
        &business,
        "payables",
        &[EXAMPLE, ("USD:amount", "42.5"), ("text:memo", "17")],
    );
    let heading = |status| format!("$42.50 · Example Supplier {status}");
    for (button, status) in [
        ("Submit", "Pending approval"),
        ("Approve", "Approved"),
        ("Pay", "Processing"),
        ("Cancel", "Approved"),
        ("Pay", "Processing"),
        ("Fail", "Payment failed"),
        ("Retry", "Processing"),
        ("Settle", "Paid"),
    ] {
        walk(&viewer, &page, &[(button, &heading(status))]);
    }
    assert_eq!(business.available(), 1_000_000 - 4_250);
    assert_eq!(business.list("/v1/payables")[0]["memo"], "17");
}

#[test]
fn an_invoice_is_sent_and_paid_by_its_link_or_closed() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let sent = || {
        let line = [
            EXAMPLE,
            ("text:lineItems.0.description", "Design"),
            ("text:lineItems.0.quantity", "2"),
            ("USD:lineItems.0.unitPrice", "10.25"),
        ];
        let page = create(&viewer, &business, "invoices", &line);
        walk(
            &viewer,
            &page,
            &[("Send", "$20.50 · Example Supplier Sent")],
        );
        page
    };
    walk(&viewer, &sent(), &[("Void", "Supplier Void")]);
    walk(&viewer, &sent(), &[("Mark paid", "Supplier Paid")]);

    let opened = viewer
        .submit(&form(&viewer.open(&sent()), "Payment link"))
        .expect(303);
    let invoice = viewer.open(opened.header("location").unwrap());
    assert_says(&invoice, &[&format!("Payment link {}/pay/", server.url())]);
    assert_says(&viewer.follow(&invoice, "Open"), &["Pay $20.50"]);
}

#[test]
fn blanking_every_line_is_refused() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let line = [
        ("text:lineItems.0.description", "Design"),
        ("text:lineItems.0.quantity", "2"),
        ("USD:lineItems.0.unitPrice", "10.25"),
    ];
    let page = create(
        &viewer,
        &business,
        "invoices",
        &[&line[..], &[EXAMPLE]].concat(),
    );
    let blanked = filled(
        &viewer.open(&page),
        "Save",
        &line.map(|(name, _)| (name, "")),
    );
    assert_says(
        &viewer.submit(&blanked).expect(400).text,
        &["Line items need at least one line"],
    );
}

#[test]
fn a_form_never_rounds() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = viewer.open(&format!("{}/payments", business.dashboard()));
    for dollars in ["1.005", "1,50", "0,500", "1.000,50", "-1", "1e3"] {
        let payment = filled(&page, "Create", &[EXAMPLE, ("USD:amount", dollars)]);
        assert_says(
            &viewer.submit(&payment).expect(400).text,
            &["Amount must be a sum such as 12.50."],
        );
    }
}

#[test]
fn an_endpoint_shows_its_secret_once_and_is_switched_and_deleted() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = create(
        &viewer,
        &business,
        "endpoints",
        &[
            ("text:url", "inbox:app"),
            ("list:events", "payment.*, card.*"),
        ],
    );
    walk(
        &viewer,
        &page,
        &[
            ("Disable", "Enabled No"),
            ("Enable", "payment.*, card.* Enabled Yes"),
        ],
    );

    let rotated = viewer
        .submit(&form(&viewer.open(&page), "Rotate secret"))
        .expect(200);
    assert_says(&rotated.text, &["whsec_"]);
    viewer.press(&page, "Delete");
    assert!(business.list("/v1/webhook-endpoints").is_empty());
}

#[test]
fn contacts_and_cards_are_made_and_changed() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let bank = [
        ("text:name", "Acme"),
        ("text:bankAccount.routingNumber", "110000000"),
        ("text:bankAccount.accountNumber", "00001234"),
    ];
    let contact = create(&viewer, &business, "contacts", &bank);
    walk(
        &viewer,
        &contact,
        &[("Archive", "Acme Archived"), ("Unarchive", "•••• 1234")],
    );
    send(
        &viewer,
        &contact,
        "Save",
        &[("text:name", "2024"), ("text:email", "")],
        "2024 Active",
    );

    let card = create(
        &viewer,
        &business,
        "cards",
        &[
            ("text:account_id", OPERATING),
            ("text:cardholder_name", "Ada"),
        ],
    );
    send(
        &viewer,
        &card,
        "Simulate a purchase",
        &[("text:merchant_name", "Shop"), ("text:amount", "4.20")],
        "Shop -$4.20",
    );
    walk(
        &viewer,
        &card,
        &[
            ("Freeze card", "Ada Frozen"),
            ("Unfreeze card", "Ada Active"),
            ("Close", "Ada Closed"),
        ],
    );
}

#[test]
fn accounts_are_opened_and_money_is_moved_between_them() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let home = business.dashboard();
    let account = format!("{home}/accounts/{OPERATING}");
    send(
        &viewer,
        &account,
        "Transfer",
        &[("text:to_account_id", RESERVE), ("text:amount", "7.00")],
        "-$7.00 Settled",
    );
    send(
        &viewer,
        &account,
        "Simulate a payment",
        &[("text:direction", "credit"), ("text:amount", "9.00")],
        "$9.00 Pending",
    );
    create(
        &viewer,
        &business,
        "accounts",
        &[("text:name", "Tokyo"), ("text:currency", "JPY")],
    );
    let statement = format!("{home}/balance-transactions");
    send(
        &viewer,
        &statement,
        "Deposit",
        &[("USD:amount", "3")],
        "Deposit $3.00",
    );
    send(
        &viewer,
        &statement,
        "Withdraw",
        &[("USD:amount", "2")],
        "Withdrawal -$2.00",
    );
    let linked = [
        ("text:name", "Savings"),
        ("text:routingNumber", "110000000"),
        ("text:accountNumber", "00005678"),
    ];
    send(
        &viewer,
        &format!("{home}/bank-accounts"),
        "Link an account",
        &linked,
        "Savings •••• 5678",
    );
    let id = business.list("/v1/bank-accounts")[0]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    viewer.press(&format!("{home}/bank-accounts/{id}"), "Unlink");
    assert_eq!(business.list("/v1/bank-accounts").len(), 1);
}

#[test]
fn an_edited_payable_needs_approval_again_and_can_be_voided() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let page = create(
        &viewer,
        &business,
        "payables",
        &[EXAMPLE, ("USD:amount", "5")],
    );
    viewer.press(&page, "Submit");
    send(
        &viewer,
        &page,
        "Save",
        &[EXAMPLE, ("USD:amount", "5.00"), ("text:memo", "Rent")],
        "$5.00 · Example Supplier Approved",
    );
    send(
        &viewer,
        &page,
        "Save",
        &[EXAMPLE, ("USD:amount", "6")],
        "$6.00 · Example Supplier Draft",
    );
    walk(&viewer, &page, &[("Void", "Example Supplier Void")]);
}

#[test]
fn a_fork_shows_its_token_and_has_the_data() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    let contact = business.contact();

    let shown = viewer
        .submit(&form(&viewer.open(&business.dashboard()), "Make a fork"))
        .expect(200);

    let fork = server.business_of(&between(&shown.text, "<pre>", "</pre>")[0]);
    assert_ne!(fork.dashboard(), business.dashboard());
    assert_eq!(fork.list("/v1/contacts")[0]["id"], contact);
}
