//! What the command does when nothing goes wrong.

use anyhow::bail;

use super::comparison::{Expected, original_of};
use super::movement::{self, Movement};
use super::relay::money_routes;
use super::report::timeline;
use super::run::{Run, Runner};
use super::{Progress, verdict};
use crate::audit::Finding;

/// What two clean runs agree on.
pub struct Baseline {
    /// The second of them, since the first may have set things up.
    pub run: Run,
    pub expected: Expected,
    pub findings: Vec<Finding>,
    /// Whether it makes a movement twice, memo and all, and no `--expect` says that this is meant.
    pub has_unexplained_repeat: bool,
}

impl Baseline {
    pub async fn measure(runner: &Runner<'_>, progress: &impl Progress) -> anyhow::Result<Self> {
        let options = runner.options;
        progress.begin("first run");
        let first = runner.run(None).await?;
        if options.upstream.is_some() && options.money.is_empty() {
            check_ended_well(&first, "")?;
            bail!(money_routes::suggest(&first.calls, &runner.shell_words()));
        }
        check(&first, "")?;
        money_routes::check_for_typos(&options.money, &first.calls)?;
        progress.begin("second run");
        let second = runner.run(None).await?;
        let hint = if options.token.is_some() || options.upstream.is_some() {
            " All runs share an account, so each must make new payments under new keys: put \
             $PLAYMONEY_RUN into them."
        } else {
            " If it keeps state between runs, keep that in $PLAYMONEY_STATE_DIR, or clear it with \
             --before."
        };
        check(&second, hint)?;
        let Some(expected) = Expected::agreed_by(&first.movements, &second.movements) else {
            let [first, second] = [first, second]
                .map(|run| movement::listed(run.movements.iter().map(|it| &it.details)));
            bail!(
                "two runs with no fault disagree, so there is nothing to compare with: first \
                 {first}, then {second}.{hint}"
            );
        };
        let mut findings = [first.evidence.findings, second.findings.clone()].concat();
        // With no fault there was nothing to retry, so equal requests were meant.
        findings.retain(|it| !verdict::is_about_a_repeat(it) && !options.ignores(it));
        let mut baseline = Self {
            run: second,
            expected,
            findings,
            has_unexplained_repeat: false,
        };
        baseline.has_unexplained_repeat =
            options.expect.is_none() && baseline.identical_movements().next().is_some();
        Ok(baseline)
    }

    /// The movements for which the command makes another of the same payee, amount and memo.
    pub fn identical_movements(&self) -> impl Iterator<Item = &Movement> {
        let identical = self
            .equal_movements()
            .filter(|(a, b)| a.details == b.details);
        identical.map(|(it, _)| it)
    }

    /// The movements for which the command makes another of the same payee and amount.
    pub fn equal_movements(&self) -> impl Iterator<Item = (&Movement, &Movement)> {
        let all = &self.run.movements;
        let standing = all.iter().filter(|it| it.stands());
        standing.filter_map(|it| Some((it, original_of(it, all)?)))
    }
}

fn check(run: &Run, hint: &str) -> anyhow::Result<()> {
    check_ended_well(run, hint)?;
    if run.movements.is_empty() {
        return refuse(
            run,
            &format!("the command moved no money, so there is nothing to drill.{hint}"),
        );
    }
    Ok(())
}

fn check_ended_well(run: &Run, hint: &str) -> anyhow::Result<()> {
    let problem = match (&run.doubt, run.failed_check()) {
        (Some(doubt), _) => doubt.clone(),
        _ if !run.exit.is_success() => format!("the command {}.", run.exit),
        _ if run.timed_out => "the calls or the webhooks did not stop within --timeout.".to_owned(),
        _ if run.calls.is_empty() => format!(
            "the command made no call. It must use $PLAYMONEY_URL and $PLAYMONEY_TOKEN.{hint}"
        ),
        (_, Some(exit)) => format!("--check {exit}."),
        (None, None) => return Ok(()),
    };
    refuse(run, &problem)
}

fn refuse(run: &Run, problem: &str) -> anyhow::Result<()> {
    let calls = timeline::as_text(&timeline::of_all(run));
    bail!(
        "with no fault, {problem}{calls}{}",
        timeline::output(&run.output, 12)
    )
}
