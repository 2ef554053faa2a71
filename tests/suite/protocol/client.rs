//! A business as one transport reaches it, so that a rule is written once and tested over both.

use std::ops::Deref;

use serde_json::{Value, json};

use super::tool_call;
use crate::harness::{Business, Lost, Pending, RESERVE, Reply, Request, Server, race};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Rest,
    Mcp,
}

/// The three kinds of write that the rules tell apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Write {
    CleoMoney,
    CleoOther,
    Penny,
}

pub const TRANSPORTS: [Transport; 2] = [Transport::Rest, Transport::Mcp];
pub const WRITES: [Write; 3] = [Write::CleoMoney, Write::CleoOther, Write::Penny];

/// Runs `test` over REST and then over MCP, each time in a new business.
pub fn over_each_transport(test: impl Fn(&Client)) {
    let server = Server::start();
    for transport in TRANSPORTS {
        test(&Client::new(&server, transport));
    }
}

/// The same, for each of these kinds of write.
pub fn for_each_write(writes: &[Write], test: impl Fn(&Client, Write)) {
    let server = Server::start();
    for transport in TRANSPORTS {
        for &write in writes {
            println!("{write:?}");
            test(&Client::new(&server, transport), write);
        }
    }
}

/// Only its own `send`, `start` and `race` use its transport. The business's steps use REST.
pub struct Client {
    business: Business,
    pub transport: Transport,
    /// A contact that can be paid.
    pub payee: String,
}

impl Client {
    pub fn new(server: &Server, transport: Transport) -> Self {
        println!("over {transport:?}");
        let business = server.business();
        business.freeze_at("2031-03-04T14:00:00Z");
        Self {
            payee: business.contact(),
            business,
            transport,
        }
    }

    /// A write of this kind, with no key yet.
    pub fn write(&self, write: Write) -> Request {
        self.write_of(write, 100)
    }

    pub fn write_of(&self, write: Write, cents: i64) -> Request {
        match write {
            Write::CleoMoney => self.payment(&self.payee, cents),
            Write::CleoOther => self
                .post("/v1/payables")
                .json(json!({"contactId": self.payee, "amount": cents})),
            Write::Penny => self.transfer(&format!("{}.{:02}", cents / 100, cents % 100)),
        }
    }

    /// How many writes of this kind have taken effect.
    pub fn effects(&self, write: Write) -> usize {
        let list = match write {
            Write::CleoMoney => "/v1/payments",
            Write::CleoOther => "/v1/payables",
            Write::Penny => &format!("/transactions?account_id={RESERVE}"),
        };
        self.list(list).len()
    }

    /// Cleo's five money writes, each ready to succeed, and with no key yet.
    pub fn money_writes(&self) -> [Request; 5] {
        let payment = self.write(Write::CleoMoney).keyed().send().id();
        let (payable, doomed) = self.payable_in_progress();
        let fail = self.post(&format!("/_sandbox/payments/{doomed}/fail"));
        fail.send().expect(200);
        [
            self.write(Write::CleoMoney),
            self.post(&format!("/v1/payments/{payment}/cancel")),
            self.post(&format!("/v1/payables/{payable}/retry-payment")),
            self.deposit(100),
            (self.post("/v1/balance/withdrawals")).json(json!({"amount": 100})),
        ]
    }

    pub fn deposit(&self, cents: i64) -> Request {
        self.post("/v1/balance/deposits")
            .json(json!({"amount": cents}))
    }

    /// The ids of a new payable, and of the payment that is on its way for it.
    pub fn payable_in_progress(&self) -> (String, String) {
        let payable = self.write(Write::CleoOther).send().id();
        let submit = self.post(&format!("/v1/payables/{payable}/submit"));
        submit.send().expect(200);
        let payment = self.pay_payable(&payable).keyed().send().id();
        (payable, payment)
    }

    pub fn pay_payable(&self, payable: &str) -> Request {
        self.post("/v1/payments")
            .json(json!({"payableId": payable}))
    }

    /// Adds a rule for this request's route, with these members.
    pub fn add_rule_for(&self, request: &Request, mut rule: Value) -> String {
        rule["method"] = request.method.as_str().into();
        rule["path"] = request.path.as_str().into();
        self.add_rule(rule)
    }

    /// Waits until `count` calls under this key have arrived, and returns the newest.
    pub fn await_arrivals(&self, key: &str, count: usize) -> Value {
        let journal = self.read(&format!(
            "/_sandbox/requests?key={key}&count={count}&wait=60"
        ));
        assert_eq!(journal["total"], count);
        journal["data"][0].clone()
    }

    /// What this transport calls the key.
    pub fn key_field(&self) -> &'static str {
        match self.transport {
            Transport::Rest => "Idempotency-Key",
            Transport::Mcp => "idempotencyKey",
        }
    }

    fn carry(&self, request: &Request) -> Request {
        match self.transport {
            Transport::Rest => request.clone(),
            Transport::Mcp => tool_call::of_request(request),
        }
    }

    pub fn start(&self, request: &Request) -> Pending {
        self.carry(request).start()
    }

    #[track_caller]
    pub fn send(&self, request: &Request) -> Reply {
        answer_to(self.start(request))
    }

    pub fn try_send(&self, request: &Request) -> Result<Reply, Lost> {
        self.start(request).try_finish().map(tool_call::into_reply)
    }

    /// Sends the request under a fault that closes the connection.
    #[track_caller]
    pub fn lose(&self, request: &Request, fault: &str) {
        let ending = self.try_send(&request.clone().fault(fault));
        assert_eq!(ending.err(), Some(Lost::Closed));
    }

    /// Sends the request, and returns it with its hold once it is held in this phase.
    pub fn hold(&self, request: &Request, phase: &str) -> (Pending, String) {
        let held = self.start(&request.clone().fault(&format!("{phase}:hold")));
        (held, self.await_hold())
    }

    pub fn race(&self, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
        let replies = race(requests.into_iter().map(|it| self.carry(&it)));
        replies.into_iter().map(tool_call::into_reply).collect()
    }
}

impl Deref for Client {
    type Target = Business;

    fn deref(&self) -> &Business {
        &self.business
    }
}

#[track_caller]
pub fn answer_to(pending: Pending) -> Reply {
    tool_call::into_reply(pending.finish())
}

/// The answers that a request under a key can get.
pub trait KeyAnswer {
    fn expect_ran(self) -> Reply;
    fn expect_replayed(self) -> Reply;
    fn expect_replay_of(self, first: &Reply);
    fn expect_still_running(self);
    fn expect_unconfirmed(self);
    fn expect_mismatch(self, write: Write) -> Reply;
}

impl KeyAnswer for Reply {
    #[track_caller]
    fn expect_ran(self) -> Reply {
        assert!(self.status < 300 && !self.is_replay(), "{self:?}");
        self
    }

    #[track_caller]
    fn expect_replayed(self) -> Reply {
        assert!(self.status < 300 && self.is_replay(), "{self:?}");
        self
    }

    #[track_caller]
    fn expect_replay_of(self, first: &Reply) {
        assert!(self.is_replay() && !first.is_replay(), "{self:?}");
        assert_eq!((self.status, &self.text), (first.status, &first.text));
        assert_eq!(self.header("location"), first.header("location"));
    }

    #[track_caller]
    fn expect_still_running(self) {
        let refusal = self.expect_error(409, "idempotency_conflict");
        assert_eq!(refusal.header("retry-after"), Some("1"), "{refusal:?}");
    }

    #[track_caller]
    fn expect_unconfirmed(self) {
        let refusal = self.expect_error(409, "payment_unconfirmed");
        assert_eq!(refusal.header("retry-after"), None);
    }

    #[track_caller]
    fn expect_mismatch(self, write: Write) -> Reply {
        assert_eq!(self.header("retry-after"), None, "{self:?}");
        match write {
            Write::Penny => self.expect_error(422, "idempotency_mismatch"),
            _ => self.expect_error(409, "idempotency_conflict"),
        }
    }
}
