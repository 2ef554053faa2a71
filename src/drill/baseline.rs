//! What the command does when nothing goes wrong.

use std::collections::HashSet;

use anyhow::bail;

use super::Progress;
use super::run::{Run, Runner};
use super::timeline;
use crate::audit::Call;
use crate::audit::{Finding, Movement};
use crate::engine::webhooks::endpoint::WebhookEndpoint;
use crate::primitives::text::counted;

/// Two clean runs that agree. The later one is the model, since a first run may set things up.
pub struct Baseline {
    first: Run,
    pub model: Run,
}

impl Baseline {
    pub async fn measure(runner: &Runner<'_>, progress: &impl Progress) -> anyhow::Result<Self> {
        progress.begin("first run");
        let first = runner.run(None).await?;
        check(&first, "")?;
        progress.begin("second run");
        let model = runner.run(None).await?;
        let hint = if runner.businesses.is_shared() {
            " With --token all runs share a business, so each must make new payments under new keys."
        } else {
            " If it keeps state between runs, clear that with --before."
        };
        check(&model, hint)?;
        if first.movement_counts() != model.movement_counts() {
            bail!(
                "two runs with no fault disagree, so there is nothing to compare with: first {}, \
                 then {}.{hint}",
                tally(&first),
                tally(&model)
            );
        }
        Ok(Self { first, model })
    }

    pub fn calls(&self) -> &[Call] {
        &self.model.calls
    }

    pub fn endpoints(&self) -> &[WebhookEndpoint] {
        &self.model.endpoints
    }

    pub fn findings(&self) -> Vec<Finding> {
        [self.first.findings.as_slice(), &self.model.findings].concat()
    }

    /// Whether the command means to make two equal movements.
    pub fn has_twins(&self) -> bool {
        let mut seen = HashSet::new();
        !self
            .model
            .movements()
            .all(|call| seen.insert(Movement::of(call)))
    }
}

fn check(run: &Run, hint: &str) -> anyhow::Result<()> {
    let problem = if !run.exit.is_success() {
        format!("the command {}.", run.exit)
    } else if run.timed_out {
        "the calls or the webhooks did not stop within --timeout.".to_owned()
    } else if run.calls.is_empty() {
        format!("the command made no call. It must use $PLAYMONEY_URL and $PLAYMONEY_TOKEN.{hint}")
    } else if run.movements().next().is_none() {
        format!("the command moved no money, so there is nothing to drill.{hint}")
    } else {
        return Ok(());
    };
    let (calls, output) = (
        timeline::calls(run.calls.iter()),
        timeline::output(&run.output),
    );
    bail!("with no fault, {problem}{calls}{output}")
}

fn tally(run: &Run) -> String {
    let counts = run.movement_counts().into_iter();
    let counts =
        counts.map(|(operation, count)| format!("{} by {operation}", counted(count, "movement")));
    counts.collect::<Vec<_>>().join(" and ")
}
