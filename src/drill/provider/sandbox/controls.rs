//! What the drill does to the business of one run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use crate::client::Client;
use crate::drill::schedule::{CallFault, Fate};
use crate::engine::faults::Action;
use crate::engine::pending::parking::Hold;
use crate::engine::requests::journal::{self, JournalEntry};
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::history::{Call, History};
use crate::operation::Catalog;
use crate::primitives::number::Seconds;

/// How long an advance waits for one of the command's own to end.
pub(super) const ADVANCE_RETRY_LIMIT: Duration = Duration::from_secs(20);

pub struct Controls {
    pub client: Client,
    pub(super) catalog: Rc<Catalog>,
    /// The value of `$PLAYMONEY_RUN`.
    pub(super) run: String,
    /// Whether the business is the user's, and outlives the run.
    is_shared: bool,
    /// None until the run begins.
    pub(super) start: RefCell<Option<Start>>,
    /// The newest call before anything of the run's, its set-up included.
    pub(super) opened_after: Cell<i64>,
    newest_sequence: Cell<i64>,
    /// The oldest call that has been released since the last news, and may have met another fault.
    released: Cell<Option<i64>>,
    /// The paths of the drill's rules that have yet to be removed.
    rules: RefCell<Vec<String>>,
    /// The id of the endpoint for `--webhook`.
    endpoint: RefCell<Option<String>>,
    /// The setting to go back to, if the drill has changed it.
    own_list_lag: RefCell<Option<Value>>,
    /// How long a late write may still be on its way.
    longest_lateness: Cell<Option<Duration>>,
}

/// The newest of each kind that the business held before the run.
#[derive(Default, Clone)]
pub(super) struct Start {
    pub call: i64,
    pub ledger_entry: i64,
    pub delivery: Option<Value>,
}

impl Controls {
    pub(super) fn new(client: Client, catalog: Rc<Catalog>, run: &str, is_shared: bool) -> Self {
        Self {
            client,
            catalog,
            run: run.to_owned(),
            is_shared,
            start: RefCell::default(),
            newest_sequence: Cell::default(),
            released: Cell::default(),
            rules: RefCell::default(),
            endpoint: RefCell::default(),
            opened_after: Cell::default(),
            own_list_lag: RefCell::default(),
            longest_lateness: Cell::default(),
        }
    }

    async fn newest(&self, list: &str, member: &str) -> anyhow::Result<Option<Value>> {
        let page = self.client.get(&format!("{list}?limit=1")).await?;
        Ok(page.pointer(&format!("/data/0/{member}")).cloned())
    }

    pub(super) async fn newest_in(&self, list: &str) -> anyhow::Result<i64> {
        let sequence = self.newest(list, "sequence").await?;
        Ok(sequence.and_then(|it| it.as_i64()).unwrap_or(0))
    }

    pub async fn begin(&self) -> anyhow::Result<()> {
        let start = Start {
            call: self.newest_in("/_sandbox/requests").await?,
            ledger_entry: self.newest_in("/_sandbox/ledger/entries").await?,
            delivery: self.newest("/v1/webhook-deliveries", "id").await?,
        };
        self.newest_sequence.set(start.call);
        self.start.replace(Some(start));
        Ok(())
    }

    pub async fn close(&self) -> anyhow::Result<()> {
        if !self.is_shared {
            self.delete("/_sandbox/business").await?;
        } else if let Some(id) = self.endpoint.take() {
            self.delete(&format!("/v1/webhook-endpoints/{id}")).await?;
        }
        Ok(())
    }

    pub(super) async fn post(&self, path: &str, body: &Value) -> anyhow::Result<Value> {
        self.client.send(Method::POST, path, body.to_string()).await
    }

    async fn delete(&self, path: &str) -> anyhow::Result<()> {
        self.client
            .send_if_found(Method::DELETE, path)
            .await
            .map(drop)
    }

    pub(super) async fn calls_of_the_run(&self) -> anyhow::Result<History> {
        let start = self.start.borrow().as_ref().map_or(0, |it| it.call);
        self.calls_after(start, 0).await
    }

    /// The client's calls after the one of this sequence. It waits `seconds` for the first.
    pub(super) async fn calls_after(&self, sequence: i64, seconds: u8) -> anyhow::Result<History> {
        let entries = self.entries_after(sequence, seconds).await?;
        let newest = entries.last().map_or(0, |it| it.sequence);
        self.newest_sequence.update(|known| known.max(newest));
        Ok(History::of_journal(entries, &self.catalog, &[]))
    }

    pub(super) async fn entries_after(
        &self,
        sequence: i64,
        seconds: u8,
    ) -> anyhow::Result<Vec<JournalEntry>> {
        let list = format!("/_sandbox/requests?after={sequence}&wait={seconds}&");
        let entries: Vec<JournalEntry> = self.client.newest_items(&list, |_| false).await?;
        ensure!(
            entries.first().is_none_or(|it| it.sequence == sequence + 1),
            "the command made more calls than the journal holds, which is at most {}",
            journal::CAPACITY
        );
        Ok(entries)
    }

    pub fn newest_sequence(&self) -> i64 {
        self.newest_sequence.get()
    }

    pub async fn news(&self) -> anyhow::Result<Vec<Call>> {
        let before_the_released = self.released.take().map(|it| it - 1);
        self.news_after(before_the_released.unwrap_or(self.newest_sequence()), 0)
            .await
    }

    pub async fn await_news(&self) -> anyhow::Result<Vec<Call>> {
        self.news_after(self.newest_sequence(), 10).await
    }

    async fn news_after(&self, sequence: i64, seconds: u8) -> anyhow::Result<Vec<Call>> {
        Ok(self
            .calls_after(sequence, seconds)
            .await?
            .calls()
            .cloned()
            .collect())
    }

    pub async fn was_answered(&self, call: &Call) -> anyhow::Result<bool> {
        self.released
            .update(|oldest| Some(oldest.unwrap_or(i64::MAX).min(call.sequence)));
        let since = self.calls_after(call.sequence - 1, 0).await?;
        Ok(since.call(call.sequence).is_some_and(|it| it.answer_sent))
    }

    pub async fn inject(&self, fault: &CallFault) -> anyhow::Result<()> {
        let rule = json!({
            "method": fault.route.method, "path": fault.route.template,
            "phase": fault.phase, "action": fault.action,
            "skip": fault.skip, "times": fault.times, "hangUp": fault.hang_up, "status": fault.status,
            "code": (fault.status == Some(502)).then_some("bad_gateway"), "seconds": fault.seconds,
        });
        let lateness = fault.seconds.map(|it| it.0);
        self.longest_lateness
            .update(|longest| longest.max(lateness));
        self.add_rule(rule).await
    }

    pub async fn fault_webhooks(&self, action: Action) -> anyhow::Result<()> {
        self.add_rule(json!({"event": "*", "action": action, "times": null}))
            .await
    }

    pub async fn delay_webhook(
        &self,
        of: Option<Call>,
        event: &str,
        seconds: Seconds,
    ) -> anyhow::Result<()> {
        let mut rule =
            json!({"event": event, "action": "delay", "seconds": seconds, "times": null});
        if let Some((call, rule)) = of.zip(rule.as_object_mut()) {
            rule.insert("match".to_owned(), json!({"id": made_by(&call)?}));
        }
        self.add_rule(rule).await
    }

    /// For all events, until the run ends. Returns its secret.
    pub async fn add_endpoint(&self, url: &str) -> anyhow::Result<String> {
        let endpoint = self
            .post("/v1/webhook-endpoints", &json!({"url": url}))
            .await;
        let endpoint = endpoint.context("cannot register the receiver of --webhook")?;
        let text = |name| {
            endpoint
                .get(name)
                .and_then(Value::as_str)
                .context("an endpoint lacks a field")
        };
        self.endpoint.replace(Some(text("id")?.to_owned()));
        Ok(text("secret")?.to_owned())
    }

    /// To that endpoint, oldest first. Returns whether there were any.
    pub async fn redeliver_the_unacknowledged(&self) -> anyhow::Result<bool> {
        let endpoint = self.endpoint.borrow().clone().unwrap_or_default();
        let list = format!("/v1/webhook-deliveries?endpointId={endpoint}&");
        let mut deliveries: Vec<Delivery> = self.client.newest_items(&list, |_| false).await?;
        deliveries.retain(|it| it.status != Status::Succeeded && !it.is_forged());
        for delivery in &deliveries {
            self.post(
                &format!("/v1/webhook-deliveries/{}/redeliver", delivery.meta.id),
                &json!({}),
            )
            .await?;
        }
        Ok(!deliveries.is_empty())
    }

    pub async fn doom(&self, call: Call, fate: Fate) -> anyhow::Result<()> {
        let mishap = call.mishaps().find(|it| Fate::of(it) == fate);
        let control = mishap
            .context("the held request has made nothing that can end so")?
            .control;
        let path = control.replace("{id}", made_by(&call)?);
        self.post(&path, &json!({"later": true})).await.map(drop)
    }

    async fn add_rule(&self, rule: Value) -> anyhow::Result<()> {
        let rule = self.post("/_sandbox/faults", &rule).await?;
        let id = rule.get("id").and_then(Value::as_str);
        let path = format!("/_sandbox/faults/{}", id.context("a rule has no id")?);
        self.rules.borrow_mut().push(path);
        Ok(())
    }

    /// Also restores `listLag`, and moves the clock until any late write has run.
    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        // Each is forgotten only once it is undone, because an interrupt may end this at any call.
        let rules = self.rules.borrow().clone();
        for path in rules {
            self.delete(&path).await?;
        }
        self.rules.take();
        let own_lag = self.own_list_lag.borrow().clone();
        if let Some(lag) = own_lag {
            self.change_list_lag(lag).await?;
            self.own_list_lag.take();
        }
        match self.longest_lateness.take() {
            Some(lateness) => self.advance(lateness).await,
            None => Ok(()),
        }
    }

    pub async fn set_list_lag(&self, lag: Duration) -> anyhow::Result<()> {
        let settings = self.client.get("/_sandbox/business").await?;
        let own = settings.get("listLag").cloned().unwrap_or_default();
        self.own_list_lag.borrow_mut().get_or_insert(own);
        self.change_list_lag(json!(Seconds(lag))).await
    }

    async fn change_list_lag(&self, lag: Value) -> anyhow::Result<()> {
        let settings = json!({"listLag": lag}).to_string();
        let changed = self
            .client
            .send(Method::PATCH, "/_sandbox/business", settings);
        changed.await.map(drop)
    }

    /// The run's own, and not those from before it.
    async fn holds(&self, is_wanted: impl Fn(i64) -> bool) -> anyhow::Result<Vec<Hold>> {
        let Some(start) = self.start.borrow().as_ref().map(|it| it.call) else {
            return Ok(Vec::new());
        };
        let is_old = |it: &Hold| it.sequence <= start;
        let mut holds = self.client.newest_items("/_sandbox/holds?", is_old).await?;
        holds.retain(|it| is_wanted(it.sequence));
        Ok(holds)
    }

    pub async fn release(&self, is_wanted: impl Fn(i64) -> bool) -> anyhow::Result<bool> {
        let holds = self.holds(is_wanted).await?;
        for hold in &holds {
            let path = format!("/_sandbox/holds/{}/release", hold.id);
            // A step and the end of its run may both release it.
            if let Err(error) = self.post(&path, &json!({})).await
                && self
                    .holds(|_| true)
                    .await?
                    .iter()
                    .any(|it| it.id == hold.id)
            {
                return Err(error);
            }
            self.released
                .update(|oldest| Some(oldest.unwrap_or(i64::MAX).min(hold.sequence)));
        }
        Ok(!holds.is_empty())
    }

    pub async fn discard(&self, call: &Call) -> anyhow::Result<()> {
        for hold in self.holds(|held| held == call.sequence).await? {
            self.delete(&format!("/_sandbox/holds/{}", hold.id)).await?;
        }
        Ok(())
    }

    pub async fn finish_pending_work(&self) {
        // It is refused if the command is advancing the clock, which delivers the webhooks too.
        self.post("/_sandbox/clock/advance", &json!({"seconds": 0}))
            .await
            .ok();
    }

    pub async fn advance(&self, time: Duration) -> anyhow::Result<()> {
        self.advance_to(&json!({"seconds": Seconds(time)})).await
    }

    pub async fn settle(&self) -> anyhow::Result<()> {
        self.advance_to(&json!({"untilSettled": true})).await
    }

    async fn advance_to(&self, goal: &Value) -> anyhow::Result<()> {
        let started = Instant::now();
        loop {
            match self.post("/_sandbox/clock/advance", goal).await {
                Err(_) if started.elapsed() < ADVANCE_RETRY_LIMIT => {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
                result => return result.map(drop),
            }
        }
    }
}

fn made_by(call: &Call) -> anyhow::Result<&str> {
    call.created_id()
        .context("the held request has made nothing")
}
