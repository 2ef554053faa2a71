//! A business with a Stripe key, and the steps that most of its tests share.

use serde_json::Value;

use crate::harness::{Business, Reply, Request, Server};

/// A Monday.
pub const START: &str = "2030-03-04T14:00:00Z";
pub const START_SECONDS: i64 = 1_898_863_200;
pub const DAY: u64 = 24 * 3600;

pub const INTENTS: &str = "/v1/payment_intents";
pub const BASKET: &str = "mode=payment&success_url=http://127.0.0.1:9/paid/{CHECKOUT_SESSION_ID}\
    &line_items[0][quantity]=2&line_items[0][price_data][currency]=usd\
    &line_items[0][price_data][unit_amount]=1250&line_items[0][price_data][product_data][name]=<b>Mug";

pub struct Shop {
    pub server: Server,
    pub business: Business,
}

pub fn form(request: Request, body: &str) -> Request {
    request
        .header("Content-Type", "application/x-www-form-urlencoded")
        .body(body)
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no text"))
}

impl Shop {
    pub fn open() -> Self {
        let server = Server::start();
        let business = server.business_of("sk_test_shop");
        business.freeze_at(START);
        Self { server, business }
    }

    pub fn post(&self, path: &str, body: &str) -> Request {
        form(self.business.post(path), body)
    }

    #[track_caller]
    pub fn create(&self, path: &str, body: &str) -> Reply {
        self.post(path, body).send().expect(200)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Reply {
        self.business.read(path)
    }

    /// Twenty dollars on `pm_card_` and this name, confirmed at once.
    pub fn payment(&self, card: &str, more: &str) -> Request {
        let body =
            format!("amount=2000&currency=usd&confirm=true&payment_method=pm_card_{card}&{more}");
        self.post(INTENTS, &body)
    }

    #[track_caller]
    pub fn pay(&self, card: &str, more: &str) -> Reply {
        self.payment(card, more).send().expect(200)
    }

    pub fn act(&self, intent: &str, action: &str, body: &str) -> Reply {
        self.post(&format!("{INTENTS}/{intent}/{action}"), body)
            .send()
    }

    /// A buyer's request, with no token, to an address that an answer gave.
    pub fn visit(&self, method: &str, url: &Value, body: &str) -> Reply {
        let path = text(url).strip_prefix(&self.server.url()).unwrap();
        form(self.server.request(method, path), body).send()
    }

    /// The pending and the available dollars, once the ledger is known to balance.
    #[track_caller]
    pub fn balance(&self) -> (i64, i64) {
        assert_eq!(self.read("/_sandbox/ledger")["balanced"], true);
        let balance = self.read("/v1/balance");
        let amount = |part: &str| balance[part][0]["amount"].as_i64().unwrap();
        (amount("pending"), amount("available"))
    }

    /// What the ledger has on hold, in cents.
    pub fn held(&self) -> i64 {
        let ledger = self.read("/_sandbox/ledger");
        let mut accounts = ledger["accounts"].as_array().unwrap().iter();
        let held = accounts.find(|it| it["name"] == "stripe:held:USD");
        held.map_or(0, |it| it["balance"].as_i64().unwrap())
    }

    /// The types of its events, oldest first.
    pub fn events(&self) -> String {
        let events = self.business.list("/v1/events");
        let types: Vec<_> = events.iter().rev().map(|it| text(&it["type"])).collect();
        types.join(" ")
    }
}
