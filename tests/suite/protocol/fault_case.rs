//! The ways in which one fault can reach one write.

use serde_json::json;

use super::client::{Client, TRANSPORTS, WRITES, Write};
use crate::harness::{Reply, Request, Server};

/// One request with a fault coming to it, by header or by rule, in a business of its own.
pub struct Case {
    pub client: Client,
    pub write: Write,
    pub faulted: Request,
}

impl Case {
    /// Every transport, kind of write and way to ask, for a fault in the header's form.
    pub fn all(server: &Server, fault: &str) -> Vec<Self> {
        let mut parts = fault.split(':');
        let mut rule = json!({"phase": parts.next(), "action": parts.next()});
        if let Some(number) = parts.next() {
            let is_delay = rule["action"] == "delay";
            rule[if is_delay { "seconds" } else { "status" }] = number.parse().unwrap();
        }
        let mut cases = Vec::new();
        for transport in TRANSPORTS {
            for (write, by_rule) in WRITES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                let client = Client::new(server, transport);
                let mut faulted = client.write(write).key("k");
                if by_rule {
                    client.add_rule_for(&faulted, rule.clone());
                } else {
                    faulted = faulted.fault(fault);
                }
                cases.push(Self {
                    client,
                    write,
                    faulted,
                });
            }
        }
        cases
    }

    pub fn retry(&self) -> Reply {
        println!("{:?}, {:?}", self.client.transport, self.faulted.headers);
        self.client.send(&self.client.write(self.write).key("k"))
    }

    pub fn effects(&self) -> usize {
        self.client.effects(self.write)
    }
}
