//! One run of the command, from its set-up to what the server saw.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::Options;
use super::business::{Businesses, RunBusiness};
use super::case::Case;
use super::process::{Exit, Processes};
use super::timeline;
use crate::audit::Call;
use crate::audit::{Finding, FindingCode};
use crate::engine::faults::{Action, Phase};
use crate::engine::webhooks::endpoint::WebhookEndpoint;

const POLL: Duration = Duration::from_millis(10);

/// Just past the 5 minutes for which the key of a dead request stays locked.
const PAST_THE_LOCK: Duration = Duration::from_secs(301);

pub struct Run {
    /// The first failure of the command and of `--then`, or else their success.
    pub exit: Exit,
    /// Whether a command had to be ended, or the calls never stopped.
    pub timed_out: bool,
    pub output: String,
    pub calls: Vec<Call>,
    pub findings: Vec<Finding>,
    pub endpoints: Vec<WebhookEndpoint>,
    pub fault_fired: bool,
    pub took: Duration,
}

impl Run {
    pub fn movements(&self) -> impl Iterator<Item = &Call> {
        let calls = self.calls.iter();
        calls.filter(|call| call.moves_money() && call.took_effect())
    }

    /// By operation, because amounts and ids may differ between runs.
    pub fn movement_counts(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for call in self.movements() {
            *counts.entry(call.operation.as_str()).or_default() += 1;
        }
        counts
    }
}

pub struct Runner<'a> {
    options: &'a Options,
    pub businesses: Businesses,
    /// The business that has one of the drill's rules now, and that rule.
    armed: RefCell<Option<(RunBusiness, String)>>,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, businesses: Businesses) -> Self {
        Self {
            options,
            businesses,
            armed: RefCell::new(None),
        }
    }

    /// With no case, it is a clean run.
    pub async fn run(&self, case: Option<&Case>) -> anyhow::Result<Run> {
        let started = Instant::now();
        let client = self.businesses.open().await?;
        let mut processes = Processes::new(&client, self.options.timeout)?;
        if let Some(script) = &self.options.before {
            let exit = processes.run_in_shell(script).await?;
            if !exit.is_success() {
                bail!(
                    "--before {exit}.{}",
                    timeline::output(&processes.finish().await)
                );
            }
        }
        let business = RunBusiness::from_now(client).await?;
        // On a frozen clock, `since` cannot part an earlier run's webhooks from this one's.
        let mut stale = business.findings().await?;
        stale.retain(|finding| finding.code == FindingCode::ForgedWebhookAccepted);
        if let Some(case) = case {
            let rule = business.add_rule(&case.rule()).await?;
            self.armed.replace(Some((business.clone(), rule)));
        }

        let work = self.work(&business, &mut processes);
        let (exit, timed_out) = unblocking(&business, case, work).await?;
        let fault_fired = self.disarm().await?;
        let output = processes.finish().await;
        let mut findings = business.findings().await?;
        findings.retain(|finding| !stale.contains(finding));
        Ok(Run {
            exit,
            timed_out,
            output,
            calls: business.calls().await?,
            findings,
            endpoints: business.endpoints().await?,
            fault_fired,
            took: started.elapsed(),
        })
    }

    /// Takes the drill's rule and holds out of the business, and returns whether the rule fired.
    pub async fn disarm(&self) -> anyhow::Result<bool> {
        let Some((business, rule)) = self.armed.take() else {
            return Ok(false);
        };
        let has_fired = business.remove_rule(&rule).await;
        business.release_holds().await?;
        has_fired
    }

    /// Returns how the commands ended, and whether anything ran out of time.
    async fn work(
        &self,
        business: &RunBusiness,
        processes: &mut Processes,
    ) -> anyhow::Result<(Exit, bool)> {
        let mut exits = vec![processes.run(&self.options.command).await?];
        let mut fell_quiet = self.wait_for_quiet(business).await?;
        if let Some(script) = &self.options.then {
            exits.push(processes.run_in_shell(script).await?);
            fell_quiet &= self.wait_for_quiet(business).await?;
        }
        if business.release_holds().await? {
            fell_quiet &= self.wait_for_quiet(business).await?;
        }
        let has_hung = exits.iter().any(|it| matches!(it, Exit::TimedOut(_)));
        let exit = exits.into_iter().min_by_key(|exit| exit.is_success());
        Ok((exit.context("no command ran")?, has_hung || !fell_quiet))
    }

    /// Waits for the webhooks that are due, and out `--quiet-for`. False if the calls never stop.
    async fn wait_for_quiet(&self, business: &RunBusiness) -> anyhow::Result<bool> {
        let started = Instant::now();
        loop {
            let delivering = business.advance_clock(Duration::ZERO);
            // It is refused if a worker is advancing the clock, which delivers them too.
            if tokio::time::timeout(self.options.timeout, delivering)
                .await
                .is_err()
            {
                return Ok(false);
            }
            let Some(quiet) = self.options.quiet_for else {
                return Ok(true);
            };
            let newest = business.newest_sequence().await?;
            tokio::time::sleep(quiet).await;
            if business.newest_sequence().await? == newest {
                return Ok(true);
            }
            if started.elapsed() > self.options.timeout + quiet {
                return Ok(false);
            }
        }
    }
}

/// Does the `work`. Once a retry has heard "still running", it spares the client the long wait.
async fn unblocking<T>(
    business: &RunBusiness,
    case: Option<&Case>,
    work: impl Future<Output = T>,
) -> T {
    let keeps_key = |case: &&Case| {
        let phase = case.request.as_ref().map(|request| request.phase);
        case.action == Action::Die
            || (case.action, phase) == (Action::Hold, Some(Phase::AfterReserve))
    };
    let Some(case) = case.filter(keeps_key) else {
        return work.await;
    };
    let try_to_unblock = async || -> anyhow::Result<bool> {
        match case.action {
            _ if !business.has_refused_a_retry().await? => Ok(false),
            Action::Die => business.advance_clock(PAST_THE_LOCK).await.map(|()| true),
            _ => business.release_holds().await,
        }
    };
    let mut work = pin!(work);
    loop {
        if let Ok(result) = tokio::time::timeout(POLL, &mut work).await {
            return result;
        }
        // A failure is tried again: the command may be advancing the clock itself.
        if try_to_unblock().await.unwrap_or(false) {
            return work.await;
        }
    }
}
