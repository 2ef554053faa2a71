//! Part payments, money that comes back, and a changed bank account.

use super::viewer::{Viewer, assert_says, filled, form, forms};
use crate::harness::Server;

#[test]
fn a_bill_is_paid_in_part_waits_with_what_remains_and_is_marked_paid() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "contacts: {a: {name: A}}\npayables: {b: {contact: a, amount: 90000, status: approved}}",
    );
    let home = business.dashboard();
    let page = format!("{home}/payables/payable_b");
    let pay = |amount| {
        viewer.hear(&filled(
            &viewer.open(&page),
            "Pay part",
            &[("USD:amount", amount)],
        ))
    };

    assert_eq!(pay("300"), "The payment is on its way");
    business.settle();

    assert_says(
        &viewer.open(&page),
        &[
            "Approved Partly paid",
            "Amount paid $300.00 Amount remaining $600.00",
        ],
    );
    assert_says(
        &viewer.open(&home),
        &["A $600.00 You owe Approved Partly paid $300.00 paid, $600.00 left"],
    );
    assert_says(&viewer.open(&format!("{home}/find?q=600")), &["A $900.00"]);
    assert!(pay("700").contains("only $600.00 of the payable remains"));

    viewer.press(&page, "Mark paid");
    assert_says(&viewer.open(&page), &["$900.00 · A Paid Details"]);
    assert_eq!(business.available(), 970_000);
}

#[test]
fn an_invoices_part_is_received_spent_and_taken_back_which_overdraws_the_balance() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    business.load(
        "
balance: 0
contacts: {a: {name: A}}
invoices:
  i: {contact: a, externalId: erp-9, lineItems: [{description: D, unitPrice: 60000}], at: -9d, dueDate: -2d}",
    );
    let home = business.dashboard();
    let open = |page: &str| viewer.open(&format!("{home}/{page}"));
    let invoice = || open("invoices/invoice_i");
    let edit = [
        ("text:contactId", "contact_a"),
        ("text:reference", "INV-2040"),
    ];
    viewer
        .submit(&filled(&invoice(), "Save", &edit))
        .expect(303);
    viewer.submit(&form(&invoice(), "Send")).expect(303);

    let part = filled(&invoice(), "Receive part", &[("USD:amount", "200")]);
    assert_eq!(
        viewer.hear(&part),
        "The part is received, and $400.00 is left"
    );
    assert_says(&open(""), &["A $400.00 Owed to you Overdue Partly paid"]);
    assert_says(&open("find?q=inv-2040"), &["$400.00 left INV-2040"]);

    let line = business.list("/v1/balance/transactions").remove(0);
    let line = format!("balance-transactions/{}", line["id"].as_str().unwrap());
    business
        .payment("contact_a", 15_000)
        .keyed()
        .send()
        .expect(201);
    let back = filled(
        &open(&line),
        "Return with a code",
        &[("text:returnCode", "R01")],
    );
    assert_eq!(viewer.hear(&back), "Returned with R01: Insufficient funds");

    assert_says(
        &open(""),
        &["Cleo balance -$150.00 Overdrawn", "A $600.00 Owed to you"],
    );
    assert_says(
        &open("balance-transactions"),
        &[
            "Invoice payment return -$200.00 Completed R01 Insufficient funds -$150.00 erp-9",
            "Invoice payment $200.00 Completed Returned R01 Insufficient funds $200.00 erp-9",
        ],
    );
    assert!(
        forms(&open("balance-transactions"))
            .iter()
            .all(|it| it.label != "Return")
    );
}

#[test]
fn a_settled_deposit_and_a_settled_withdrawal_each_come_back() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    for (section, said) in [
        ("deposits", "Returned with R10"),
        ("withdrawals", "Returned with R23"),
    ] {
        let business = server.business();
        business.load(&format!("{section}: {{one: {{amount: 700, at: -9d}}}}"));

        let statement = viewer.open(&format!("{}/balance-transactions", business.dashboard()));

        assert!(viewer.hear(&form(&statement, "Return")).starts_with(said));
        assert_eq!(business.available(), 1_000_000);
    }
}

#[test]
fn a_penny_refund_has_its_own_row_which_leads_to_what_it_undid() {
    let server = Server::start();
    let (business, viewer) = (server.business(), Viewer::of(&server));
    super::scene::fill(&business, "Shop");
    let list = format!("{}/transactions", business.dashboard());

    viewer.press(&list, "Settle");
    viewer.press(&list, "Refund");

    let page = viewer.open(&list);
    assert_says(
        &page,
        &[
            "Shop $42.10 Refunded The refund of an earlier transaction",
            "Shop -$42.10 Refunded",
        ],
    );
    let undone = business.list("/transactions")[0]["refund_of"].clone();
    let link = format!("href=\"{list}/{}\"", undone.as_str().unwrap());
    assert!(viewer.follow(&page, "Shop").contains(&link));
}

#[test]
fn a_changed_bank_account_is_shown_on_its_bills_and_sends_them_back_if_the_setting_says_so() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    for (setting, said, status) in [
        ("true", "need approval again", "Pending approval"),
        ("false", "will be paid to the new one", "Approved"),
    ] {
        let business = server.business();
        business.load(
            "contacts: {a: {name: A}}\npayables: {b: {contact: a, amount: 100, status: approved}}",
        );
        let open = |page: &str| viewer.open(&format!("{}/{page}", business.dashboard()));
        let settings = [("reapproveOnBankChange", setting), ("verified", "true")];
        viewer
            .submit(&filled(&open("settings"), "Save", &settings))
            .expect(303);
        let account = [
            ("text:bankAccount.routingNumber", "110000000"),
            ("text:bankAccount.accountNumber", "00004321"),
        ];

        let heard = viewer.hear(&filled(
            &open("contacts/contact_a"),
            "Change bank account",
            &account,
        ));

        assert!(heard.ends_with(said), "{heard}");
        assert_says(
            &open(""),
            &[&format!(
                "{status} The bank account changed after it was approved"
            )],
        );
    }
}
