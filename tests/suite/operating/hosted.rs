//! With `--admin-token`, a server is for a team: only known tokens get in, each to its own business.

use serde_json::{Value, json};

use crate::harness::{Business, Reply, Server};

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
fn an_idle_business_is_removed_and_one_in_use_stays() {
    let server = hosted(&["--remove-idle-after", "1h"]);
    let (idle, busy) = (open(&server), open(&server));
    let idle_id = idle.read("/_sandbox/business").id();
    let number = i64::from_str_radix(idle_id.trim_start_matches("business_"), 16).unwrap();
    server.database.execute(&format!(
        "UPDATE businesses SET seen_wall = 0 WHERE id = {number}"
    ));

    let mut server = server;
    // A server sweeps when it starts, and then once a minute.
    server.restart();
    for _ in 0..600 {
        if server.log().contains(&format!("removed {idle_id}")) {
            break;
        }
        busy.read("/_sandbox/holds?wait=0.1");
    }
    idle.get("/v1/balance")
        .send()
        .expect_error(401, "unauthorized");
    busy.read("/v1/balance");
}

/// Every operation in the spec, as its method, path, tool name and example body.
fn catalog(server: &Server) -> Vec<(String, String, String, Value)> {
    let spec: Value =
        serde_saphyr::from_str(&server.request("GET", "/openapi.yaml").send().text).unwrap();
    let mut operations = Vec::new();
    for (path, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let example = &operation["requestBody"]["content"]["application/json"]["example"];
            let name = operation["operationId"].as_str().unwrap().to_owned();
            operations.push((method.to_uppercase(), path.clone(), name, example.clone()));
        }
    }
    operations
}

#[test]
fn another_business_and_a_stranger_learn_and_change_nothing_through_any_operation() {
    const SECRET: &str = "owners-only";
    let server = hosted(&[]);
    let (owner, other) = (open(&server), open(&server));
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
    let _held = owner.transfer("1.00").fault("before_reserve:hold").start();
    owner.await_hold();

    let operations = catalog(&server);
    assert!(operations.len() > 80);
    let is_plain_read = |method: &str, path: &str| {
        method == "GET"
            && !path.contains('{')
            && !["requests", "audit", "reference"]
                .iter()
                .any(|it| path.ends_with(it))
    };
    let look = || -> Vec<Reply> {
        let reads = operations
            .iter()
            .filter(|(method, path, ..)| is_plain_read(method, path));
        reads.map(|(_, path, ..)| owner.read(path)).collect()
    };
    let before = look();
    let id_in = |item: &Value| {
        ["id", "transaction_id", "card_id"]
            .iter()
            .find_map(|it| item[it].as_str().map(String::from))
    };
    let mut ids: Vec<_> = before
        .iter()
        .filter_map(|list| id_in(&list["data"][0]))
        .collect();
    assert!(ids.len() > 10, "{ids:?}");
    let owners_ids = ids.clone();
    ids.push(SECRET.to_owned());

    // Last, because it ends the other business.
    let (deletion, rest): (Vec<_>, Vec<_>) = operations
        .iter()
        .partition(|it| it.2 == "sandbox_delete_business");
    for (method, template, tool, example) in rest.into_iter().chain(deletion) {
        let parameter = template.split(['{', '}']).nth(1);
        for id in ids
            .iter()
            .take(if parameter.is_some() { ids.len() } else { 1 })
        {
            let path = template.replace(&format!("{{{}}}", parameter.unwrap_or_default()), id);
            let mut arguments = if example.is_null() {
                json!({})
            } else {
                example.clone()
            };
            let rest = other.request(method, &path).json(arguments.clone());
            server.request(method, &path).send().expect(401);
            server.business().request(method, &path).send().expect(401);

            if let Some(parameter) = parameter {
                arguments[parameter] = json!(id);
            }
            let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}});
            let mcp = |caller: &Business| {
                let request = caller.post("/mcp?tools=cleo,penny,sandbox");
                request
                    .header("Accept", "application/json, text/event-stream")
                    .json(call.clone())
            };
            mcp(&server.business()).send().expect(401);
            other.delete("/_sandbox/faults").send();
            for reply in [mcp(&other).send(), rest.keyed().send()] {
                let is_echo =
                    parameter.is_some() || path.contains("/requests") || path.contains("/audit");
                let leaks = owners_ids
                    .iter()
                    .map(String::as_str)
                    .chain([SECRET])
                    .any(|it| reply.text.contains(it));
                let found = parameter.is_some()
                    && reply.status < 300
                    && !reply.text.contains("\"isError\":true");
                assert!(!leaks || is_echo, "{method} {path}: {reply:?}");
                assert!(
                    !found || path.contains("/inbox/") && !reply.text.contains("webhook-id"),
                    "{method} {path}: {reply:?}"
                );
            }
        }
    }
    let texts = |replies: Vec<Reply>| replies.into_iter().map(|it| it.text).collect::<Vec<_>>();
    assert_eq!(texts(look()), texts(before));
}
