//! The resources that tests start from.

use serde_json::{Value, json};

use super::scene::{Scene, column, path_of, with};
use crate::harness::{OPERATING, Reply, Request};

impl Scene {
    /// Pays $25 to a new contact with this account number, and returns the payment's id.
    #[track_caller]
    pub fn pay_account(&self, number: &str) -> String {
        let contact = self.contact_with_account(number);
        self.payment(&contact, 2_500)
            .keyed()
            .send()
            .expect(201)
            .id()
    }

    #[track_caller]
    pub fn pay(&self) -> String {
        self.pay_account("000123456789")
    }

    pub fn deposit(&self, cents: i64) -> Request {
        self.write("/v1/balance/deposits", json!({"amount": cents}))
    }

    pub fn withdrawal(&self, cents: i64) -> Request {
        self.write("/v1/balance/withdrawals", json!({"amount": cents}))
    }

    pub fn link_bank(&self, number: &str) -> String {
        let account = json!({"routingNumber": "110000000", "accountNumber": number});
        self.create("/v1/bank-accounts", account).id()
    }

    pub fn unlink_banks(&self) {
        for id in column(&self.list("/v1/bank-accounts"), "id") {
            self.delete(&path_of(&id)).send().expect(204);
        }
    }

    pub fn draft_payable(&self, contact: &str, cents: i64) -> String {
        self.create(
            "/v1/payables",
            json!({"contactId": contact, "amount": cents}),
        )
        .id()
    }

    /// For $25.
    pub fn submitted_payable(&self, contact: &str) -> String {
        self.act(&self.draft_payable(contact, 2_500), "submit").id()
    }

    pub fn payment_of(&self, payable: &str) -> Request {
        self.write("/v1/payments", json!({"payableId": payable}))
    }

    /// For $300, and due on the Friday.
    pub fn invoice(&self, contact: &str) -> Request {
        let lines = json!([{"description": "Design", "quantity": 2.5, "unitPrice": 12_000}]);
        let invoice = json!({"contactId": contact, "lineItems": lines, "dueDate": "2030-03-08"});
        self.write("/v1/invoices", invoice)
    }

    pub fn draft_invoice(&self) -> String {
        self.invoice(&self.contact()).send().expect(201).id()
    }

    pub fn sent_invoice(&self) -> String {
        self.act(&self.draft_invoice(), "send").id()
    }

    /// The path of a sent invoice's payment page.
    pub fn pay_page(&self, invoice: &str) -> String {
        let url = self.act(invoice, "payment-link").string("url");
        url.strip_prefix(&self.server.url()).unwrap().to_owned()
    }

    pub fn open_account(&self, currency: &str) -> String {
        self.create("/accounts", json!({"name": "Abroad", "currency": currency}))
            .string("account_id")
    }

    /// On the Operating account.
    pub fn card(&self, limit: Option<&str>) -> String {
        let card = json!({"account_id": OPERATING, "cardholder_name": "Ada", "spend_limit": limit});
        self.create("/cards/virtual", card).string("card_id")
    }

    #[track_caller]
    pub fn purchase(&self, card: &str, amount: &str) -> Reply {
        let purchase = json!({"card_id": card, "amount": amount, "merchant_name": "Print shop"});
        self.create("/transaction/card", purchase)
    }

    pub fn outside_payment(&self, account: &str, direction: &str, amount: &str) -> Request {
        let payment = json!({"account_id": account, "direction": direction, "amount": amount});
        self.write("/transaction/payment", payment)
    }

    pub fn update_transaction(&self, id: &str, changes: Value) -> Reply {
        self.write("/transaction/update", with(changes, "transaction_id", id))
            .send()
    }
}
