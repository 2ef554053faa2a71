//! The two runs with no fault, and the reasons why they may leave nothing to drill.

use std::time::Duration;

use anyhow::{anyhow, bail};

use super::judge::{Baseline, Disagreement};
use super::options::Options;
use super::progress::Progress;
use super::run::{Run, Runner};
use super::schedule::Schedule;
use super::timeline;
use crate::history::Visit;

/// Also returns how long one takes.
pub async fn measure(
    runner: &Runner<'_>,
    progress: &dyn Progress,
) -> anyhow::Result<(Baseline, Duration)> {
    let options = runner.options;
    progress.begin("clean", None, "first run");
    let first = runner.run(&Schedule::default(), None).await?;
    check_ended_well(&first, "")?;
    if let Some(relays) = runner.provider.relays() {
        relays.check_routes(&first.history)?;
    }
    check_the_money(&first, options, "")?;
    runner.learn_pace(&first.history);
    progress.begin("clean", None, "second run");
    let second = runner.run(&Schedule::default(), None).await?;
    let hint = if options.token.is_some() || options.upstream.is_some() {
        " All runs share an account, so each must make new payments under new keys: put \
         $PLAYMONEY_RUN into them."
    } else {
        " If it keeps state between runs, keep that in $PLAYMONEY_STATE_DIR, or clear it with \
         --before."
    };
    check_ended_well(&second, hint)?;
    check_the_money(&second, options, hint)?;
    runner.learn_pace(&second.history);
    let baseline = Baseline::of(&first.history, second.history).map_err(|how| match how {
        Disagreement::Money(how) => anyhow!(
            "two runs with no fault disagree, so there is nothing to compare with: {how}.{hint} \
             Otherwise the flaw is intermittent, such as two workers that race."
        ),
        Disagreement::Books(diff) => anyhow!(
            "after two runs with no fault, --books prints different lines. Leave out what is random, \
             such as ids of your own:\n  {}",
            runner.provider.for_a_report(&diff.join("\n  "))
        ),
    })?;
    Ok((baseline, second.took))
}

fn check_the_money(run: &Run, options: &Options, hint: &str) -> anyhow::Result<()> {
    let history = &run.history;
    let problem = match (history.unproved(), &history.books) {
        // Such a client cannot pay twice, so only its books can be wrong.
        (None, _) if history.movements().is_empty() && history.has_invoice_payments => {
            if options.check.is_some() {
                return Ok(());
            }
            format!(
                "{} moved no money, and a customer paid an invoice. To drill its books, add --check.{hint}",
                client(run)
            )
        }
        (None, _) if history.movements().is_empty() => {
            format!(
                "{} moved no money, so there is nothing to drill.{hint}",
                client(run)
            )
        }
        (Some(why), None) => format!(
            "{why} Add --books with a command that prints what the upstream has recorded for this \
             run. Or, if the answer has an id of the movement's own, point to it with --id-at."
        ),
        (Some(why), _) if !history.has_books_that_changed() => {
            format!("{why} Nor can --books, which prints the same before and after the command.")
        }
        (Some(why), _) if options.expect.is_some() => {
            format!("{why} So --expect cannot be checked.")
        }
        _ => return Ok(()),
    };
    refuse(run, &problem)
}

fn check_ended_well(run: &Run, hint: &str) -> anyhow::Result<()> {
    let (history, client) = (&run.history, client(run));
    let webhooks = || history.visits().filter(|it| !it.is_buyers());
    let is_accepted = |it: &Visit| history.answer_to(it).is_some_and(|it| it.status < 300);
    let problem = match (
        history.unseen(),
        history.decisive_exit(),
        history.failed_check(),
    ) {
        _ if let Some(exit) = history.crash() => format!("the service {exit}."),
        (Some(doubt), ..) => doubt.to_owned(),
        (_, Some((_, role, exit)), _) if !exit.is_success() => format!("{role} {exit}."),
        _ if history.was_cut_off() => {
            "the calls or the webhooks did not stop within --timeout.".to_owned()
        }
        _ if history.calls().next().is_none() => format!(
            "{client} made no call. It must use $PLAYMONEY_URL and $PLAYMONEY_TOKEN.{hint}"
        ),
        _ if webhooks().next().is_some() && !webhooks().any(is_accepted) => {
            "the service accepted no webhook. Check the path of --webhook, and that it takes the secret from $PLAYMONEY_WEBHOOK_SECRET.".to_owned()
        }
        (.., Some(exit)) => format!("--check {exit}."),
        (.., None) => return Ok(()),
    };
    refuse(run, &problem)
}

fn client(run: &Run) -> &'static str {
    if run.history.has_a_service() {
        "the service"
    } else {
        "the command"
    }
}

fn refuse(run: &Run, problem: &str) -> anyhow::Result<()> {
    let calls = timeline::as_text(&timeline::of_all(&run.history));
    let refusals: String = run
        .history
        .set_up_refusals()
        .flat_map(|it| ["\n  ", it])
        .collect();
    bail!(
        "with no fault, {problem}{refusals}{calls}{}",
        timeline::output(&run.output, 12)
    )
}
