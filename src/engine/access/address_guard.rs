//! Which addresses a webhook may be sent to. Nothing here touches the network.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::sync::LazyLock;

use ipnet::IpNet;
use url::{Host, Url};

/// Where clouds serve a machine's credentials and settings.
static METADATA: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    ranges(
        "169.254.169.0/24 169.254.170.0/24 169.254.0.23/32 169.254.10.10/32 169.254.42.42/32 \
         100.100.100.200/32 168.63.129.16/32 \
         fe80::a9fe:a9fe/128 fd00:ec2::/64 fd20:ce::254/128 fd00:42::42/128 fd00:c1::a9fe:a9fe/128",
    )
});

static LINK_LOCAL: LazyLock<Vec<IpNet>> = LazyLock::new(|| ranges("169.254.0.0/16 fe80::/10"));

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
pub struct Guard {
    /// A hosted server keeps out of private addresses, and every server out of link-local ones.
    pub is_hosted: bool,
    /// The exceptions. None opens a metadata address.
    pub allowances: Vec<Allowance>,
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

impl Allowance {
    /// A wide range, such as `0.0.0.0/0`, was not written with link-local addresses in mind.
    pub fn may_be_link_local(&self) -> bool {
        match self {
            Self::Range(range) => LINK_LOCAL.iter().any(|all| all.contains(range)),
            Self::Host(_) => true,
        }
    }
}

impl Guard {
    /// Checks one address that `host` resolved to. The error says why it is refused.
    pub fn check(&self, host: &str, address: IpAddr) -> Result<(), String> {
        let address = unwrap_ipv4(address);
        let is_in = |ranges: &[IpNet]| ranges.iter().any(|range| range.contains(&address));
        let allows = |allowance: &&Allowance| match allowance {
            Allowance::Range(range) => range.contains(&address),
            Allowance::Host(name) => name == host,
        };
        let mut naming_it = self.allowances.iter().filter(allows);
        let kind = if is_in(&METADATA) {
            return Err(format!(
                "{address} is a cloud metadata address, where webhooks never go"
            ));
        } else if is_in(&LINK_LOCAL) && !naming_it.any(Allowance::may_be_link_local) {
            "link-local"
        } else if self.is_hosted && is_in(&PRIVATE) && naming_it.next().is_none() {
            "private"
        } else {
            return Ok(());
        };
        Err(format!(
            "{address} is a {kind} address, which this server's --webhook-allow does not name"
        ))
    }

    /// Checks a URL whose host is an address. A name is checked when it is resolved.
    pub fn check_url(&self, url: &Url) -> Result<(), String> {
        match url.host() {
            Some(Host::Ipv4(address)) => self.check("", address.into()),
            Some(Host::Ipv6(address)) => self.check("", address.into()),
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

#[cfg(test)]
mod tests {
    use super::*;

    const FORBIDDEN: &str = "169.254.0.1 169.254.169.254 fe80::1 fd00:ec2::254 100.100.100.200 \
                         ::ffff:169.254.0.1 64:ff9b::a9fe:1 2002:a9fe:1::";
    const INTERNAL: &str = "0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 172.31.255.255 192.0.0.8 \
                        192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 64:ff9b:1::1 \
                        fd12::1 fec0::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::7f00:1 2002:c0a8:101::";
    const PUBLIC: &str = "203.0.113.7 172.32.0.1 169.255.0.1 2001:db8::1 ::ffff:203.0.113.7";

    fn hosted(allowances: &[&str]) -> Guard {
        Guard {
            is_hosted: true,
            ..local(allowances)
        }
    }

    fn local(allowances: &[&str]) -> Guard {
        let allowances = allowances.iter().map(|it| it.parse().unwrap()).collect();
        Guard {
            is_hosted: false,
            allowances,
        }
    }

    #[track_caller]
    fn assert_passes(guard: &Guard, host: &str, addresses: &str, passes: bool) {
        for address in addresses.split_whitespace() {
            let verdict = guard.check(host, address.parse().unwrap());
            assert_eq!(verdict.is_ok(), passes, "{address}: {verdict:?}");
        }
    }

    #[test]
    fn a_local_server_refuses_link_local_addresses_only() {
        assert_passes(&local(&[]), "app", FORBIDDEN, false);
        assert_passes(&local(&[]), "app", INTERNAL, true);
        assert_passes(&local(&[]), "app", PUBLIC, true);
    }

    #[test]
    fn a_hosted_server_reaches_the_public_internet_only() {
        assert_passes(&hosted(&[]), "app", FORBIDDEN, false);
        assert_passes(&hosted(&[]), "app", INTERNAL, false);
        assert_passes(&hosted(&[]), "app", PUBLIC, true);
    }

    #[test]
    fn an_allowance_opens_what_it_names_and_no_more() {
        let guard = hosted(&["10.1.0.0/16", "127.0.0.1", "CI.internal"]);
        assert_passes(&guard, "app", "10.1.2.3 ::ffff:10.1.2.3 127.0.0.1", true);
        assert_passes(&guard, "app", "10.2.0.1 127.0.0.2 ::1", false);
        assert_passes(&guard, "ci.internal", INTERNAL, true);
        assert_passes(&guard, "not.ci.internal", "10.2.0.1", false);
    }

    #[test]
    fn a_link_local_address_is_opened_by_naming_it_and_not_by_a_wide_range() {
        for guard in [local, hosted] {
            assert_passes(&guard(&["0.0.0.0/0", "::/0"]), "app", FORBIDDEN, false);
            for allowance in ["169.254.1.2", "169.254.1.0/24", "host.containers.internal"] {
                let (guard, host) = (guard(&[allowance]), "host.containers.internal");
                assert_passes(&guard, host, "169.254.1.2 ::ffff:169.254.1.2", true);
                assert_passes(&guard, "app", "169.254.2.2 fe80::1", false);
            }
            assert_passes(&guard(&["fe80::1"]), "app", "fe80::1", true);
        }
    }

    #[test]
    fn no_allowance_opens_a_metadata_address() {
        let metadata = "169.254.169.254 169.254.170.2 169.254.170.23 100.100.100.200 fd00:ec2::254 \
                        fe80::a9fe:a9fe ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe";
        let mut allowances = vec!["169.254.0.0/16", "fe80::/10", "0.0.0.0/0", "::/0", "app"];
        allowances.extend(metadata.split_whitespace());
        assert_passes(&local(&allowances), "app", metadata, false);
        assert_passes(&hosted(&allowances), "app", metadata, false);
    }

    #[test]
    fn an_address_in_a_url_is_judged_however_it_is_spelled() {
        let check = |host| hosted(&[]).check_url(&format!("http://{host}/").parse().unwrap());
        for host in [
            "127.1",
            "2130706433",
            "0x7f000001",
            "0177.0.0.1",
            "[::1]",
            "a@10.0.0.1:80",
        ] {
            assert!(
                check(host).unwrap_err().contains("--webhook-allow"),
                "{host}"
            );
        }
        assert_eq!(check("app.example"), Ok(()));
    }

    #[test]
    fn an_allowance_that_is_no_address_range_or_name_is_refused() {
        for text in ["", "10.0.0.0/33", "http://app", "app:80"] {
            assert!(text.parse::<Allowance>().is_err(), "{text}");
        }
    }
}
