//! What the command talks to: a playmoney business, or a relay to another provider.

use super::Options;
use super::call::Call;
use super::fault::Fault;
use super::movement::Movement;
use super::relay::{Relay, Relays};
use super::sandbox::{Businesses, Controls};
use crate::audit::Finding;
use crate::engine::webhooks::delivery::Delivery;
use crate::engine::webhooks::endpoint::WebhookEndpoint;

pub enum Target {
    Sandbox(Businesses),
    Relay(Relays),
}

/// One run's own business or relay.
pub enum Session {
    Sandbox(Box<Controls>),
    Relay(Relay),
}

/// A request that a `hold` has stopped.
pub struct Hold {
    pub id: String,
    pub call_id: String,
}

/// What a target saw of one run.
#[derive(Default)]
pub struct Evidence {
    /// Oldest first, like the movements.
    pub calls: Vec<Call>,
    pub movements: Vec<Movement>,
    /// Why the movements may not be all.
    pub doubt: Option<String>,
    pub findings: Vec<Finding>,
    pub endpoints: Vec<WebhookEndpoint>,
    pub deliveries: Vec<Delivery>,
}

impl Target {
    pub async fn new(options: &Options) -> anyhow::Result<Self> {
        Ok(match &options.upstream {
            Some(url) => Self::Relay(Relays::new(url, options)?),
            None => Self::Sandbox(Businesses::new(options).await?),
        })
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

    pub fn without_secrets(&self, text: &str) -> String {
        match self {
            Self::Sandbox(businesses) => businesses.without_secrets(text),
            Self::Relay(relays) => relays.without_secrets(text),
        }
    }
}

/// Calls the method of one name on either kind of session.
macro_rules! on_either {
    ($session:expr, $method:ident($($argument:expr),*)) => {
        match $session {
            Session::Sandbox(controls) => controls.$method($($argument),*).await,
            Session::Relay(relay) => relay.$method($($argument),*).await,
        }
    };
}

impl Session {
    pub fn controls(&self) -> Option<&Controls> {
        match self {
            Self::Sandbox(controls) => Some(controls),
            Self::Relay(_) => None,
        }
    }

    pub fn url_and_token(&self) -> (&str, &str) {
        match self {
            Self::Sandbox(controls) => (&controls.client.url, &controls.client.token),
            Self::Relay(relay) => (&relay.url, &relay.token),
        }
    }

    /// Calls from now on are the run's.
    pub async fn begin(&self) -> anyhow::Result<()> {
        on_either!(self, begin())
    }

    pub async fn inject(&self, fault: &Fault) -> anyhow::Result<()> {
        on_either!(self, inject(fault))
    }

    /// How often each injected fault has fired.
    pub async fn fired(&self) -> anyhow::Result<Vec<usize>> {
        on_either!(self, fired())
    }

    pub async fn newest_sequence(&self) -> anyhow::Result<i64> {
        on_either!(self, newest_sequence())
    }

    pub async fn holds(&self) -> anyhow::Result<Vec<Hold>> {
        on_either!(self, holds())
    }

    /// Returns once the request has gone on.
    pub async fn release(&self, hold: &Hold) -> anyhow::Result<()> {
        on_either!(self, release(hold))
    }

    /// Ends a held request where it stands.
    pub async fn discard(&self, hold: &Hold) -> anyhow::Result<()> {
        on_either!(self, discard(hold))
    }

    /// Returns whether there were any.
    pub async fn release_holds(&self) -> anyhow::Result<bool> {
        let holds = self.holds().await?;
        for hold in &holds {
            self.release(hold).await?;
        }
        Ok(!holds.is_empty())
    }

    /// Returns once the webhooks that are due, or the calls on their way upstream, are done.
    pub async fn finish_pending_work(&self) {
        on_either!(self, finish_pending_work());
    }

    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        on_either!(self, remove_faults())
    }

    pub async fn remove_faults_and_holds(&self) -> anyhow::Result<()> {
        self.remove_faults().await?;
        self.release_holds().await.map(drop)
    }

    pub async fn evidence(&self) -> anyhow::Result<Evidence> {
        on_either!(self, evidence())
    }

    pub async fn close(&self) {
        if let Self::Relay(relay) = self {
            relay.stop().await;
        }
    }
}
