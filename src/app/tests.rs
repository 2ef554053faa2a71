//! One more dialect, which differs from Cleo and Penny wherever those two agree.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use reqwest::{Method, RequestBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Settings, catalog, prepare_to_serve};
use crate::engine::books::Books;
use crate::engine::records::events::resource;
use crate::engine::records::{Meta, record};
use crate::engine::requests::answer::{ErrorShape, Problem};
use crate::engine::requests::idempotency::{KeyUse, Policy, Scope};
use crate::engine::webhooks::format::WebhookFormat;
use crate::engine::webhooks::sender::client_for;
use crate::operation::Method::{Get, Post};
use crate::operation::dialect::{Advice, Dialect, Wire};
use crate::operation::{Nothing, Operation};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;

const FORM: &str = "application/x-www-form-urlencoded";

static TOY: Dialect = Dialect {
    name: "toy",
    register: |catalog| {
        let charge = Operation::new("toy_charge", Post, "/v1/tolls", charge);
        let operations = vec![
            charge.key(KeyUse::Optional),
            Operation::new("toy_invoices", Get, "/v1/invoices", invoices),
        ];
        catalog.add("Toy", operations);
        catalog.add_events::<Charge>();
    },
    open: |_, _| Box::pin(async { Ok(()) }),
    token_prefixes: &["toy_"],
    wire: Wire {
        body_format: "form data",
        media_type: FORM,
        read_body: |body| Ok(form_urlencoded::parse(body).collect()),
        write_body: |fields| Ok(format!("card={}", fields["card"].as_str().unwrap()).into()),
        masked_words: &["card"],
        read_token: |authorization| {
            let pair = BASE64_STANDARD.decode(authorization.strip_prefix("Basic ")?);
            Some(str::from_utf8(&pair.ok()?).ok()?.split(':').next()?.into())
        },
        key_header: "Toy-Key",
        replayed_header: "Toy-Replayed",
        other_headers: |_| vec![("Toy-Version", "1")],
        errors: ErrorShape {
            spec_prefix: "toy_",
            write: |_, problem| json!({"oops": problem}),
            read: |body| Problem::deserialize(&body.parse::<Value>().ok()?["oops"]).ok(),
            schema: |_| schemars::json_schema!({"required": ["oops"]}),
            ..ErrorShape::OURS
        },
        ..Wire::OURS
    },
    keys: Policy {
        scope: Scope::Business { stored_as: "toy" },
        stores_failure: |error| error.status >= 500,
        longest_key: 255,
        mismatch: Code::IdempotencyMismatch,
        failure_frees_key: false,
        retention: None,
        unconfirmed: None,
        about_key: "",
    },
    webhooks: WebhookFormat {
        body: |event| Ok(json!({"happened": event.kind}).to_string()),
        schema: |_, _| json!({"required": ["happened"]}),
        sign: |_, body, _, _| [("toy-signature".to_owned(), body.len().to_string())].into(),
        signed_headers: &[("toy-signature", "The body's length.")],
    },
    advice: Advice {
        missing_content_type: "Say that it is a form.",
        ..Advice::GENERAL
    },
    ..crate::penny::DIALECT
};

#[derive(Serialize, Deserialize, JsonSchema)]
struct Charge {
    meta: Meta<Self>,
}

record! { Charge in "tolls", name: "toll", id: meta.id, created: meta.created_at, }
resource!(Charge, version: meta, changes: ["created"]);

#[derive(Deserialize, JsonSchema)]
struct NewCharge {
    card: String,
}

async fn charge(books: &mut Books, input: NewCharge) -> Result<usize> {
    let meta = Meta::new(books);
    books.emit(&Charge { meta }, "created")?;
    Ok(input.card.len())
}

async fn invoices(_: &mut Books, _: Nothing) -> Result<&'static str> {
    Ok("toy")
}

struct Client(String);

impl Client {
    fn to(&self, method: Method, path: &str) -> RequestBuilder {
        let url = format!("{}{path}", self.0).parse().unwrap();
        client_for(&url)
            .no_proxy()
            .build()
            .unwrap()
            .request(method, url)
    }

    fn toy(&self, method: Method, path: &str) -> RequestBuilder {
        self.to(method, path).basic_auth("toy_1", Some(""))
    }

    /// A route of Cleo's or a control, in the same business.
    fn ours(&self, method: Method, path: &str) -> RequestBuilder {
        self.to(method, path).bearer_auth("toy_1")
    }

    fn charge(&self, key: &str, body: &'static str) -> RequestBuilder {
        let request = self.toy(Method::POST, "/v1/tolls").body(body);
        request.header("content-type", FORM).header("toy-key", key)
    }
}

async fn answer(request: RequestBuilder) -> Value {
    request.send().await.unwrap().json().await.unwrap()
}

fn with_server(test: impl AsyncFnOnce(&Client)) {
    actix_web::rt::System::new().block_on(async {
        let mut catalog = catalog();
        catalog.add_dialect(&TOY);
        let prepared = prepare_to_serve(catalog, Settings::in_memory()).await;
        let server = prepared.unwrap().start().unwrap();
        test(&Client(server.url().to_owned())).await;
        server.stop().await;
    });
}

#[test]
fn a_dialect_has_its_own_bodies_token_headers_and_masks() {
    with_server(async |client| {
        assert_eq!(answer(client.charge("k", "card=4242")).await, 4);
        let again = client.charge("k", "card=4242").send().await.unwrap();
        assert_eq!(again.headers()["toy-replayed"], "true");
        assert_eq!(again.headers()["toy-version"], "1");
        let journal = answer(client.ours(Method::GET, "/_sandbox/requests")).await;
        assert_eq!(journal["data"][0]["requestBody"], json!({"card": "****"}));
    });
}

#[test]
fn a_dialect_has_its_own_errors_wherever_they_arise() {
    with_server(async |client| {
        let fault = "before_reserve:error:503";
        for (request, code) in [
            (client.charge("k", "other=1"), "validation_error"),
            (
                client.charge("k", "").header("playmoney-fault", fault),
                "internal_error",
            ),
            (client.to(Method::POST, "/v1/tolls"), "unauthorized"),
            (client.toy(Method::GET, "/v1/tolls"), "method_not_allowed"),
            (client.toy(Method::GET, "/v1/nothing"), "not_found"),
        ] {
            assert_eq!(answer(request).await["oops"]["code"], code);
        }
    });
}

#[test]
fn a_dialect_says_which_failures_a_key_stores_and_shares_no_key_with_another() {
    with_server(async |client| {
        answer(client.charge("k", "other=1")).await;
        assert_eq!(
            answer(client.charge("k", "other=1")).await["oops"]["code"],
            "validation_error"
        );
        let timeline = answer(client.ours(Method::GET, "/_sandbox/idempotency-keys/k")).await;
        assert_eq!(timeline["scopes"][0]["scope"], "toy");
        assert_eq!(timeline["state"], "released");

        let faulted = client.charge("j", "card=1");
        let failure = answer(faulted.header("playmoney-fault", "after_reserve:error:500")).await;
        assert_eq!(failure["oops"]["code"], "internal_error");
        assert_eq!(answer(client.charge("j", "card=1")).await, failure);
        let deposit = client.ours(Method::POST, "/v1/balance/deposits");
        let deposit = deposit
            .header("idempotency-key", "j")
            .json(&json!({"amount": 5}));
        assert_eq!(answer(deposit).await["amount"], 5);
    });
}

#[test]
fn a_shared_path_goes_whole_to_the_tokens_own_dialect_or_else_to_the_first() {
    with_server(async |client| {
        assert_eq!(answer(client.toy(Method::GET, "/v1/invoices")).await, "toy");
        let write = answer(client.toy(Method::POST, "/v1/invoices")).await;
        assert_eq!(write["oops"]["code"], "method_not_allowed");
        let other = client.to(Method::GET, "/v1/invoices").bearer_auth("demo");
        assert_eq!(answer(other).await["data"], json!([]));
    });
}

#[test]
fn an_event_is_written_and_signed_as_its_dialect_says() {
    with_server(async |client| {
        let endpoint = client.ours(Method::POST, "/v1/webhook-endpoints");
        answer(endpoint.json(&json!({"url": "inbox:app"}))).await;
        answer(client.charge("k", "card=1")).await;
        let inbox = answer(client.ours(Method::GET, "/_sandbox/inbox/app?wait=30")).await;
        assert_eq!(inbox["data"][0]["body"], r#"{"happened":"toll.created"}"#);
        assert_eq!(inbox["data"][0]["headers"], json!({"toy-signature": "27"}));
    });
}

#[test]
fn the_audit_and_mcp_follow_the_dialect() {
    with_server(async |client| {
        let unmarked = client.toy(Method::POST, "/v1/tolls").body("card=1");
        answer(unmarked.header("content-type", "application/json")).await;
        let audit = answer(client.ours(Method::GET, "/_sandbox/audit")).await;
        assert_eq!(audit["findings"][0]["fix"], "Say that it is a form.");

        let tool = async |card: &str| {
            let params =
                json!({"name": "toy_charge", "arguments": {"card": card, "idempotencyKey": "k"}});
            let message =
                json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
            let reply = answer(client.ours(Method::POST, "/mcp?tools=toy").json(&message)).await;
            reply["result"]["content"][0]["text"]
                .as_str()
                .unwrap()
                .parse::<Value>()
                .unwrap()
        };
        assert_eq!(tool("123").await, 3);
        assert_eq!(tool("12").await["oops"]["code"], "idempotency_mismatch");
    });
}

#[test]
fn the_spec_follows_the_dialect() {
    let mut catalog = catalog();
    catalog.add_dialect(&TOY);
    let spec = crate::operation::openapi::document(&catalog);
    let charge = &spec["paths"]["/v1/tolls"]["post"];
    assert_eq!(charge["parameters"][0]["name"], "Toy-Key");
    assert!(charge["requestBody"]["content"][FORM].is_object());
    assert!(charge["responses"]["200"]["headers"]["Toy-Replayed"].is_object());
    let refusal = &spec["components"]["responses"]["toy_validation_error"]["content"];
    assert_eq!(refusal["application/json"]["schema"]["required"][0], "oops");
    let event = &spec["webhooks"]["toll.*"]["post"];
    assert_eq!(
        event["parameters"][0]["$ref"],
        "#/components/parameters/toy-signature"
    );
    assert_eq!(
        spec["paths"]["/v1/invoices"]["get"]["operationId"],
        "list_invoices"
    );
}
