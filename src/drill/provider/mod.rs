//! The provider: what the subject talks to. It is a playmoney business, or a relay to another API.

mod relay;
mod sandbox;

use std::sync::Arc;

use anyhow::Context;
use rustls::ServerConfig;

use self::relay::{Relay, Relays};
pub use self::sandbox::Page;
use self::sandbox::{Businesses, Controls};
use super::options::Options;
use super::schedule::{CallFault, Need, Schedule};
use super::subject::own_clock;
use crate::history::{Call, History};

pub enum Provider {
    Sandbox(Businesses),
    Relay(Relays),
}

/// One run's own business or relay.
pub enum Session {
    Sandbox(Box<Controls>),
    Relay(Relay),
}

impl Provider {
    pub async fn new(options: &Options, tls: Option<Arc<ServerConfig>>) -> anyhow::Result<Self> {
        Ok(match &options.upstream {
            Some(url) => Self::Relay(Relays::new(url, options, tls)?),
            None => Self::Sandbox(Businesses::new(options, tls).await?),
        })
    }

    /// Why it cannot do all that `schedule` asks.
    pub fn objection_to(&self, schedule: &Schedule) -> Option<&'static str> {
        let is_met = |it: &Need| *it == Need::OwnClock && own_clock::a_day_on().is_some();
        Some(
            match (self, schedule.needs().filter(|it| !is_met(it)).max()?) {
                (_, Need::OwnClock) => "a restart on the program's next day needs libfaketime",
                (Self::Sandbox(_), _) => return None,
                (Self::Relay(_), Need::Controls) => "a relay has no control of the provider",
                (Self::Relay(_), Need::Clock) => "a relay cannot move the provider's clock",
                (Self::Relay(_), Need::Insides) => {
                    "a relay cannot stop a request inside the provider"
                }
            },
        )
    }

    /// `run` is the value of `$PLAYMONEY_RUN`.
    pub async fn open(&self, run: &str) -> anyhow::Result<Session> {
        Ok(match self {
            Self::Sandbox(businesses) => Session::Sandbox(businesses.open(run).await?.into()),
            Self::Relay(relays) => Session::Relay(relays.open(run)?),
        })
    }

    /// Completes only if the whole drill must end at once, as it must on a live credential.
    pub async fn fatal_error(&self) -> anyhow::Error {
        match self {
            Self::Sandbox(_) => std::future::pending().await,
            Self::Relay(relays) => relays.fatal_error().await,
        }
    }

    pub fn relays(&self) -> Option<&Relays> {
        match self {
            Self::Sandbox(_) => None,
            Self::Relay(relays) => Some(relays),
        }
    }

    /// What a report shows in place of a text that the user's commands printed.
    pub fn for_a_report(&self, text: &str) -> String {
        match self {
            Self::Sandbox(businesses) => businesses.without_secrets(text),
            Self::Relay(relays) => relays.log.add(text),
        }
    }

    /// Every type of event that it can send.
    pub fn event_types(&self) -> Vec<String> {
        match self {
            Self::Sandbox(businesses) => businesses.catalog.event_types(),
            Self::Relay(_) => Vec::new(),
        }
    }
}

/// Calls the method of one name on either kind of session.
macro_rules! on_either {
    ($session:expr, $($call:tt)*) => {
        match $session {
            Session::Sandbox(controls) => controls.$($call)*,
            Session::Relay(relay) => relay.$($call)*,
        }
    };
}

impl Session {
    pub fn controls(&self) -> anyhow::Result<&Controls> {
        let controls = match self {
            Self::Sandbox(controls) => Some(&**controls),
            Self::Relay(_) => None,
        };
        controls.context("this case needs control of the provider")
    }

    pub fn url_and_token(&self) -> (&str, &str) {
        match self {
            Self::Sandbox(controls) => (&controls.client.url, &controls.client.token),
            Self::Relay(relay) => (&relay.url, &relay.token),
        }
    }

    /// Calls from now on are the run's.
    pub async fn begin(&self) -> anyhow::Result<()> {
        on_either!(self, begin().await)
    }

    pub async fn inject(&self, fault: &CallFault) -> anyhow::Result<()> {
        on_either!(self, inject(fault).await)
    }

    /// At least the calls that have met a fault, or been told "still running", since the last news.
    pub async fn news(&self) -> anyhow::Result<Vec<Call>> {
        on_either!(self, news().await)
    }

    /// The same, once there may be some.
    pub async fn await_news(&self) -> anyhow::Result<Vec<Call>> {
        on_either!(self, await_news().await)
    }

    /// Of the last call that had arrived by the last news.
    pub fn newest_sequence(&self) -> i64 {
        on_either!(self, newest_sequence())
    }

    /// Lets a held call go on, and returns once it has.
    pub async fn release(&self, call: &Call) -> anyhow::Result<()> {
        on_either!(self, release(|held| held == call.sequence).await).map(drop)
    }

    /// Returns whether any call was held.
    pub async fn release_all(&self) -> anyhow::Result<bool> {
        on_either!(self, release(|_| true).await)
    }

    /// Ends a held call where it stands.
    pub async fn discard(&self, call: &Call) -> anyhow::Result<()> {
        on_either!(self, discard(call).await)
    }

    /// Whether its client took the answer to a call that has been released.
    pub async fn was_answered(&self, call: &Call) -> anyhow::Result<bool> {
        on_either!(self, was_answered(call).await)
    }

    /// Returns once the webhooks that are due, or the calls on their way upstream, are done.
    pub async fn finish_pending_work(&self) {
        on_either!(self, finish_pending_work().await);
    }

    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        on_either!(self, remove_faults().await)
    }

    pub async fn remove_faults_and_holds(&self) -> anyhow::Result<()> {
        self.remove_faults().await?;
        self.release_all().await.map(drop)
    }

    /// The run's calls and webhooks.
    pub async fn history(&self) -> anyhow::Result<History> {
        on_either!(self, history().await)
    }

    /// Frees all that was the run's alone.
    pub async fn close(&self) -> anyhow::Result<()> {
        on_either!(self, close().await)
    }
}
