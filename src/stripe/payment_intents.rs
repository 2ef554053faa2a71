//! `/v1/payment_intents`

use serde_json::{Value, json};

use super::cards::test_cards::NOT_AUTHENTICATED;
use super::charges::{self, Authorization, STATEMENT};
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::money::{self, currency_of};
use super::conventions::params::Shape::{
    self, Bool, BoolOr, Currency, Echoed, Ignored, Int, Missing, Text, Word,
};
use super::conventions::params::{CONNECT, METADATA, Params, SHIPPING, is_among};
use super::conventions::route::{DECLINES, Reply, get, post};
use super::intents::{self, Action, CARD, CLIENT_SECRET, CONFIRMATION, OWNER, Status};
use super::objects::kinds::{CHARGE, PAYMENT_INTENT as KIND};
use super::objects::{Members, Object, seconds};
use crate::engine::books::{Books, Job};
use crate::operation::Operation;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;

#[rustfmt::skip]
pub const TERMS: Params = &[
    ("capture_method", Word("automatic automatic_async manual")), ("setup_future_usage", Word("off_session on_session")),
    ("receipt_email", Text), ("shipping", SHIPPING),
];
const DETAILS: Params = &[
    ("payment_details", Echoed),
    ("amount_details level3", Ignored),
    ("hooks", Missing("Tax")),
];
const PRESENCE: Params = &[
    ("off_session", BoolOr("one_off recurring")),
    ("error_on_requires_action", Bool),
];
#[rustfmt::skip]
const NEW: Params = &[
    ("amount!", Int(0)), ("currency!", Currency), ("confirmation_method", Word("automatic manual")), ("transfer_group", Text),
];
const CHANGES: Params = &[
    ("amount", Int(0)),
    ("currency", Currency),
    ("transfer_group", Text),
];
const CAPTURE: Params = &[("amount_to_capture", Int(1)), ("final_capture", Bool)];
const REASON: Shape = Word("abandoned duplicate fraudulent requested_by_customer");

/// What can still change once it has been paid or cancelled.
const ALWAYS_OPEN: &str =
    "payment_intent expand description metadata receipt_email shipping transfer_group";

pub static LAPSE: Job = Job {
    name: "stripe_payment_intent_lapses",
    moves_money: false,
    run: |books, id| {
        Box::pin(async move {
            let mut intent = books.load::<Object>(&Id::new(id)).await?;
            call_off(books, &mut intent, Some("automatic")).await
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/payment_intents/{payment_intent}";
    vec![
        post("stripe_create_payment_intent", KIND.path)
            .takes(&[NEW, OWNER, CARD, intents::NEW, CONFIRMATION, PRESENCE, TERMS, DETAILS, STATEMENT, METADATA]).runs(&KIND, create)
            .about("Create a PaymentIntent. With `confirm`, it also tries the card.").refuses(DECLINES)
            .example(r#"{"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": true}"#)
            .moves_money("payment", &["customer"], "amount").only_if("confirm"),
        get("stripe_list_payment_intents", KIND.path).takes(&[&[("customer", Text), ("customer_account", CONNECT)], CREATED]).lists(&KIND)
            .about("List PaymentIntents."),
        get("stripe_search_payment_intents", "/v1/payment_intents/search").searches(&KIND, "amount created currency customer status")
            .about("Search PaymentIntents. A new one is found after 30 seconds."),
        get("stripe_get_payment_intent", ONE).takes(&[CLIENT_SECRET]).runs(&KIND, read).about("Get a PaymentIntent."),
        post("stripe_update_payment_intent", ONE).takes(&[CHANGES, OWNER, CARD, TERMS, DETAILS, STATEMENT, METADATA]).runs(&KIND, update)
            .about("Update a PaymentIntent.").refuses(DECLINES),
        post("stripe_confirm_payment_intent", "/v1/payment_intents/{payment_intent}/confirm")
            .takes(&[CARD, CONFIRMATION, PRESENCE, TERMS, DETAILS, CLIENT_SECRET, &[("amount_to_confirm", Missing("partial confirmation"))]]).runs(&KIND, confirm)
            .about("Try the card. A decline is a 402, after which another card can be tried.").refuses(DECLINES)
            .moves_money("payment", &["customer"], "amount").once_for("payment_intent"),
        post("stripe_capture_payment_intent", "/v1/payment_intents/{payment_intent}/capture")
            .takes(&[CAPTURE, DETAILS, STATEMENT, METADATA]).runs(&KIND, capture)
            .about("Capture what is held, or a part of it, and release the rest."),
        post("stripe_cancel_payment_intent", "/v1/payment_intents/{payment_intent}/cancel")
            .takes(&[&[("cancellation_reason", REASON)]]).runs(&KIND, cancel)
            .about("Cancel a PaymentIntent, and release what it holds.")
            .moves_money("cancellation", &[], "amount").once_for("payment_intent"),
    ]
}

/// A new one, with its event. Neither it nor its card is saved yet.
pub async fn prepare(books: &mut Books, input: &Value) -> Result<(Object, Option<Object>)> {
    let mut intent = intents::new(books, &KIND, input)?;
    let method = change(books, &mut intent, input).await?;
    intent.emit(books, "created")?;
    Ok((intent, method))
}

async fn change(books: &mut Books, intent: &mut Object, input: &Value) -> Result<Option<Object>> {
    let method = intents::change(books, intent, input).await?;
    money::check("amount", intent.number("amount"), currency_of(intent))?;
    Ok(method)
}

fn future_usage(intent: &Object) -> Option<&str> {
    let usage = intent.text("payment_method_options.card.setup_future_usage");
    usage
        .or(intent.text("setup_future_usage"))
        .filter(|&it| it != "none")
}

/// Tries the card, saves both, and returns the error of a decline. `input` says who is there.
pub async fn attempt(
    books: &mut Books,
    intent: &mut Object,
    method: Option<Object>,
    input: &Value,
) -> Result<Option<Error>> {
    let mut method = intents::card_to_confirm(books, intent, method).await?;
    let is_off_session = input.is("off_session");
    if is_off_session && future_usage(intent).is_some() {
        let message = "You cannot confirm with `off_session=true` when `setup_future_usage` is also set on the PaymentIntent.";
        return Err(errors::about("off_session", errors::refused(message)));
    }
    let needs_buyer = intents::needs_authentication(intent, &method, is_off_session);
    if needs_buyer && !is_off_session && !input.is("error_on_requires_action") {
        method.save(books)?;
        return intents::require_action(books, intent, input.text("return_url")).map(|()| None);
    }

    let mut charge = Object::new(books, &CHARGE);
    charge.put("payment_intent", intent.id.as_str());
    charge.copy(intent, "amount currency customer description metadata receipt_email shipping statement_descriptor statement_descriptor_suffix transfer_group");
    let captures = [
        "capture_method",
        "payment_method_options.card.capture_method",
    ]
    .iter()
    .all(|it| intent.at(it) != "manual");
    let authorization = Authorization {
        decline: needs_buyer.then_some(NOT_AUTHENTICATED),
        is_authenticated: intent.is("is_authenticated"),
        captures,
    };
    let decline = authorization.run(books, &mut charge, &mut method).await?;
    intent.put("latest_charge", charge.id.as_str());
    if let Some(error) = decline {
        method.save(books)?;
        return intents::fail(books, intent, &method, error).map(Some);
    }
    intents::finish_with(books, intent, &mut method, future_usage(intent))?;
    intent.set(json!({"next_action": null, "last_payment_error": null}));
    if captures {
        succeed(books, intent, &charge)?;
    } else {
        intent.set(
            json!({"status": Status::RequiresCapture, "amount_capturable": charge.at("amount")}),
        );
        books.schedule(&LAPSE, &intent.id, books.now() + charges::HOLD);
        intent.save_as(books, "amount_capturable_updated")?;
    }
    Ok(None)
}

fn succeed(books: &mut Books, intent: &mut Object, charge: &Object) -> Result<()> {
    intent.set(json!({"status": Status::Succeeded, "amount_capturable": 0, "amount_received": charge.at("amount_captured")}));
    intent.save_as(books, "succeeded")
}

async fn held_charge(books: &mut Books, intent: &Object) -> Result<Object> {
    books.unschedule(&intent.id);
    Object::load(
        books,
        &CHARGE,
        intent.text("latest_charge").unwrap_or_default(),
        "latest_charge",
    )
    .await
}

pub async fn call_off(books: &mut Books, intent: &mut Object, reason: Option<&str>) -> Result<()> {
    intents::check(intent, Action::Cancel)?;
    if Status::of(intent)? == Status::RequiresCapture {
        let mut charge = held_charge(books, intent).await?;
        charges::release(books, &mut charge).await?;
        charge.save(books)?;
        if reason == Some("automatic") {
            charge.emit(books, "expired")?;
        }
    }
    intent.set(json!({
        "status": Status::Canceled, "canceled_at": seconds(books.now()), "cancellation_reason": reason,
        "amount_capturable": 0, "next_action": null,
    }));
    intent.save_as(books, "canceled")
}

/// Until its buyer has paid, a Checkout Session's intent is the session's alone.
fn check_free(intent: &Object, action: Action) -> Result<()> {
    intents::check(intent, action)?;
    if intent.has("session") && Status::of(intent)? != Status::RequiresCapture {
        let message = "You cannot perform this action on PaymentIntents created by Checkout. Expire its session instead.";
        return Err(errors::refused(message));
    }
    Ok(())
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let (mut intent, mut method) = prepare(books, input).await?;
    let mut decline = None;
    if input.is("confirm") {
        decline = attempt(books, &mut intent, method, input).await?;
    } else {
        method
            .iter_mut()
            .chain([&mut intent])
            .try_for_each(|it| it.save(books))?;
    }
    Ok(Reply::of_payment(&intent, decline))
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    intents::named(books, &KIND, input).await
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut intent = read(books, input).await?;
    let mut given = input.as_object().into_iter().flatten();
    if given.any(|(name, value)| {
        !is_among(ALWAYS_OPEN, name)
            && (name != "customer" || intent.has(name) && intent.at(name) != value)
    }) {
        check_free(&intent, Action::Update)?;
    }
    let mut method = change(books, &mut intent, input).await?;
    method
        .iter_mut()
        .chain([&mut intent])
        .try_for_each(|it| it.save(books))?;
    Ok(intent)
}

async fn confirm(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut intent = read(books, input).await?;
    check_free(&intent, Action::Confirm)?;
    let method = change(books, &mut intent, input).await?;
    let decline = attempt(books, &mut intent, method, input).await?;
    Ok(Reply::of_payment(&intent, decline))
}

async fn capture(books: &mut Books, input: &Value) -> Result<Object> {
    let mut intent = read(books, input).await?;
    intents::check(&intent, Action::Capture)?;
    if input.at("final_capture") == false {
        return Err(errors::missing(
            "final_capture",
            "several captures of one payment",
        ));
    }
    intent.apply(input, "")?;
    let mut charge = held_charge(books, &intent).await?;
    charges::capture(books, &mut charge, input, "amount_to_capture").await?;
    succeed(books, &mut intent, &charge)?;
    Ok(intent)
}

async fn cancel(books: &mut Books, input: &Value) -> Result<Object> {
    let mut intent = read(books, input).await?;
    check_free(&intent, Action::Cancel)?;
    call_off(books, &mut intent, input.text("cancellation_reason")).await?;
    Ok(intent)
}
