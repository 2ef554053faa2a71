//! `playmoney clock`

use anyhow::{Context, anyhow};
use reqwest::Method;
use serde_json::{Value, json};

use super::output;
use super::remote::{Remote, cell};
use crate::fixtures::{Length, Local, Moment};
use crate::primitives::number::Seconds;
use crate::primitives::time::Timestamp;

/// Show or move a business's clock
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney clock\n  playmoney clock advance 2d\n  playmoney clock settle"
)]
pub struct Arguments {
    #[command(subcommand)]
    change: Option<Change>,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Clone, Copy, clap::Subcommand)]
enum Change {
    /// Move it ahead, and let all that falls due happen
    #[command(after_help = "Example:\n  playmoney clock advance 5m")]
    Advance {
        /// Such as 90s, 5m, 6h, 2d, 1w or 1mo
        length: Length,
    },
    /// Move it ahead until no money is on its way
    #[command(after_help = "Example:\n  playmoney clock settle")]
    Settle,
    /// Set it. It goes back only before the first vendor write
    #[command(after_help = "Example:\n  playmoney clock set 'tomorrow 16:58' --freeze")]
    Set {
        /// As in a fixture. Without an offset it is New York's
        #[arg(allow_hyphen_values = true)]
        time: Moment,
        /// Stop it there
        #[arg(long)]
        freeze: bool,
    },
    /// Stop it
    #[command(after_help = "Example:\n  playmoney clock freeze")]
    Freeze,
    /// Let it run with wall time again
    #[command(after_help = "Example:\n  playmoney clock unfreeze")]
    Unfreeze,
}

pub async fn run(Arguments { change, remote }: Arguments) -> anyhow::Result<()> {
    let mut clock = remote.get("/clock").await?;
    if let Some(change) = change {
        let (method, path, body) = change.request(now_of(&clock)?)?;
        clock = remote.call(method, path, body.to_string()).await?;
    }
    let in_new_york = now_of(&clock)?.civil.strftime("%a %Y-%m-%d %H:%M:%S");
    remote.show(&clock, |clock| {
        let is_frozen = clock.get("frozen") == Some(&Value::Bool(true));
        let state = if is_frozen { "frozen" } else { "running" };
        let row = vec![cell(clock, "now"), in_new_york.to_string(), state.into()];
        output::table(&["NOW", "IN NEW YORK", "STATE"], [row])
    });
    Ok(())
}

fn now_of(clock: &Value) -> anyhow::Result<Local> {
    let now = cell(clock, "now").parse::<Timestamp>().ok();
    Ok(now.context("the server's clock is unreadable")?.into())
}

impl Change {
    fn request(self, now: Local) -> anyhow::Result<(Method, &'static str, Value)> {
        let advance = |goal| (Method::POST, "/clock/advance", goal);
        let set = |setting| (Method::PUT, "/clock", setting);
        Ok(match self {
            Self::Advance { length } => {
                let then = length
                    .times_after(1, now)
                    .context("that is too far ahead")?;
                // By seconds, since a running clock may have passed a near time when the call arrives.
                advance(json!({"seconds": Seconds(then.instant.since(now.instant))}))
            }
            Self::Settle => advance(json!({"untilSettled": true})),
            Self::Set { time, freeze } => {
                let time = time.resolve(now).map_err(|it| anyhow!("the time {it}"))?;
                set(json!({"now": time.instant, "frozen": freeze.then_some(true)}))
            }
            Self::Freeze => set(json!({"frozen": true})),
            Self::Unfreeze => set(json!({"frozen": false})),
        })
    }
}
