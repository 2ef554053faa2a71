//! Which addresses a webhook may be sent to. Nothing here touches the network.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::sync::LazyLock;

use ipnet::IpNet;
use url::{Host, Url};

/// Link-local ranges, and the other addresses where clouds serve a machine's credentials.
static NEVER: LazyLock<Vec<IpNet>> =
    LazyLock::new(|| ranges("169.254.0.0/16 fe80::/10 fd00:ec2::254/128 100.100.100.200/32"));

/// Whatever is not the public internet.
static PRIVATE: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    ranges(
        "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 172.16.0.0/12 192.0.0.0/24 \
         192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 \
         ::/96 64:ff9b:1::/48 fc00::/7 fec0::/10 ff00::/8",
    )
});

fn ranges(list: &str) -> Vec<IpNet> {
    list.split_whitespace()
        .filter_map(|range| range.parse().ok())
        .collect()
}

#[derive(Debug, Clone)]
pub enum Guard {
    /// Anywhere but link-local addresses.
    Local,
    /// The public internet, and the private addresses that these name.
    Hosted(Vec<Allowance>),
}

/// One value of `--webhook-allow`.
#[derive(Debug, Clone)]
pub enum Allowance {
    Range(IpNet),
    Host(String),
}

impl FromStr for Allowance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.parse::<IpAddr>().map(IpNet::from).ok();
        match (address.or_else(|| text.parse().ok()), Host::parse(text)) {
            (Some(range), _) => Ok(Self::Range(range)),
            (None, Ok(Host::Domain(name))) => Ok(Self::Host(name)),
            _ => Err("must be an IP address, a range such as 10.0.0.0/8, or a host name"),
        }
    }
}

impl Guard {
    /// Judges one address that `host` resolved to. The error says why it is refused.
    pub fn judge(&self, host: &str, address: IpAddr) -> Result<(), String> {
        let address = unwrap_ipv4(address);
        let is_in = |ranges: &[IpNet]| ranges.iter().any(|range| range.contains(&address));
        let allows = |allowance: &Allowance| match allowance {
            Allowance::Range(range) => range.contains(&address),
            Allowance::Host(name) => name == host,
        };
        match self {
            _ if is_in(&NEVER) => Err(format!(
                "{address} is a link-local or cloud metadata address, where webhooks never go"
            )),
            Self::Hosted(allowed) if is_in(&PRIVATE) && !allowed.iter().any(allows) => {
                Err(format!(
                    "{address} is a private address, which this server's --webhook-allow does not name"
                ))
            }
            Self::Local | Self::Hosted(_) => Ok(()),
        }
    }

    /// Judges a URL whose host is an address. A name is judged when it is resolved.
    pub fn judge_url(&self, url: &Url) -> Result<(), String> {
        match url.host() {
            Some(Host::Ipv4(address)) => self.judge("", address.into()),
            Some(Host::Ipv6(address)) => self.judge("", address.into()),
            Some(Host::Domain(_)) | None => Ok(()),
        }
    }
}

/// The IPv4 address that an IPv6 one stands for, if it is mapped, NAT64 or 6to4.
fn unwrap_ipv4(address: IpAddr) -> IpAddr {
    let IpAddr::V6(v6) = address else {
        return address;
    };
    match v6.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into(),
        _ => address,
    }
}
