//! With `--admin-token`, a server is for a team: only known tokens get in, each to its own business.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::harness::{Business, Request, Server};

const ADMIN: &str = "the-admin-token";

fn hosted(flags: &[&str]) -> Server {
    Server::with_flags(&[&["--admin-token", ADMIN], flags].concat())
}

fn open(server: &Server) -> Business {
    let opened = server
        .business_of(ADMIN)
        .post("/_sandbox/businesses")
        .send()
        .expect(201);
    let business = server.business_of(&opened.string("token"));
    assert_eq!(business.read("/_sandbox/business").id(), opened.id());
    business
}

#[test]
fn a_stranger_is_refused_before_a_large_body_is_read() {
    let server = hosted(&[]);
    let mut socket = TcpStream::connect(server.address()).unwrap();
    let head = "PUT /_sandbox/snapshot HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer nobody\r\n\
                Content-Length: 100000000\r\n\r\n{";
    socket.write_all(head.as_bytes()).unwrap();
    let mut start = [0; 12];
    socket.read_exact(&mut start).unwrap();
    assert_eq!(&start, b"HTTP/1.1 401");
}

#[test]
fn only_the_admin_opens_a_business() {
    let server = hosted(&[]);
    server
        .business()
        .get("/v1/balance")
        .send()
        .expect_error(401, "unauthorized");
    server
        .business()
        .post("/_sandbox/businesses")
        .send()
        .expect_error(401, "unauthorized");
    let member = open(&server);
    assert_eq!(member.available(), 1_000_000);
    member
        .post("/_sandbox/businesses")
        .send()
        .expect_error(403, "forbidden");

    let local = Server::start();
    local
        .business()
        .post("/_sandbox/businesses")
        .send()
        .expect_error(403, "forbidden");
}

#[test]
fn a_deleted_business_takes_its_tokens_with_it() {
    let server = hosted(&[]);
    let member = open(&server);
    let second = member
        .post("/_sandbox/tokens")
        .send()
        .expect(201)
        .string("token");
    let second = server.business_of(&second);
    second.read("/v1/balance");
    member.delete("/_sandbox/business").send().expect(204);
    for gone in [member, second] {
        gone.get("/v1/balance")
            .send()
            .expect_error(401, "unauthorized");
    }
}

#[test]
fn an_idle_business_is_removed_only_for_time_in_which_a_server_ran() {
    const MINUTE: i64 = 60_000;
    let mut server = hosted(&["--remove-idle-after", "1h"]);
    let (away, busy, idle) = (open(&server), open(&server), open(&server));
    let idle_id = idle.read("/_sandbox/business").id();
    let number = |id: &str| i64::from_str_radix(&id["business_".len()..], 16).unwrap();
    let ids = [&away.read("/_sandbox/business").id(), &idle_id].map(|id| number(id));
    server.stop();

    // Two servers ran together for the first 70 minutes of 1970, and none has since.
    server.database.execute(&format!(
        "INSERT INTO uptime VALUES (1, 0, {end}), (2, 0, {end}); \
         UPDATE businesses SET seen_wall = {} WHERE id = {}; \
         UPDATE businesses SET seen_wall = {MINUTE} WHERE id = {}",
        20 * MINUTE,
        ids[0],
        ids[1],
        end = 70 * MINUTE,
    ));
    server.restart();
    server.await_log(&format!("removed {idle_id}"));
    idle.get("/v1/balance")
        .send()
        .expect_error(401, "unauthorized");
    away.read("/v1/balance");
    busy.read("/v1/balance");
}

#[test]
fn the_time_that_a_server_is_suspended_makes_no_business_idle() {
    use rustix::process::{Signal, kill_process};
    let server = hosted(&["--remove-idle-after", "5s"]);
    let id = open(&server).read("/_sandbox/business").id();
    kill_process(server.pid(), Signal::STOP).unwrap();
    // Wall time is what is under test.
    std::thread::sleep(std::time::Duration::from_millis(5_500));
    kill_process(server.pid(), Signal::CONT).unwrap();
    let woken = std::time::Instant::now();
    server.await_log(&format!("removed {id}"));
    assert!(woken.elapsed().as_millis() >= 1_000);
}

/// What only the owner's business holds: its name, a key, a contact and an inbox.
const SECRET: &str = "owners-only";

struct Operation {
    method: String,
    template: String,
    tool: String,
    example: Value,
}

fn catalog(server: &Server) -> Vec<Operation> {
    let spec = server.request("GET", "/openapi.yaml").send().text;
    let spec: Value = serde_saphyr::from_str(&spec).unwrap();
    let mut operations = Vec::new();
    for (template, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let example = &operation["requestBody"]["content"]["application/json"]["example"];
            operations.push(Operation {
                method: method.to_uppercase(),
                template: template.clone(),
                tool: operation["operationId"].as_str().unwrap().to_owned(),
                example: if example.is_object() {
                    example.clone()
                } else {
                    json!({})
                },
            });
        }
    }
    // Last, because it ends the business that calls it.
    operations.sort_by_key(|it| it.tool == "sandbox_delete_business");
    operations
}

/// A business with one of everything.
fn furnish(owner: &Business) {
    owner
        .put("/_sandbox/fixture")
        .json(json!({"builtin": "demo"}))
        .send()
        .expect(200);
    owner
        .put("/_sandbox/clock")
        .json(json!({"frozen": true}))
        .send()
        .expect(200);
    owner.configure(json!({"name": SECRET}));
    owner
        .post("/v1/webhook-endpoints")
        .json(json!({"url": format!("inbox:{SECRET}")}))
        .send()
        .expect(201);
    owner.add_rule(json!({"event": "card.closed", "action": "drop"}));
    owner
        .post("/v1/contacts")
        .key(SECRET)
        .json(json!({"name": SECRET}))
        .send()
        .expect(201);
    owner.advance_seconds(0);
    owner
        .transfer("1.00")
        .fault("before_reserve:hold:hangUp")
        .try_send()
        .unwrap_err();
}

/// The same business, under a Stripe key.
fn for_stripe(server: &Server, business: &Business, key: &str) -> Business {
    let adding = business
        .post("/_sandbox/tokens")
        .json(json!({"token": key}));
    adding.send().expect(201);
    server.business_of(key)
}

fn furnish_stripe(owner: &Business) {
    for (path, form) in [
        ("customers", format!("name={SECRET}")),
        (
            "payment_intents",
            "amount=500&currency=usd&confirm=true&payment_method=pm_card_createDispute".to_owned(),
        ),
        ("setup_intents", String::new()),
        (
            "prices",
            format!("currency=usd&unit_amount=500&product_data[name]={SECRET}"),
        ),
        (
            "webhook_endpoints",
            "url=inbox:shop&enabled_events[]=payout.paid".to_owned(),
        ),
    ] {
        owner.post(&format!("/v1/{path}?{form}")).send().expect(200);
    }
    owner.advance_seconds(0);
}

/// Every read that takes no id, but for those that the reading itself changes.
fn survey(owner: &[Business; 2], operations: &[Operation]) -> Vec<(String, Value)> {
    let is_steady = |path: &str| {
        ![
            "{",
            "/search",
            "/requests",
            "/audit",
            "/snapshot",
            "reference",
        ]
        .iter()
        .any(|it| path.contains(it))
    };
    let reads = operations
        .iter()
        .filter(|it| it.method == "GET" && is_steady(&it.template));
    reads
        .map(|it| {
            (
                it.template.clone(),
                it.caller(owner).read(&it.template).json,
            )
        })
        .collect()
}

/// The id of the newest item of each list, under a name that the controls' paths share.
fn newest_ids(survey: &[(String, Value)]) -> HashMap<String, String> {
    let newest = |(path, list): &(String, Value)| {
        let item = &list["data"][0];
        let id = ["id", "transaction_id", "card_id"]
            .iter()
            .find_map(|name| item[name].as_str())?;
        Some((collection(path), id.to_owned()))
    };
    survey.iter().filter_map(newest).collect()
}

fn collection(path: &str) -> String {
    let path = path.split("/{").next().unwrap();
    path.trim_start_matches("/v1")
        .trim_start_matches("/_sandbox")
        .replace('-', "/")
}

impl Operation {
    fn is_stripes(&self) -> bool {
        self.tool.starts_with("stripe_")
    }

    /// Of a business's two tokens, the one for this operation.
    fn caller<'a>(&self, tokens: &'a [Business; 2]) -> &'a Business {
        &tokens[usize::from(self.is_stripes())]
    }

    /// The REST request and the MCP call, aimed at the owner's ids in both path and body.
    fn aimed_at(&self, ids: &HashMap<String, String>, caller: &Business) -> [Request; 2] {
        let mut arguments = self.example.clone();
        for value in arguments.as_object_mut().unwrap().values_mut() {
            let kind = value
                .as_str()
                .and_then(|it| it.split_once('_'))
                .map(|(kind, _)| format!("{kind}_"));
            if let Some(id) = kind.and_then(|kind| ids.values().find(|id| id.starts_with(&kind))) {
                *value = json!(id);
            }
        }
        let (body, mut path) = (arguments.clone(), self.template.clone());
        if let Some(parameter) = self.template.split(['{', '}']).nth(1) {
            let id = ids.get(&collection(&path)).map_or(SECRET, String::as_str);
            path = path.replace(&format!("{{{parameter}}}"), id);
            arguments[parameter] = json!(id);
        }
        let params = json!({"name": self.tool, "arguments": arguments});
        let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
        let rest = caller.request(&self.method, &path);
        let rest = if self.is_stripes() {
            rest
        } else {
            rest.json(body)
        };
        [
            if path.contains("/webhook-endpoints") {
                rest
            } else {
                rest.keyed()
            },
            caller
                .post("/mcp?tools=cleo,penny,stripe,sandbox")
                .json(call),
        ]
    }
}

#[test]
fn another_business_and_a_stranger_learn_and_change_nothing_through_any_operation() {
    let server = hosted(&[]);
    let (owner, other, stranger) = (open(&server), open(&server), server.business());
    furnish(&owner);
    let owner = [owner.clone(), for_stripe(&server, &owner, "sk_test_owner")];
    let other = [other.clone(), for_stripe(&server, &other, "sk_test_other")];
    furnish_stripe(&owner[1]);
    let operations = catalog(&server);
    let before = survey(&owner, &operations);
    let ids = newest_ids(&before);
    assert!(operations.len() > 80 && ids.len() >= 21, "{ids:?}");

    for operation in &operations {
        for mut request in operation.aimed_at(&ids, &stranger) {
            request.send().expect(401);
            request.headers.retain(|(name, _)| name != "Authorization");
            request.send().expect(401);
        }
        for request in operation.aimed_at(&ids, operation.caller(&other)) {
            let reply = request.send();
            if reply.status < 300 && reply["result"]["isError"] != true {
                let shows = |text: &str| reply.text.contains(text);
                let is_inbox = operation.tool == "sandbox_read_inbox";
                assert!(
                    !operation.template.contains('{') || is_inbox,
                    "{request:?}: {reply:?}"
                );
                assert!(
                    !shows(SECRET) && !ids.values().any(|id| shows(id)),
                    "{request:?}: {reply:?}"
                );
            }
        }
        // Its journal would echo the ids that it has tried, and its rules would fault its calls.
        other[0]
            .post("/_sandbox/reset")
            .json(json!({"empty": true}))
            .send();
    }
    assert_eq!(survey(&owner, &operations), before);
}
