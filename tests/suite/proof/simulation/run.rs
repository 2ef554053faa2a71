//! Plays one history to the servers and to the model, step by step.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::model::{Answer, Fate, Model, Prediction, fixture};
use super::observer::Observer;
use super::step::{Act, Action, Attempt, MISSING, Step};
use super::wire::{self, ACCOUNTS};
use super::workload::History;
use crate::harness::{Business, Lost, Reply, Request, Server};
use crate::proof::line::{Call, Lines};

const RACERS: usize = 3;
/// Only a broken server takes this long to hold a request.
const PATIENCE: Duration = Duration::from_mins(1);

/// Servers on one database, which take the steps in turn.
pub struct Stage {
    servers: Vec<Server>,
    views: Vec<Business>,
}

pub struct Difference {
    /// How many of the history's steps had been played.
    pub steps: usize,
    pub error: anyhow::Error,
}

struct Run<'a> {
    stage: &'a mut Stage,
    lines: Lines,
    model: Model,
    observer: Observer,
    turn: usize,
    /// By step: the hold's id, and the connection unless the server hung up.
    held: BTreeMap<usize, (String, Option<Call>)>,
    holds_seen: HashSet<String>,
}

impl Stage {
    pub fn new(servers: Vec<Server>) -> Self {
        let views = servers
            .iter()
            .map(|it| it.business_of("simulated"))
            .collect();
        Self { servers, views }
    }

    pub fn play(&mut self, history: &History) -> Result<(), Difference> {
        self.play_and_look(history, |_| {})
    }

    /// `look` sees the business as the history leaves it.
    pub fn play_and_look(
        &mut self,
        history: &History,
        look: impl FnOnce(&Business),
    ) -> Result<(), Difference> {
        let mut run = Run {
            stage: self,
            lines: Lines::default(),
            model: Model::new(history.start),
            observer: Observer::default(),
            turn: 0,
            held: BTreeMap::new(),
            holds_seen: HashSet::new(),
        };
        let after = |steps| move |error| Difference { steps, error };
        run.reset().map_err(after(0))?;
        for (place, step) in history.steps.iter().enumerate() {
            run.step(step).map_err(after(place + 1))?;
        }
        run.inspect().map_err(after(history.steps.len()))?;
        look(run.business());
        run.reset().map_err(after(history.steps.len()))
    }
}

impl Run<'_> {
    fn step(&mut self, step: &Step) -> Result<()> {
        if !self.model.allows(&step.act) {
            return Ok(());
        }
        self.turn = step.number;
        // Before a kill too, or an attempt in flight would keep its endpoint waiting for 15 seconds.
        if matches!(
            step.act,
            Act::Reset | Act::LoadFixture | Act::ResetToFixture | Act::Restart
        ) {
            self.inspect()?;
        }
        match (&step.act, self.model.apply(step.number, &step.act)) {
            (Act::Send(attempt), Prediction::Request { fate, fault_fires }) => {
                self.send(step.number, attempt, &fate, fault_fires)?;
            }
            (Act::Race(attempt), Prediction::Race { first, later }) => {
                self.race(attempt, &first, &later)?;
            }
            (Act::Release(step), Prediction::Answer(answer)) => self.release(*step, &answer)?,
            (Act::Approve(it), Prediction::Answer(answer)) => {
                self.force("payables", it, "approve", &answer)?;
            }
            (Act::Decline(it), Prediction::Answer(answer)) => {
                self.force("payables", it, "decline", &answer)?;
            }
            (Act::FailPayment(it), Prediction::Answer(answer)) => {
                self.force("payments", it, "fail", &answer)?;
            }
            (Act::Advance { seconds }, _) => {
                self.call(
                    "POST",
                    "/_sandbox/clock/advance",
                    json!({"seconds": seconds}),
                )?;
            }
            (Act::Configure(settings), _) => {
                self.call("PATCH", "/_sandbox/business", wire::settings(*settings))?;
            }
            (Act::PayInvoice(it, part), Prediction::Answer(answer)) => {
                let path = format!("/_sandbox/invoices/{}/pay", self.observer.names.id(it));
                self.control(&path, json!({"amount": part}), &answer)?;
            }
            (Act::ReturnTransfer(it), Prediction::Answer(answer)) => {
                self.force("balance-transactions", it, "return", &answer)?;
            }
            (Act::ReturnInvoicePayment(it), Prediction::Answer(answer)) => {
                self.return_invoice_payment(it, &answer)?;
            }
            (Act::Subscribe(pattern), _) => {
                let endpoint =
                    json!({"url": format!("inbox:{}", step.number), "events": [pattern]});
                self.call("POST", "/v1/webhook-endpoints", endpoint)?;
            }
            (Act::Reset, _) => self.reset()?,
            (Act::LoadFixture, _) => {
                let document = fixture::document(self.model.time.now);
                self.replace_data("PUT", "/_sandbox/fixture", document)?;
            }
            (Act::ResetToFixture, _) => self.replace_data("POST", "/_sandbox/reset", json!({}))?,
            (Act::Restart, _) => self.restart(),
            (Act::Inspect, _) => self.inspect()?,
            (act, _) => unreachable!("the model predicts the wrong kind of thing for {act:?}"),
        }
        if self.observer.names.count() < self.model.time.names.len() {
            self.compare_events()?;
        }
        Ok(())
    }

    fn send(
        &mut self,
        step: usize,
        attempt: &Attempt,
        fate: &Fate,
        fault_fires: bool,
    ) -> Result<()> {
        let mut rule = None;
        if let Some(fault) = attempt.fault.filter(|fault| fault.is_rule) {
            let body = wire::rule(attempt, fault, &self.observer.names);
            rule = Some(format!(
                "/_sandbox/faults/{}",
                self.call("POST", "/_sandbox/faults", body)?.id()
            ));
        }
        let call = self.start(attempt);
        if let Fate::Held = fate {
            let hangs_up = attempt
                .fault
                .is_some_and(|it| it.action == Action::HoldAndHangUp);
            self.await_hold(step, call, hangs_up)?;
        } else {
            match (fate, self.receive(call)) {
                (Fate::Answered(answer), Ok(reply)) => self.observer.compare(answer, &reply)?,
                (Fate::Lost(expected), Err(lost)) if *expected == lost => {}
                (_, seen) => bail!("the model expects {fate:?}\nthe client saw {seen:?}"),
            }
        }
        if let Some(rule) = rule {
            let fired = self.read(&rule)?["fired"].clone();
            ensure!(
                fired == u8::from(fault_fires),
                "the rule fired {fired} times"
            );
            self.call("DELETE", &rule, json!({}))?;
        }
        Ok(())
    }

    fn await_hold(&mut self, step: usize, call: Call, hangs_up: bool) -> Result<()> {
        let path = format!("/_sandbox/holds?wait=1&count={}", self.held.len() + 1);
        let deadline = Instant::now() + PATIENCE;
        while !call.is_answered() && Instant::now() < deadline {
            let holds = self.read(&path)?.data();
            let mut ids = holds
                .iter()
                .map(|hold| hold["id"].as_str().unwrap().to_owned());
            let Some(id) = ids.find(|id| self.holds_seen.insert(id.clone())) else {
                continue;
            };
            if hangs_up {
                let seen = self.lines.finish(call);
                ensure!(
                    matches!(seen, Err(Lost::Closed)),
                    "the server should hang up, but the client saw {seen:?}"
                );
                self.held.insert(step, (id, None));
            } else {
                self.held.insert(step, (id, Some(call)));
            }
            return Ok(());
        }
        bail!(
            "the model expects a hold\nthe client saw {:?}",
            self.lines.finish(call)
        )
    }

    fn release(&mut self, step: usize, expected: &Answer) -> Result<()> {
        let (hold, call) = self.held.remove(&step).unwrap();
        self.call(
            "POST",
            &format!("/_sandbox/holds/{hold}/release"),
            json!({}),
        )?;
        call.map_or(Ok(()), |call| self.finish(call, expected))
    }

    /// One racer is first. Each other finds it still running, or comes after it.
    fn race(&mut self, attempt: &Attempt, first: &Answer, later: &Answer) -> Result<()> {
        let calls: Vec<_> = (0..RACERS).map(|_| self.start(attempt)).collect();
        let replies: Result<Vec<_>, _> = calls.into_iter().map(|it| self.receive(it)).collect();
        let mut replies = replies.map_err(|lost| anyhow!("a racer's answer was lost: {lost:?}"))?;
        let winner = replies.iter().position(|it| self.observer.fits(first, it));
        self.observer
            .compare(first, &replies.remove(winner.unwrap_or_default()))?;
        for reply in replies {
            if !self.observer.fits(&Answer::still_running(), &reply) {
                self.observer.compare(later, &reply)?;
            }
        }
        Ok(())
    }

    fn force(&mut self, collection: &str, name: &str, verb: &str, expected: &Answer) -> Result<()> {
        let path = format!(
            "/_sandbox/{collection}/{}/{verb}",
            self.observer.names.id(name)
        );
        self.control(&path, json!({}), expected)
    }

    fn control(&mut self, path: &str, body: Value, expected: &Answer) -> Result<()> {
        let request = self.business().post(path).json(body);
        let call = self.lines.start(&request);
        self.finish(call, expected)
    }

    fn return_invoice_payment(&mut self, invoice: &str, expected: &Answer) -> Result<()> {
        let id = self.observer.names.id(invoice);
        let path = format!("/v1/balance/transactions?type=invoice_payment&sourceId={id}");
        let newest = self.read(&path)?;
        let line = newest["data"][0]["id"].as_str().unwrap_or(MISSING);
        let path = format!("/_sandbox/balance-transactions/{line}/return");
        self.control(&path, json!({}), expected)
    }

    fn reset(&mut self) -> Result<()> {
        self.replace_data("POST", "/_sandbox/reset", json!({"empty": true}))?;
        let clock = json!({"now": self.model.time.now, "frozen": true});
        self.call("PUT", "/_sandbox/clock", clock).map(drop)
    }

    fn replace_data(&mut self, method: &str, path: &str, body: Value) -> Result<()> {
        self.call(method, path, body)?;
        self.observer = Observer::default();
        let held = std::mem::take(&mut self.held).into_values();
        held.filter_map(|(_, call)| call)
            .try_for_each(|call| self.finish(call, &Answer::cut_off()))
    }

    fn restart(&mut self) {
        for server in &mut self.stage.servers {
            server.kill();
            server.restart();
        }
        self.held.clear();
        self.lines = Lines::default();
    }

    fn inspect(&mut self) -> Result<()> {
        self.compare_events()?;
        self.compare_webhooks()?;
        self.compare_listed_payments()?;
        self.compare_what_is_paid()?;
        self.check_statement()?;
        let accounts = [0, 1].map(|it| {
            (
                format!("/accounts/{}", ACCOUNTS[it]),
                self.model.penny.balances(it),
            )
        });
        let others = [
            ("/v1/balance".to_owned(), self.model.cleo.balance()),
            ("/_sandbox/ledger".to_owned(), json!({"balanced": true})),
        ];
        for (path, expected) in accounts.into_iter().chain(others) {
            let reply = self.read(&path)?;
            self.observer.compare(&Answer::new(200, expected), &reply)?;
        }
        Ok(())
    }

    fn compare_what_is_paid(&mut self) -> Result<()> {
        let (cleo, names) = (&self.model.cleo, &self.observer.names);
        let payables = cleo.shown_payables().map(|it| ("payables", it));
        let all = payables.chain(cleo.invoices.shown().map(|it| ("invoices", it)));
        let at_path = |(kind, (name, shown)): (_, (&String, _))| {
            (format!("/v1/{kind}/{}", names.id(name)), shown)
        };
        for (path, expected) in all.map(at_path).collect::<Vec<_>>() {
            let reply = self.read(&path)?;
            self.observer.compare(&Answer::new(200, expected), &reply)?;
        }
        Ok(())
    }

    /// Each line's balance follows from the one before, and the last is what is available.
    fn check_statement(&mut self) -> Result<()> {
        let mut balance = 0;
        for line in self.read_after("/v1/balance/transactions?limit=7", None)? {
            let cents = line["amount"].as_i64().unwrap();
            if line["status"] == "completed" || (line["status"] == "pending" && cents < 0) {
                balance += cents;
            }
            ensure!(
                line["balanceAfter"] == balance,
                "{line} should leave {balance}"
            );
        }
        ensure!(
            self.model.cleo.balance()["available"] == balance,
            "the statement ends in {balance}"
        );
        Ok(())
    }

    fn compare_listed_payments(&mut self) -> Result<()> {
        let request = self.business().get("/v1/payments?limit=100");
        let listed = self.succeed(&request)?.data();
        let names = &self.observer.names;
        let name = |it: &Value| names.name(it["id"].as_str().unwrap());
        let listed: Vec<_> = listed.iter().filter_map(name).collect();
        let expected = self.model.listed_payments();
        ensure!(
            listed == expected,
            "the model lists {expected:?}\nthe server {listed:?}"
        );
        Ok(())
    }

    fn compare_events(&mut self) -> Result<()> {
        let expected = std::mem::take(&mut self.model.time.events);
        let path = format!("/v1/events?limit={}", (expected.len() + 1).min(100));
        let events = self.read_after(&path, self.observer.newest_event.clone().as_deref())?;
        self.observer.compare_events(expected, &events)
    }

    /// Each endpoint must have been sent each event that it wants, once.
    fn compare_webhooks(&mut self) -> Result<()> {
        self.call("POST", "/_sandbox/clock/advance", json!({"seconds": 0}))?;
        let subscriptions = self.model.time.subscriptions.iter();
        let expected: Vec<_> = subscriptions
            .map(|it| (it.inbox.clone(), it.events.clone()))
            .collect();
        for (inbox, expected) in expected {
            let messages = self.read_after(&format!("/_sandbox/inbox/{inbox}?limit=100"), None)?;
            let event = |it: &Value| serde_json::from_str(it["body"].as_str().unwrap()).unwrap();
            let events: Vec<_> = messages.iter().map(event).collect();
            let compared = self.observer.compare_histories(expected, &events);
            compared.with_context(|| format!("in the inbox {inbox}"))?;
        }
        Ok(())
    }

    /// The items of a list that are newer than the one with this id, oldest first.
    fn read_after(&mut self, first_page: &str, id: Option<&str>) -> Result<Vec<Value>> {
        let (mut path, mut items) = (first_page.to_owned(), Vec::new());
        loop {
            let page = self.read(&path)?;
            let listed = page["data"].as_array().unwrap();
            let known = listed.iter().position(|it| it["id"].as_str() == id);
            items.extend_from_slice(&listed[..known.unwrap_or(listed.len())]);
            match (known, page["nextCursor"].as_str()) {
                (None, Some(cursor)) => path = format!("{first_page}&cursor={cursor}"),
                _ => break,
            }
        }
        items.reverse();
        Ok(items)
    }

    fn start(&mut self, attempt: &Attempt) -> Call {
        let business = self.business().clone();
        self.lines
            .start(&wire::request(&business, attempt, &self.observer.names))
    }

    fn receive(&mut self, call: Call) -> Result<Reply, Lost> {
        self.lines.finish(call).map(wire::unwrapped)
    }

    fn finish(&mut self, call: Call, expected: &Answer) -> Result<()> {
        let reply = self.receive(call);
        let reply = reply
            .map_err(|lost| anyhow!("the model expects {expected}\nthe answer was {lost:?}"))?;
        self.observer.compare(expected, &reply)
    }

    fn read(&mut self, path: &str) -> Result<Reply> {
        let request = self.business().get(path).header("Playmoney-Role", "test");
        self.succeed(&request)
    }

    fn call(&mut self, method: &str, path: &str, body: Value) -> Result<Reply> {
        let request = self.business().request(method, path).json(body);
        self.succeed(&request)
    }

    fn succeed(&mut self, request: &Request) -> Result<Reply> {
        match self.lines.send(request) {
            Ok(reply) if reply.status < 300 => Ok(reply),
            seen => bail!("{} {} got {seen:?}", request.method, request.path),
        }
    }

    /// The view from the server whose turn it is.
    fn business(&mut self) -> &Business {
        self.turn += 1;
        &self.stage.views[self.turn % self.stage.views.len()]
    }
}
