//! What the drill does to the business of one run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::audit::{self, Finding, FindingCode};
use crate::client::Client;
use crate::drill::fault::Fault;
use crate::drill::target::Hold;
use crate::engine::pending::parking;
use crate::engine::records::page::Page;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{self, JournalEntry};
use crate::operation::Catalog;
use crate::primitives::number::Seconds;

/// How long an advance waits for one of the command's own to end.
pub(super) const ADVANCE_RETRY_LIMIT: Duration = Duration::from_secs(20);

pub struct Controls {
    pub client: Client,
    pub(super) catalog: Rc<Catalog>,
    /// The value of `$PLAYMONEY_RUN`.
    pub(super) run: String,
    pub(super) start: RefCell<Start>,
    /// The paths of the rules for the case's faults.
    faults: RefCell<Vec<String>>,
    /// The paths of all the drill's rules that have yet to be removed.
    rules: RefCell<Vec<String>>,
    /// The ids of holds that are not the run's to release.
    spared_holds: RefCell<Vec<String>>,
    /// The setting to go back to, if the drill has changed it.
    own_list_lag: RefCell<Option<Value>>,
    /// How long a late write may still be on its way.
    longest_lateness: Cell<Option<Duration>>,
}

/// What the business held before the run.
#[derive(Default, Clone)]
pub(super) struct Start {
    pub call: i64,
    pub ledger_entry: i64,
    pub delivery: Option<Value>,
    /// On a frozen clock, `since` cannot part an earlier run's webhooks from this one's.
    pub forgeries: Vec<Finding>,
}

impl Controls {
    pub(super) fn new(client: Client, catalog: Rc<Catalog>, run: &str) -> Self {
        Self {
            client,
            catalog,
            run: run.to_owned(),
            start: RefCell::default(),
            faults: RefCell::default(),
            rules: RefCell::default(),
            spared_holds: RefCell::default(),
            own_list_lag: RefCell::default(),
            longest_lateness: Cell::default(),
        }
    }

    pub async fn begin(&self) -> anyhow::Result<()> {
        let newest = async |list: &str, member: &str| {
            let page = self.client.get(&format!("{list}?limit=1")).await?;
            anyhow::Ok(page.pointer(&format!("/data/0/{member}")).cloned())
        };
        let entry = newest("/_sandbox/ledger/entries", "sequence").await?;
        let delivery = newest("/v1/webhook-deliveries", "id").await?;
        let call = self.newest_sequence().await?;
        let mut forgeries = self.client.audit(&call.to_string(), &[]).await?.findings;
        forgeries.retain(|finding| finding.code == FindingCode::ForgedWebhookAccepted);
        let ledger_entry = entry.and_then(|it| it.as_i64()).unwrap_or(0);
        self.start.replace(Start {
            call,
            ledger_entry,
            delivery,
            forgeries,
        });
        self.spare_present_holds().await
    }

    pub(super) async fn spare_present_holds(&self) -> anyhow::Result<()> {
        let ids = self.holds().await?.into_iter().map(|it| it.id);
        self.spared_holds.borrow_mut().extend(ids);
        Ok(())
    }

    pub(super) async fn page<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<Page<T>> {
        Ok(serde_json::from_value(self.client.get(path).await?)?)
    }

    /// A list's items that are newer than the first that `is_old`, oldest first.
    pub(super) async fn new_items<T: DeserializeOwned>(
        &self,
        list: &str,
        is_old: impl Fn(&T) -> bool,
    ) -> anyhow::Result<Vec<T>> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.page(&format!("{list}?limit=100{cursor}")).await?;
            let wanted = items.len() + page.data.len();
            items.extend(page.data.into_iter().take_while(|it| !is_old(it)));
            match page.next_cursor.filter(|_| items.len() == wanted) {
                Some(next) => cursor = format!("&cursor={}", String::from(next)),
                None => return Ok(items.into_iter().rev().collect()),
            }
        }
    }

    pub(super) async fn post(&self, path: &str, body: &Value) -> anyhow::Result<Value> {
        self.client.send(Method::POST, path, body.to_string()).await
    }

    pub async fn newest_sequence(&self) -> anyhow::Result<i64> {
        let page = self
            .page::<JournalEntry>("/_sandbox/requests?limit=1")
            .await?;
        Ok(page.data.first().map_or(0, |call| call.sequence))
    }

    /// The client's calls in this run, oldest first.
    pub(super) async fn calls(&self) -> anyhow::Result<Vec<audit::Call>> {
        let start = self.start.borrow().call;
        let entries = self
            .new_items("/_sandbox/requests", |it: &JournalEntry| {
                it.sequence <= start
            })
            .await?;
        if entries.first().is_some_and(|it| it.sequence > start + 1) {
            bail!(
                "the command made more calls than the journal holds, which is at most {}",
                journal::CAPACITY
            );
        }
        let own = entries.into_iter().filter(|it| !it.by_test);
        Ok(own
            .filter_map(|it| audit::Call::new(it, &self.catalog))
            .collect())
    }

    /// The id of what a call made.
    pub async fn created_by(&self, call_id: &str) -> anyhow::Result<String> {
        let calls = self.calls().await?;
        let call = calls.iter().find(|it| it.id.as_str() == call_id);
        let id = call.and_then(audit::Call::created_id);
        Ok(id.context("the held request has made nothing")?.to_owned())
    }

    /// Whether a retry has been told that the faulted request is still running.
    pub async fn has_refused_a_retry(&self) -> anyhow::Result<bool> {
        let conflicts = self
            .page::<JournalEntry>("/_sandbox/requests?status=409")
            .await?;
        let start = self.start.borrow().call;
        let mut new = conflicts.data.iter().filter(|it| it.sequence > start);
        Ok(new.any(|call| call.reason == Some(Reason::StillRunning)))
    }

    pub async fn inject(&self, fault: &Fault) -> anyhow::Result<()> {
        let rule = json!({
            "method": fault.route.method, "path": fault.route.template,
            "phase": fault.phase, "action": fault.action,
            "skip": fault.skip, "times": fault.times, "hangUp": fault.hang_up, "status": fault.status,
            "code": (fault.status == Some(502)).then_some("bad_gateway"), "seconds": fault.after.map(Seconds),
        });
        let path = self.add_rule(&rule).await?;
        self.faults.borrow_mut().push(path);
        self.longest_lateness
            .update(|longest| longest.max(fault.after));
        Ok(())
    }

    pub async fn add_webhook_rule(&self, rule: &Value) -> anyhow::Result<()> {
        self.add_rule(rule).await.map(drop)
    }

    /// Returns the rule's path.
    async fn add_rule(&self, rule: &Value) -> anyhow::Result<String> {
        let rule = self.post("/_sandbox/faults", rule).await?;
        let id = rule.get("id").and_then(Value::as_str);
        let path = format!("/_sandbox/faults/{}", id.context("a rule has no id")?);
        self.rules.borrow_mut().push(path.clone());
        Ok(path)
    }

    pub async fn fired(&self) -> anyhow::Result<Vec<usize>> {
        let (paths, mut counts) = (self.faults.borrow().clone(), Vec::new());
        for path in paths {
            let mut rule = self
                .client
                .get(&path)
                .await
                .context("the drill's fault rule is gone, as it would be after a reset")?;
            counts.push(serde_json::from_value(
                rule.get_mut("fired").map(Value::take).unwrap_or_default(),
            )?);
        }
        Ok(counts)
    }

    /// Also restores `listLag`, and moves the clock until any late write has run.
    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        self.faults.take();
        // Each is forgotten only once it is undone, because an interrupt may end this at any call.
        let rules = self.rules.borrow().clone();
        for path in rules {
            self.client.send_if_found(Method::DELETE, &path).await?;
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
        let own = self
            .client
            .get("/_sandbox/business")
            .await?
            .get("listLag")
            .cloned();
        self.own_list_lag
            .borrow_mut()
            .get_or_insert(own.unwrap_or_default());
        self.change_list_lag(json!(Seconds(lag))).await
    }

    async fn change_list_lag(&self, lag: Value) -> anyhow::Result<()> {
        let settings = json!({"listLag": lag}).to_string();
        self.client
            .send(Method::PATCH, "/_sandbox/business", settings)
            .await
            .map(drop)
    }

    /// `control` is `fail` or `return`.
    pub async fn choose_outcome(&self, payment: &str, control: &str) -> anyhow::Result<()> {
        let path = format!("/_sandbox/payments/{payment}/{control}");
        self.post(&path, &json!({"later": true})).await.map(drop)
    }

    pub async fn holds(&self) -> anyhow::Result<Vec<Hold>> {
        let holds = self
            .page::<parking::Hold>("/_sandbox/holds")
            .await?
            .data
            .into_iter();
        let holds = holds.map(|it| Hold {
            id: it.id.to_string(),
            call_id: it.request_id.to_string(),
        });
        Ok(holds
            .filter(|it| !self.spared_holds.borrow().contains(&it.id))
            .collect())
    }

    pub async fn release(&self, hold: &Hold) -> anyhow::Result<()> {
        let released = self
            .post(&format!("/_sandbox/holds/{}/release", hold.id), &json!({}))
            .await;
        match released {
            // A script and the end of its run may both release it.
            Err(error) if self.holds().await?.iter().any(|it| it.id == hold.id) => Err(error),
            _ => Ok(()),
        }
    }

    pub async fn discard(&self, hold: &Hold) -> anyhow::Result<()> {
        let path = format!("/_sandbox/holds/{}", hold.id);
        self.client
            .send(Method::DELETE, &path, String::new())
            .await
            .map(drop)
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
