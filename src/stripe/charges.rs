//! `/v1/charges`, and the steps of every card payment: authorizing, capturing and releasing.

use std::time::Duration;

use super::balance::{self, Change, Place};
use super::cards::test_cards::{Card, Quirk};
use super::cards::{payment_methods, sources};
use super::conventions::errors::Refusal;
use super::conventions::params::SHIPPING;
use super::disputes;
use super::prelude::*;

/// How long an authorization lasts.
pub const HOLD: Duration = Duration::from_hours(7 * 24);

/// The fee, in thousandths and in minor units. A card from outside the US costs more.
const FEE_RATE: i64 = 29;
const FOREIGN_RATE: i64 = 15;
const FIXED_FEE: i64 = 30;

const BANKING_DAYS_PENDING: u8 = 2;

params! {
    /// What a charge and a PaymentIntent both take when they are made or captured.
    pub STATEMENT = [("statement_descriptor statement_descriptor_suffix", Text), ("application_fee_amount transfer_data", CONNECT)];
    FIELDS = [("customer description transfer_group", Text), ("receipt_email", Email), ("shipping", Whole(SHIPPING)), ("metadata", Metadata)];
    NEW = [("amount!", Int(0)), ("currency!", CurrencyCode), ("source", Text), ("capture", Bool),
        ("radar_options level3", Ignored), ("application_fee destination on_behalf_of", CONNECT)];
    FRAUD = [("fraud_details", Hash(&[("user_report", Word("fraudulent safe"))]))];
    CAPTURE = [("amount", Int(1)), ("receipt_email transfer_group", Text), ("application_fee", CONNECT)];
    FILTERS = [("customer payment_intent transfer_group", Text), ("created", Range)];
}

// For a charge that has no PaymentIntent.
job!(LAPSE, "stripe_charge_lapses", moves_money: false, lapse);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&CHARGE, "/v1/charges/{charge}");
    vec![
        post("stripe_create_charge", kind.path).takes(&[NEW, FIELDS, STATEMENT]).runs(kind, create).refuses(DECLINES)
            .about("Charge a token or a customer's source. New code uses a PaymentIntent.").moves_money("payment", &["customer"], "amount"),
        get("stripe_list_charges", kind.path).takes(&[FILTERS]).lists(kind).about("List charges, those that failed included."),
        get("stripe_search_charges", "/v1/charges/search").searches(kind, "amount created currency customer disputed refunded status")
            .about("Search charges. A new one is found after 30 seconds."),
        get("stripe_get_charge", one).reads(kind).about("Get a charge."),
        post("stripe_update_charge", one).takes(&[FIELDS, FRAUD]).changes(kind, update).about("Update a charge."),
        post("stripe_capture_charge", "/v1/charges/{charge}/capture").takes(&[CAPTURE, STATEMENT]).changes(kind, capture_by_id)
            .about("Capture a charge that has no PaymentIntent, and release the rest.")
            .moves_money("capture", &[], "amount").once_for("charge").completing(),
    ]
}

/// A new charge, about to be put to its card.
pub struct Attempt<'a> {
    pub method: &'a mut Object,
    /// None if the card did not ask for 3-D Secure, and otherwise whether its buyer passed.
    pub authenticated: Option<bool>,
    pub captures: bool,
}

impl Attempt<'_> {
    /// Saves the charge, whether it succeeds or not, and returns the error of a decline.
    pub async fn run(self, books: &mut Books, charge: &mut Object) -> Result<Option<Error>> {
        let unproven = (self.authenticated == Some(false)).then_some(refusals::NOT_AUTHENTICATED);
        let decline = unproven.or(payment_methods::verify(self.method, true));
        self.describe(books, charge, decline);
        if let Some(decline) = decline {
            charge.save_as(books, "failed")?;
            return Ok(Some(decline.with(&[]).member("charge", charge.id.as_str())));
        }
        let amount = charge.number("amount");
        if self.captures {
            take(books, charge, amount, Place::Outside).await?;
        } else {
            balance::shift(books, charge, [Place::Outside, Place::Held], amount).await?;
        }
        charge.save_as(books, "succeeded").map(|()| None)
    }

    fn describe(&self, books: &Books, charge: &mut Object, decline: Option<Refusal>) {
        let (card, amount, is_paid) = (
            self.method.at("card"),
            charge.number("amount"),
            decline.is_none(),
        );
        let challenge = json!({
            "authentication_flow": "challenge", "electronic_commerce_indicator": "05", "exemption_indicator": null,
            "result": "authenticated", "result_reason": null, "transaction_id": null, "version": "2.2.0",
        });
        let suffixed = charge
            .text("statement_descriptor_suffix")
            .map(|it| format!("PLAYMONEY* {}", it.to_uppercase()));
        let descriptor = suffixed.unwrap_or(
            charge
                .text("statement_descriptor")
                .unwrap_or("PLAYMONEY")
                .to_owned(),
        );
        charge.copy(self.method, "billing_details test_number");
        charge.set(json!({
            "paid": is_paid, "status": if is_paid { "succeeded" } else { "failed" }, "outcome": outcome(Card::of(charge), decline),
            "failure_code": decline.map(|it| it.code), "failure_message": decline.map(|it| it.message),
            "calculated_statement_descriptor": descriptor,
            "payment_method": self.method.id, "source": sources::as_source(self.method),
        }));
        let details = json!({"type": "card", "card": {
            "amount_authorized": is_paid.then_some(amount), "authorization_code": null, "brand": card.at("brand"),
            "checks": card.at("checks"), "electronic_commerce_indicator": null,
            "country": card.at("country"), "exp_month": card.at("exp_month"), "exp_year": card.at("exp_year"),
            "extended_authorization": {"status": "disabled"}, "fingerprint": card.at("fingerprint"), "funding": card.at("funding"),
            "incremental_authorization": {"status": "unavailable"}, "installments": null, "last4": card.at("last4"),
            "mandate": null, "multicapture": {"status": "unavailable"}, "network": card.at("brand"),
            "network_token": {"used": false}, "network_transaction_id": null, "regulated_status": "unregulated",
            "overcapture": {"maximum_amount_capturable": amount, "status": "unavailable"}, "transaction_link_id": null,
            "three_d_secure": (self.authenticated == Some(true)).then_some(challenge), "wallet": null,
        }});
        charge.put("payment_method_details", details);
        if is_paid && !self.captures {
            let lapse = json!({"card": {"capture_before": seconds(books.now() + HOLD)}});
            charge.patch("payment_method_details", &lapse);
        }
    }
}

fn outcome(card: Card, decline: Option<Refusal>) -> Value {
    let (kind, network_status, reason) = match decline.map(|it| it.decline_code) {
        None => ("authorized", "approved_by_network", None),
        Some("fraudulent") => ("blocked", "not_sent_to_network", Some("highest_risk_level")),
        code => ("issuer_declined", "declined_by_network", code),
    };
    let mut risks = [("highest", 90), ("elevated", 70)].into_iter();
    let risk = risks.find(|it| card.has(Quirk::Risky(it.0)));
    let (level, score) = risk.unwrap_or(("normal", 20));
    let [advice, network_advice, network_code] = decline.map(Refusal::advice).unwrap_or_default();
    json!({
        "advice_code": advice, "network_advice_code": network_advice, "network_decline_code": network_code, "network_status": network_status,
        "reason": reason, "risk_level": level, "risk_score": score, "type": kind,
        "seller_message": decline.map_or("Payment complete.", |_| "The payment was declined."),
    })
}

/// Brings the money into the balance, less the fee.
async fn take(books: &mut Books, charge: &mut Object, amount: i64, from: Place) -> Result<()> {
    let (card, mut entry) = (Card::of(charge), Change::new(["charge", "charge"], amount));
    let rate = FEE_RATE + FOREIGN_RATE * i64::from(card.country != "us");
    (entry.fee, entry.other_side) = ((amount * rate + 500) / 1000 + FIXED_FEE, from);
    if !card.has(Quirk::SkipsPending) {
        entry.available_on = balance::banking_days_from_now(books, BANKING_DAYS_PENDING)?;
    }
    let transaction = entry.record(books, charge).await?;
    charge.set(json!({"captured": true, "amount_captured": amount}));
    charge.put("balance_transaction", transaction.id.as_str());
    if let [Quirk::Disputed(..)] = card.quirks {
        books.schedule(&disputes::OPEN, &charge.id, books.now());
    }
    Ok(())
}

/// Captures a held charge, or as much of it as `input` says, and releases the rest.
pub async fn capture(books: &mut Books, charge: &mut Object, input: &Value) -> Result<()> {
    let param = charge
        .text("payment_intent")
        .map_or("amount", |_| "amount_to_capture");
    let held = charge.number("amount");
    let amount = input.int(param).unwrap_or(held);
    if amount > held {
        let held = money::currency_of(charge).show(held);
        return Err(refusals::PAST_THE_HOLD.at(param, &[&held]));
    }
    charge.apply(input, "amount")?;
    books.unschedule(&charge.id);
    take(books, charge, amount, Place::Held).await?;
    balance::shift(books, charge, [Place::Held, Place::Outside], held - amount).await?;
    charge.save_as(books, "captured")
}

/// Gives a held charge back to its card.
pub async fn release(books: &mut Books, charge: &mut Object) -> Result<()> {
    let way = [Place::Held, Place::Outside];
    balance::shift(books, charge, way, charge.number("amount")).await?;
    books.unschedule(&charge.id);
    charge.put("is_released", true);
    charge.save(books)
}

pub async fn lapse(books: &mut Books, charge: &mut Object) -> Result<()> {
    release(books, charge).await?;
    charge.emit(books, "expired")
}

async fn source(books: &mut Books, input: &Value) -> Result<Object> {
    let Some(customer) = CUSTOMER.given(books, input).await? else {
        errors::exactly_one(input, "source", "customer")?;
        let mut card = sources::redeem(books, input.string("source"), "source").await?;
        card.put("is_spent", true);
        return Ok(card);
    };
    let id = input.text("source").or(customer.text("default_source"));
    let id = id.ok_or_else(|| refusals::NO_CARD.with(&[]))?;
    payment_methods::owned(books, &customer, id, "source").await
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let (mut charge, captures) = (Object::new(books, &CHARGE), input.at("capture") != false);
    charge.apply(input, "source")?;
    money::check(&charge, "amount", "amount")?;
    let method = &mut source(books, input).await?;
    // This API cannot send a buyer to 3-D Secure.
    let authenticated = Card::of(method).has(Quirk::Challenges).then_some(false);
    let attempt = Attempt {
        method,
        authenticated,
        captures,
    };
    let decline = attempt.run(books, &mut charge).await?;
    method.save(books)?;
    if decline.is_none() && !captures {
        books.schedule(&LAPSE, &charge.id, books.now() + HOLD);
    }
    Ok(Reply::of_payment(&charge, decline))
}

async fn update(books: &mut Books, charge: &mut Object, input: &Value) -> Result<()> {
    CUSTOMER.given(books, input).await?;
    refusals::HAS_CUSTOMER.when(input.get("customer").is_some() && charge.has("customer"))?;
    charge.apply(input, "")?;
    charge.save_as(books, "updated")
}

async fn capture_by_id(books: &mut Books, charge: &mut Object, input: &Value) -> Result<()> {
    if charge.is("captured") {
        return Err(refusals::ALREADY_CAPTURED.with(&[&charge.id]));
    } else if charge.is("refunded") {
        return Err(refusals::ALREADY_REFUNDED.with(&[&charge.id]));
    }
    refusals::LAPSED.when(charge.is("is_released"))?;
    refusals::NOT_PAID.when(!charge.is("paid"))?;
    refusals::OF_AN_INTENT.when(charge.has("payment_intent"))?;
    capture(books, charge, input).await
}
