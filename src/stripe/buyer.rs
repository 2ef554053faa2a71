//! What a buyer does, as controls: paying in Checkout, answering 3-D Secure, and disputing a payment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cards::payment_methods;
use super::cards::test_cards::Card;
use super::conventions::links;
use super::intents::{self, Action, Status};
use super::prelude::*;
use super::{checkout, customers, disputes, payment_intents, setup_intents};
use crate::operation::Method::Post;
use crate::primitives::error::Code;
use crate::primitives::text::Email;
use crate::primitives::time::DAY;

pub const PAY: &str = "sandbox_pay_checkout_session";
pub const AUTHENTICATE: &str = "sandbox_authenticate_intent";

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let pay = async |books: &mut Books, input| pay(books, input).await.map_err(in_our_words);
    let authenticate = async |books: &mut Books, input| authenticate(books, input).await.map_err(in_our_words);
    let dispute = async |books: &mut Books, input| dispute(books, input).await.map_err(in_our_words);
    vec![
        Operation::new(PAY, Post, "/_sandbox/checkout-sessions/{id}/pay", pay).awaiting_webhooks()
            .about("Pay an open Checkout Session as its buyer.").refuses(&[Code::CardDeclined, Code::InvalidState]),
        Operation::new(AUTHENTICATE, Post, "/_sandbox/intents/{id}/authenticate", authenticate).awaiting_webhooks()
            .about("Answer the 3-D Secure challenge of an intent that `requires_action`.").refuses(&[Code::InvalidState]),
        Operation::new("sandbox_dispute_intent", Post, "/_sandbox/intents/{id}/dispute", dispute).awaiting_webhooks()
            .about("Dispute what is left of a captured PaymentIntent or charge, as its buyer.").refuses(&[Code::InvalidState]),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Purchase {
    id: String,
    /// A test card's number, or its name. The default is `pm_card_visa`.
    card: Option<String>,
    /// The default is the session's, or else buyer@example.com.
    email: Option<Email>,
    name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Challenge {
    id: String,
    /// Whether the buyer fails it.
    fail: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Complaint {
    id: String,
    /// Whether the dispute opens only a day from now.
    later: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DisputedCharge {
    charge_id: String,
    /// Null until it has opened.
    dispute_id: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BuyerStep {
    /// That of the PaymentIntent or the SetupIntent.
    pub status: String,
    /// Why the card was declined, if it was.
    pub decline: Option<String>,
    /// Where the buyer's browser goes next.
    pub redirect_to: Option<String>,
}

fn step(status: Status, decline: Option<Error>, redirect_to: Option<String>) -> BuyerStep {
    BuyerStep {
        status: status.to_string(),
        decline: decline.map(|it| it.message),
        redirect_to,
    }
}

/// A control's errors have our codes and our statuses.
fn in_our_words(error: Error) -> Error {
    match (&error.members, error.code_name().as_str()) {
        (None, _) => error,
        (_, "resource_missing") => Code::NotFound.because(error.message),
        _ => error.code.because(error.message),
    }
}

/// What a page is about: the Checkout Session of an id, or the intent of a client secret.
pub async fn visit(books: &mut Books, secret: &str) -> Result<Option<Object>> {
    let Some((id, _)) = secret.rsplit_once("_secret_") else {
        return SESSION.find(books, secret).await;
    };
    let intent = books.find::<Object>(&Id::new(id)).await?;
    Ok(intent.filter(|it| it.at("client_secret") == secret))
}

pub fn return_address(session: &Value) -> Option<String> {
    address_for(session.text("id")?, session.text("success_url")?)
}

/// Set once a session is complete.
pub fn success_url(session: &Object) -> Option<String> {
    address_for(session.id.as_str(), session.text("success_url")?)
        .filter(|_| session.at("status") == "complete")
}

fn address_for(session_id: &str, template: &str) -> Option<String> {
    let url = url::Url::parse(&template.replace("{CHECKOUT_SESSION_ID}", session_id));
    Some(url.ok()?.into())
}

async fn pay(books: &mut Books, form: Purchase) -> Result<BuyerStep> {
    let session = &mut SESSION.load(books, &form.id, "id").await?;
    refusals::NOT_OPEN.when(session.at("status") != "open")?;
    let typed = json!({"email": form.email});
    let email = typed
        .text("email")
        .or(session.text("customer_details.email"));
    let buyer = json!({"email": email.unwrap_or("buyer@example.com"), "name": form.name.as_deref().or(session.text("customer_details.name"))});
    let details = checkout::customer_details(buyer.string("email"), buyer.text("name"));
    session.put("customer_details", details);
    let keeps_card = session.has("payment_intent_data.setup_future_usage");
    if !session.has("customer") && (keeps_card || session.at("customer_creation") == "always") {
        let customer = customers::create(books, &buyer).await?;
        session.put("customer", customer.id.as_str());
    }
    if session.number("amount_total") == 0 {
        complete(books, session, "no_payment_required")?;
        return Ok(step(Status::Succeeded, None, success_url(session)));
    }

    let card = form.card.as_deref().unwrap_or("pm_card_visa");
    let card =
        Card::named("pm_card_", card).map_or_else(|| payment_methods::test_card(card), Ok)?;
    let mut method = payment_methods::of_test_card(books, PAYMENT_METHOD.prefix, card);
    method.patch("billing_details", &buyer);
    method.save(books)?;
    let intent = &mut intent_of(books, session).await?;
    intents::change(books, intent, &json!({"payment_method": method.id})).await?;
    let decline = payment_intents::attempt(books, intent, &Value::Null).await?;
    go_on(books, session, intent, decline)
}

/// A session has one intent, which is made when its buyer first tries a card.
async fn intent_of(books: &mut Books, session: &mut Object) -> Result<Object> {
    if let Some(intent) = PAYMENT_INTENT.given(books, session).await? {
        return Ok(intent);
    }
    let data = session.at("payment_intent_data").as_object();
    let mut terms = data.cloned().unwrap_or_default();
    let shared = "currency customer payment_method_options payment_method_types".split(' ');
    terms.extend(shared.map(|name| (name.to_owned(), session.at(name).clone())));
    terms.insert("amount".to_owned(), session.at("amount_total").clone());
    let mut intent = intents::new(books, &PAYMENT_INTENT, &terms.into()).await?;
    intent.put("session", session.id.as_str());
    session.put("payment_intent", intent.id.as_str());
    Ok(intent)
}

type Decline = Option<Error>;

/// Where an attempt on a session's intent leaves the session and its buyer.
fn go_on(
    books: &mut Books,
    session: &mut Object,
    intent: &Object,
    why: Decline,
) -> Result<BuyerStep> {
    let (status, challenge) = (Status::of(intent)?, intent.string("client_secret"));
    match status {
        Status::Succeeded => complete(books, session, "paid")?,
        Status::RequiresCapture => complete(books, session, "unpaid")?,
        _ => session.save(books)?,
    }
    let challenge = (status == Status::RequiresAction).then(|| links::page(books, challenge));
    let again = session.text("url").map(str::to_owned);
    Ok(step(
        status,
        why,
        challenge.or(again).or(success_url(session)),
    ))
}

fn complete(books: &mut Books, session: &mut Object, payment_status: &str) -> Result<()> {
    books.unschedule(&session.id);
    session.set(json!({"status": "complete", "payment_status": payment_status, "url": null}));
    session.save_as(books, "completed")
}

async fn authenticate(books: &mut Books, Challenge { id, fail }: Challenge) -> Result<BuyerStep> {
    let is_setup = id.starts_with(SETUP_INTENT.prefix);
    let kind = if is_setup {
        &SETUP_INTENT
    } else {
        &PAYMENT_INTENT
    };
    let intent = &mut kind.load(books, &id, "id").await?;
    intents::check(intent, Action::Authenticate)?;
    intent.set(json!({"is_authenticated": true, "next_action": null}));
    let decline = if fail == Some(true) {
        let method = PAYMENT_METHOD.named(books, intent).await?;
        let code = format!("{}_authentication_failure", kind.name);
        let error = refusals::FAILED_CHALLENGE.with(&[]).member("code", code);
        Some(intents::fail(books, intent, &method, error)?)
    } else if is_setup {
        setup_intents::attempt(books, intent, &Value::Null).await?
    } else if intent.at("confirmation_method") == "manual" {
        intent.set(json!({"status": Status::RequiresConfirmation}));
        intent.save(books).map(|()| None)?
    } else {
        payment_intents::attempt(books, intent, &Value::Null).await?
    };
    if let Some(mut session) = SESSION.given(books, intent).await? {
        return go_on(books, &mut session, intent, decline);
    }
    let result = decline.as_ref().map_or("succeeded", |_| "failed");
    let back = url::Url::parse(intent.string("return_url")).map(|mut url| {
        let secret = format!("{}_client_secret", kind.name);
        let pairs = [
            (kind.name, &*id),
            (&secret, intent.string("client_secret")),
            ("redirect_status", result),
        ];
        url.query_pairs_mut().extend_pairs(pairs);
        url.into()
    });
    Ok(step(Status::of(intent)?, decline, back.ok()))
}

async fn dispute(books: &mut Books, Complaint { id, later }: Complaint) -> Result<DisputedCharge> {
    let charge = if id.starts_with(CHARGE.prefix) {
        Some(CHARGE.load(books, &id, "id").await?)
    } else {
        let intent = PAYMENT_INTENT.load(books, &id, "id").await?;
        CHARGE.find(books, intent.string("latest_charge")).await?
    };
    let charge = charge.filter(|it| disputes::disputable(it) > 0);
    let why = "This payment is not captured, or has been refunded or disputed already.";
    let mut charge = charge.ok_or_else(|| Code::InvalidState.because(why))?;
    if later == Some(true) {
        books.schedule(&disputes::OPEN, &charge.id, books.now() + DAY);
    } else {
        disputes::open(books, &mut charge).await?;
    }
    Ok(DisputedCharge {
        charge_id: charge.id.to_string(),
        dispute_id: charge.text("dispute").map(str::to_owned),
    })
}
