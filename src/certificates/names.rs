//! The names for which the local authority may sign. None is public, so its key cannot be used to
//! pose as a real provider.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;
use rcgen::{CidrSubnet, GeneralSubtree, NameConstraints};

/// Each with the names below it. A kept authority has these lists in it, so they cannot grow.
pub const DOMAINS: [&str; 6] = [
    "localhost",
    "playmoney",
    "test",
    "local",
    "internal",
    "home.arpa",
];

const NETWORKS: [IpNet; 6] = [
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::new(127, 0, 0, 0)), 8),
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::new(10, 0, 0, 0)), 8),
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::new(172, 16, 0, 0)), 12),
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::new(192, 168, 0, 0)), 16),
    IpNet::new_assert(IpAddr::V6(Ipv6Addr::LOCALHOST), 128),
    IpNet::new_assert(IpAddr::V6(Ipv6Addr::new(0xfc00, 0, 0, 0, 0, 0, 0, 0)), 7),
];

/// In every certificate: this machine, as it is called here and from a container.
pub(super) const USUAL: [&str; 5] = [
    "localhost",
    "127.0.0.1",
    "::1",
    "playmoney",
    "host.docker.internal",
];

/// `name` is an IP address with no brackets, or a host name in lower case that may start with `*.`.
pub fn is_permitted(name: &str) -> bool {
    if let Ok(address) = name.parse::<IpAddr>() {
        return NETWORKS.iter().any(|it| it.contains(&address));
    }
    let is_within = |domain: &&str| {
        name.strip_suffix(domain)
            .is_some_and(|it| it.is_empty() || it.ends_with('.'))
    };
    // Clients refuse a wildcard over a whole top-level domain.
    let is_too_wide = name.strip_prefix("*.").is_some_and(|it| !it.contains('.'));
    name.is_ascii() && !is_too_wide && DOMAINS.iter().any(is_within)
}

pub(super) fn constraints() -> NameConstraints {
    let domains = DOMAINS.map(|it| GeneralSubtree::DnsName(it.to_owned()));
    let networks = NETWORKS.map(|it| CidrSubnet::from_addr_prefix(it.addr(), it.prefix_len()));
    NameConstraints {
        permitted_subtrees: [domains, networks.map(GeneralSubtree::IpAddress)].concat(),
        excluded_subtrees: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_private_names_are_permitted() {
        for name in USUAL.iter().chain(&["pay.test", "*.shop.test", "10.1.2.3"]) {
            assert!(is_permitted(name), "{name}");
        }
        for name in ["api.stripe.com", "latest", "*.test", "*", "192.0.2.1", "::"] {
            assert!(!is_permitted(name), "{name}");
        }
    }
}
