//! The two runs with no fault, and the reasons why they may leave nothing to drill.

use anyhow::{anyhow, bail};

use super::judge::Baseline;
use super::progress::Progress;
use super::provider::relay::money_routes;
use super::run::{Run, Runner};
use super::schedule::Schedule;
use super::timeline;

pub async fn measure(runner: &Runner<'_>, progress: &dyn Progress) -> anyhow::Result<Baseline> {
    let options = runner.options;
    progress.expect("clean", None);
    progress.begin("first run");
    let first = runner.run(&Schedule::default()).await?;
    if options.upstream.is_some() && options.money.is_empty() {
        check_ended_well(&first, "")?;
        bail!(money_routes::suggest(&first.history, &runner.shell_words()));
    }
    check(&first, "")?;
    money_routes::check_for_typos(&options.money, &first.history)?;
    progress.begin("second run");
    let second = runner.run(&Schedule::default()).await?;
    let hint = if options.token.is_some() || options.upstream.is_some() {
        " All runs share an account, so each must make new payments under new keys: put \
         $PLAYMONEY_RUN into them."
    } else {
        " If it keeps state between runs, keep that in $PLAYMONEY_STATE_DIR, or clear it with \
         --before."
    };
    check(&second, hint)?;
    Baseline::of(&first.history, second.history, options.expect.is_some()).map_err(|how| {
        anyhow!(
            "two runs with no fault disagree, so there is nothing to compare with: {how}.{hint} \
             Otherwise the flaw is intermittent, such as two workers that race."
        )
    })
}

fn check(run: &Run, hint: &str) -> anyhow::Result<()> {
    check_ended_well(run, hint)?;
    if run.history.movements().is_empty() {
        return refuse(
            run,
            &format!("the command moved no money, so there is nothing to drill.{hint}"),
        );
    }
    Ok(())
}

fn check_ended_well(run: &Run, hint: &str) -> anyhow::Result<()> {
    let history = &run.history;
    let problem = match (
        history.unseen(),
        history.decisive_exit(),
        history.failed_check(),
    ) {
        (Some(doubt), ..) => doubt.to_owned(),
        (_, Some((_, role, exit)), _) if !exit.is_success() => format!("{role} {exit}."),
        _ if history.was_cut_off() => {
            "the calls or the webhooks did not stop within --timeout.".to_owned()
        }
        _ if history.calls().next().is_none() => format!(
            "the command made no call. It must use $PLAYMONEY_URL and $PLAYMONEY_TOKEN.{hint}"
        ),
        (.., Some(exit)) => format!("--check {exit}."),
        (.., None) => return Ok(()),
    };
    refuse(run, &problem)
}

fn refuse(run: &Run, problem: &str) -> anyhow::Result<()> {
    let calls = timeline::as_text(&timeline::of_all(&run.history));
    bail!(
        "with no fault, {problem}{calls}{}",
        timeline::output(&run.output, 12)
    )
}
