//! Which `Host` names are safe to answer. DNS rebinding needs a name that an outsider can own.

use std::net::IpAddr;
use std::str::FromStr;

use url::Host;

/// Domains that are reserved for private use, or are commonly so used and not in the public root.
const PRIVATE_DOMAINS: &str = "localhost local internal test home.arpa alt localdomain lan home \
                               corp intranet private svc default docker podman consul";

/// One value of `--allow-host`: a name, `*.name` for those below it, or `*`.
#[derive(Debug, Clone)]
pub struct HostPattern(String);

impl FromStr for HostPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pattern = name_in(text.trim());
        let name = pattern.strip_prefix("*.").unwrap_or(&pattern);
        let is_name = Host::parse(name).is_ok() && !name.contains('*') && !name.starts_with('.');
        if is_name || pattern == "*" {
            return Ok(Self(pattern));
        }
        Err("must be a host name such as pay.example.com, or *.example.com, or *")
    }
}

impl HostPattern {
    /// The name, or `*.name`. Nothing for `*`.
    pub fn name(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|&it| it != "*")
    }

    pub fn matches(&self, host: &str) -> bool {
        match self.0.strip_prefix('*') {
            Some(ending) => name_in(host).ends_with(ending),
            None => name_in(host) == self.0,
        }
    }
}

/// A `Host` header's name in lower case, without its port or a final dot.
pub fn name_in(host: &str) -> String {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|b| b.is_ascii_digit()) => name,
        _ => host,
    };
    name.strip_suffix('.').unwrap_or(name).to_ascii_lowercase()
}

/// Whether it is an IP address, or a name that public DNS cannot serve.
pub fn is_private(host: &str) -> bool {
    let name = name_in(host);
    let Some((_, top_level)) = name.rsplit_once('.') else {
        return true;
    };
    let is_below = |domain| {
        name.strip_suffix(domain)
            .is_some_and(|it| it.ends_with('.'))
    };
    // Such as a Compose network or a Kubernetes namespace: `app.shop_default`, `app.ci-42`.
    let is_never_public = !top_level.starts_with("xn--")
        && top_level.contains(|c| matches!(c, '0'..='9' | '-' | '_'));
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || is_never_public
        || PRIVATE_DOMAINS.split_whitespace().any(is_below)
}
