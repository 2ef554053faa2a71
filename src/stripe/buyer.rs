//! What a buyer does on Stripe's own pages: paying in Checkout, and 3-D Secure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::cards::payment_methods;
use super::cards::test_cards::Card;
use super::conventions::money::currency_of;
use super::conventions::{errors, links};
use super::intents::{self, Action, Status};
use super::objects::kinds::{CUSTOMER, PAYMENT_INTENT, PAYMENT_METHOD, SESSION, SETUP_INTENT};
use super::objects::{Members, Object};
use super::{checkout, customers, payment_intents, setup_intents};
use crate::engine::books::Books;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "BuyerOutcome")]
    pub enum Outcome { Succeeded, Declined, RequiresAction }
}

/// How a buyer's step ended.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "BuyerStep")]
pub struct Step {
    pub outcome: Outcome,
    /// Why the card was declined.
    pub message: Option<String>,
    /// Where the buyer's browser goes next.
    pub redirect_to: Option<String>,
    /// The id of the PaymentIntent or the SetupIntent.
    pub intent: Option<String>,
}

/// What a page shows.
pub enum Visit {
    Checkout(Basket),
    Challenge {
        intent: String,
        amount: Option<String>,
        is_open: bool,
    },
}

pub struct Basket {
    pub session: String,
    /// `open`, `complete` or `expired`.
    pub status: String,
    /// Each item's name, quantity and amount.
    pub lines: Vec<(String, i64, String)>,
    pub total: String,
    pub email: Option<String>,
    /// Why the last card failed.
    pub problem: Option<String>,
    pub success_url: Option<String>,
    pub cancel_url: Option<String>,
}

/// The page of a Checkout Session's id, or of an intent's client secret.
pub async fn visit(books: &mut Books, secret: &str) -> Result<Option<Visit>> {
    let id = secret.rsplit_once("_secret_").map_or(secret, |it| it.0);
    let Some(object) = books.find::<Object>(&Id::new(id)).await? else {
        return Ok(None);
    };
    let (currency, id) = (currency_of(&object), id.to_owned());
    if object.kind.name != SESSION.name {
        let (amount, is_open) = (
            object.int("amount").map(|it| currency.show(it)),
            object.has("next_action"),
        );
        let challenge = Visit::Challenge {
            intent: id,
            amount,
            is_open,
        };
        return Ok(Some(challenge).filter(|_| object.text("client_secret") == Some(secret)));
    }
    let intent = Object::given(books, &PAYMENT_INTENT, &object, "payment_intent").await?;
    let text = |path| object.text(path).map(str::to_owned);
    let line = |it: &Value| {
        (
            it.text("description").unwrap_or_default().to_owned(),
            it.number("quantity"),
            currency.show(it.number("amount_total")),
        )
    };
    Ok(Some(Visit::Checkout(Basket {
        session: id,
        status: text("status").unwrap_or_default(),
        lines: object.items("line_items").iter().map(line).collect(),
        total: currency.show(object.number("amount_total")),
        email: text("customer_details.email"),
        problem: intent.and_then(|it| it.text("last_payment_error.message").map(str::to_owned)),
        success_url: success_url(&object),
        cancel_url: text("cancel_url"),
    })))
}

fn success_url(session: &Object) -> Option<String> {
    let url = session
        .text("success_url")?
        .replace("{CHECKOUT_SESSION_ID}", session.id.as_str());
    Url::parse(&url).ok().map(String::from)
}

/// A control's errors are in our words, and have our statuses.
fn in_our_words(error: Error) -> Error {
    let code = if error.code_name() == "resource_missing" {
        Code::NotFound
    } else {
        error.code
    };
    if error.members.is_some() {
        code.because(error.message)
    } else {
        error
    }
}

/// What a buyer types. `card` is a test number, or a name such as `pm_card_visa`.
pub struct Form<'a> {
    pub card: &'a str,
    pub email: Option<&'a str>,
    pub name: Option<&'a str>,
}

pub async fn pay(books: &mut Books, session: &str, form: Form<'_>) -> Result<Step> {
    try_to_pay(books, session, form).await.map_err(in_our_words)
}

async fn try_to_pay(books: &mut Books, id: &str, form: Form<'_>) -> Result<Step> {
    let mut session = Object::load(books, &SESSION, id, "id").await?;
    checkout::check_open(&session)?;
    customers::check_email(form.email, "email")?;
    let email = form
        .email
        .or(session.text("customer_details.email"))
        .unwrap_or("buyer@example.com")
        .to_owned();
    session.put(
        "customer_details",
        checkout::customer_details(Some(&email), form.name),
    );
    let keeps_card = session.has("payment_intent_data.setup_future_usage");
    if !session.has("customer") && (keeps_card || session.at("customer_creation") == "always") {
        let customer =
            customers::create(books, &json!({"email": email, "name": form.name})).await?;
        session.put("customer", customer.id.as_str());
    }
    if session.number("amount_total") == 0 {
        return complete(books, &mut session, "no_payment_required");
    }

    let card = Card::named("pm_card_", form.card)
        .map_or_else(|| payment_methods::test_card(form.card), Ok)?;
    let mut method = Object::new(books, &PAYMENT_METHOD);
    payment_methods::describe_by_name(books, &mut method, card);
    method.apply(
        &json!({"billing_details": {"email": email, "name": form.name}}),
        "",
    )?;
    let mut intent = intent_of(books, &mut session).await?;
    intent.set(json!({"payment_method": method.id, "is_authenticated": false}));
    let decline = payment_intents::attempt(books, &mut intent, Some(method), &Value::Null).await?;
    go_on(books, &mut session, &intent, decline)
}

/// A session has one intent, which is made when its buyer first tries a card.
async fn intent_of(books: &mut Books, session: &mut Object) -> Result<Object> {
    if let Some(intent) = Object::given(books, &PAYMENT_INTENT, session, "payment_intent").await? {
        return Ok(intent);
    }
    Object::given(books, &CUSTOMER, session, "customer").await?;
    let mut terms = session
        .at("payment_intent_data")
        .as_object()
        .cloned()
        .unwrap_or_default();
    terms.insert("amount".to_owned(), session.at("amount_total").clone());
    for name in [
        "currency",
        "customer",
        "payment_method_options",
        "payment_method_types",
    ] {
        terms.insert(name.to_owned(), session.at(name).clone());
    }
    let (mut intent, _) = payment_intents::prepare(books, &terms.into()).await?;
    intent.put("session", session.id.as_str());
    session.put("payment_intent", intent.id.as_str());
    Ok(intent)
}

/// Where an attempt on a session's intent leaves the session and its buyer.
fn go_on(
    books: &mut Books,
    session: &mut Object,
    intent: &Object,
    decline: Option<Error>,
) -> Result<Step> {
    let (outcome, page) = match Status::of(intent)? {
        Status::Succeeded => return complete(books, session, "paid"),
        Status::RequiresCapture => return complete(books, session, "unpaid"),
        Status::RequiresAction => (
            Outcome::RequiresAction,
            intent.text("client_secret").unwrap_or_default(),
        ),
        Status::RequiresPaymentMethod | Status::RequiresConfirmation | Status::Canceled => {
            (Outcome::Declined, session.id.as_str())
        }
    };
    let redirect_to = Some(links::page(books, page));
    session.save(books)?;
    Ok(Step {
        outcome,
        message: decline.map(|it| it.message),
        redirect_to,
        intent: Some(intent.id.to_string()),
    })
}

fn complete(books: &mut Books, session: &mut Object, payment_status: &str) -> Result<Step> {
    books.unschedule(&session.id);
    session.set(json!({"status": "complete", "payment_status": payment_status, "url": null}));
    session.save_as(books, "completed")?;
    Ok(Step {
        outcome: Outcome::Succeeded,
        message: None,
        redirect_to: success_url(session),
        intent: session.text("payment_intent").map(str::to_owned),
    })
}

/// Passes or fails the 3-D Secure challenge that an intent waits for.
pub async fn authenticate(books: &mut Books, intent: &str, passes: bool) -> Result<Step> {
    try_to_authenticate(books, intent, passes)
        .await
        .map_err(in_our_words)
}

async fn try_to_authenticate(books: &mut Books, id: &str, passes: bool) -> Result<Step> {
    let is_setup = id.starts_with(SETUP_INTENT.prefix);
    let kind = if is_setup {
        &SETUP_INTENT
    } else {
        &PAYMENT_INTENT
    };
    let mut intent = Object::load(books, kind, id, "id").await?;
    intents::check(&intent, Action::Authenticate)?;
    intent.set(json!({"is_authenticated": true, "next_action": null}));
    let decline = if !passes {
        let method = Object::named(books, &PAYMENT_METHOD, &intent).await?;
        let error = errors::refused(
            "We are unable to authenticate your payment method. Choose another, or try again.",
        );
        Some(intents::fail(
            books,
            &mut intent,
            &method,
            error.member("code", format!("{}_authentication_failure", kind.name)),
        )?)
    } else if is_setup {
        setup_intents::attempt(books, &mut intent, None, &Value::Null).await?
    } else if intent.at("confirmation_method") == "manual" {
        intent.set(json!({"status": Status::RequiresConfirmation}));
        intent.save(books).map(|()| None)?
    } else {
        payment_intents::attempt(books, &mut intent, None, &Value::Null).await?
    };
    if let Some(mut session) = Object::given(books, &SESSION, &intent, "session").await? {
        return go_on(books, &mut session, &intent, decline);
    }
    let mut url = intent.text("return_url").and_then(|it| Url::parse(it).ok());
    if let Some(url) = &mut url {
        url.query_pairs_mut()
            .append_pair(kind.name, id)
            .append_pair(
                &format!("{}_client_secret", kind.name),
                intent.text("client_secret").unwrap_or_default(),
            )
            .append_pair(
                "redirect_status",
                if decline.is_some() {
                    "failed"
                } else {
                    "succeeded"
                },
            );
    }
    Ok(Step {
        outcome: if decline.is_some() {
            Outcome::Declined
        } else {
            Outcome::Succeeded
        },
        message: decline.map(|it| it.message),
        redirect_to: url.map(String::from),
        intent: Some(id.to_owned()),
    })
}
