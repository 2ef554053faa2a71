//! `/v1/payment_intents`

use super::charges::{self, Attempt, STATEMENT};
use super::conventions::params::{SHIPPING, entries};
use super::intents::{self, Action, CARD, CLIENT_SECRET, CONFIRMATION, METHODS, OWNER, Status};
use super::prelude::*;

params! {
    NEW = [("amount!", Int(0)), ("currency!", CurrencyCode), ("confirmation_method", Word("automatic manual")), ("transfer_group", Text)];
    CHANGES = [("amount", Int(0)), ("currency", CurrencyCode), ("transfer_group", Text)];
    TERMS = [("capture_method", Word("automatic automatic_async manual")), ("setup_future_usage", Word("off_session on_session")),
        ("receipt_email", Email), ("shipping", Whole(SHIPPING))];
    DETAILS = [("amount_details level3 payment_details", Ignored), ("hooks", Lacking("Tax"))];
    PRESENCE = [("off_session", BoolOr("one_off recurring")), ("error_on_requires_action", Bool)];
    IN_PART = [("amount_to_confirm", Lacking("partial confirmation"))];
    CAPTURE = [("amount_to_capture", Int(1)), ("final_capture", Bool), ("metadata", Metadata)];
    REASON = [("cancellation_reason", Word("abandoned duplicate fraudulent requested_by_customer"))];
    FILTERS = [("customer", Text), ("customer_account", CONNECT), ("created", Range)];
}

/// What can still change once it has been paid or cancelled.
const ALWAYS_OPEN: &str =
    "payment_intent expand description metadata receipt_email shipping transfer_group";

/// What each of its charges takes from it.
const CHARGED: &str = "amount currency customer description metadata receipt_email shipping \
                       statement_descriptor statement_descriptor_suffix transfer_group";

job!(LAPSE, "stripe_payment_intent_lapses", moves_money: false, lapse);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&PAYMENT_INTENT, "/v1/payment_intents/{payment_intent}");
    vec![
        post("stripe_create_payment_intent", kind.path)
            .takes(&[NEW, OWNER, CARD, METHODS, intents::NEW, CONFIRMATION, PRESENCE, TERMS, DETAILS, STATEMENT]).runs(kind, create)
            .about("Create a PaymentIntent. With `confirm`, it also tries the card.").refuses(DECLINES)
            .example(r#"{"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": true}"#)
            .moves_money("payment", &["customer"], "amount").only_if("confirm"),
        get("stripe_list_payment_intents", kind.path).takes(&[FILTERS]).lists(kind).about("List PaymentIntents."),
        get("stripe_search_payment_intents", "/v1/payment_intents/search").searches(kind, "amount created currency customer status")
            .about("Search PaymentIntents. A new one is found after 30 seconds."),
        get("stripe_get_payment_intent", one).takes(&[CLIENT_SECRET]).changes(kind, intents::check_secret).about("Get a PaymentIntent."),
        post("stripe_update_payment_intent", one).takes(&[CHANGES, OWNER, CARD, METHODS, TERMS, DETAILS, STATEMENT])
            .changes(kind, update).refuses(DECLINES).about("Update a PaymentIntent."),
        post("stripe_confirm_payment_intent", "/v1/payment_intents/{payment_intent}/confirm")
            .takes(&[CARD, METHODS, CONFIRMATION, PRESENCE, TERMS, DETAILS, CLIENT_SECRET, IN_PART]).runs(kind, confirm)
            .about("Try the card. A decline is a 402, after which another card can be tried.").refuses(DECLINES)
            .moves_money("payment", &["customer"], "amount").once_for("payment_intent"),
        post("stripe_capture_payment_intent", "/v1/payment_intents/{payment_intent}/capture").takes(&[CAPTURE, DETAILS, STATEMENT])
            .changes(kind, capture).about("Capture what is held, or a part of it, and release the rest.")
            .moves_money("capture", &[], "amount").once_for("payment_intent").completing(),
        post("stripe_cancel_payment_intent", "/v1/payment_intents/{payment_intent}/cancel").takes(&[REASON]).changes(kind, cancel)
            .about("Cancel a PaymentIntent, and release what it holds.").moves_money("cancellation", &[], "amount").once_for("payment_intent"),
    ]
}

/// Tries the card, saves both, and returns the error of a decline. `how` says who is there.
pub async fn attempt(books: &mut Books, intent: &mut Object, how: &Value) -> Result<Option<Error>> {
    let (method, is_away) = (
        &mut intents::card(books, intent).await?,
        how.is("off_session"),
    );
    refusals::SETS_UP_UNSEEN.when(is_away && intents::future_usage(intent).is_some())?;
    let needs_buyer = intents::needs_buyer(intent, method, is_away);
    if needs_buyer && !is_away && !how.is("error_on_requires_action") {
        return intents::require_action(books, intent, how).map(|()| None);
    }

    let mut charge = Object::new(books, &CHARGE);
    charge.copy(intent, CHARGED);
    charge.put("payment_intent", intent.id.as_str());
    intent.put("latest_charge", charge.id.as_str());
    let captures = intent.at("capture_method") != "manual"
        && intent.at("payment_method_options.card.capture_method") != "manual";
    let authenticated = (needs_buyer || intent.is("is_authenticated")).then_some(!needs_buyer);
    let attempt = Attempt {
        method,
        authenticated,
        captures,
    };
    if let Some(decline) = attempt.run(books, &mut charge).await? {
        if !method.has("customer") {
            method.put("is_spent", true);
            method.save(books)?;
        }
        return intents::fail(books, intent, method, decline).map(Some);
    }
    intents::finish_with(books, intent, method)?;
    if captures {
        return succeed(books, intent, &charge).map(|()| None);
    }
    intent
        .set(json!({"status": Status::RequiresCapture, "amount_capturable": charge.at("amount")}));
    books.schedule(&LAPSE, &intent.id, books.now() + charges::HOLD);
    intent.save_as(books, "amount_capturable_updated")?;
    Ok(None)
}

fn succeed(books: &mut Books, intent: &mut Object, charge: &Object) -> Result<()> {
    intent.set(json!({"status": Status::Succeeded, "amount_capturable": 0, "amount_received": charge.at("amount_captured")}));
    intent.save_as(books, "succeeded")
}

/// The charge that it holds, which then no longer lapses.
async fn take_hold(books: &mut Books, intent: &Object) -> Result<Object> {
    books.unschedule(&intent.id);
    books.load(&Id::new(intent.string("latest_charge"))).await
}

pub fn call_off(books: &mut Books, intent: &mut Object, reason: Option<&str>) -> Result<()> {
    intent.set(json!({
        "status": Status::Canceled, "canceled_at": seconds(books.now()), "cancellation_reason": reason,
        "amount_capturable": 0, "next_action": null,
    }));
    intent.save_as(books, "canceled")
}

async fn lapse(books: &mut Books, intent: &mut Object) -> Result<()> {
    let mut charge = take_hold(books, intent).await?;
    charges::lapse(books, &mut charge).await?;
    call_off(books, intent, Some("automatic"))
}

/// Until its buyer has paid, a Checkout Session's intent is the session's alone.
fn check_free(intent: &Object, action: Action) -> Result<()> {
    intents::check(intent, action)?;
    let is_held = Status::of(intent)? == Status::RequiresCapture;
    refusals::OF_CHECKOUT.when(intent.has("session") && !is_held)
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut intent = intents::new(books, &PAYMENT_INTENT, input).await?;
    if !input.is("confirm") {
        return intent
            .save(books)
            .map(|()| Reply::of_payment(&intent, None));
    }
    let decline = attempt(books, &mut intent, input).await?;
    Ok(Reply::of_payment(&intent, decline))
}

async fn update(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    let keeps_owner = !intent.has("customer") || intent.at("customer") == input.at("customer");
    let is_open = |name: &str| is_among(ALWAYS_OPEN, name) || (name == "customer" && keeps_owner);
    if !entries(input).all(|it| is_open(it.0)) {
        check_free(intent, Action::Update)?;
    }
    intents::change(books, intent, input).await?;
    intent.save(books)
}

async fn confirm(books: &mut Books, input: &Value) -> Result<Reply> {
    let intent = &mut PAYMENT_INTENT.named(books, input).await?;
    intents::check_secret(books, intent, input).await?;
    check_free(intent, Action::Confirm)?;
    intents::change(books, intent, input).await?;
    let decline = attempt(books, intent, input).await?;
    Ok(Reply::of_payment(intent, decline))
}

async fn capture(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    intents::check(intent, Action::Capture)?;
    if input.at("final_capture") == false {
        return Err(errors::lacking("final_capture", "several captures"));
    }
    intent.apply(input, "")?;
    let mut charge = take_hold(books, intent).await?;
    charges::capture(books, &mut charge, input).await?;
    succeed(books, intent, &charge)
}

async fn cancel(books: &mut Books, intent: &mut Object, input: &Value) -> Result<()> {
    check_free(intent, Action::Cancel)?;
    if Status::of(intent)? == Status::RequiresCapture {
        let mut charge = take_hold(books, intent).await?;
        charges::release(books, &mut charge).await?;
    }
    call_off(books, intent, input.text("cancellation_reason"))
}
