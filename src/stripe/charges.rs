//! `/v1/charges`, and the steps of every card payment: authorizing, capturing and releasing.

use std::time::Duration;

use serde_json::{Value, json};

use super::balance::{self, Change};
use super::cards::test_cards::{Card, Decline, Quirk};
use super::cards::{payment_methods, sources};
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::money::{self, currency_of};
use super::conventions::params::Shape::{Bool, Currency, Hash, Ignored, Int, Text, Word};
use super::conventions::params::{CONNECT, METADATA, Params, SHIPPING};
use super::conventions::route::{DECLINES, Reply, get, post};
use super::disputes;
use super::objects::kinds::{CHARGE as KIND, CUSTOMER};
use super::objects::{Members, Object, seconds};
use crate::engine::books::{Books, Job};
use crate::engine::ledger::Account;
use crate::operation::Operation;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;

/// How long an authorization lasts.
pub const HOLD: Duration = Duration::from_hours(7 * 24);

/// The fee, in thousandths and in minor units. A card from outside the US costs more.
const FEE_RATE: i64 = 29;
const FOREIGN_RATE: i64 = 15;
const FIXED_FEE: i64 = 30;

const BANKING_DAYS_PENDING: u8 = 2;

/// What a charge and a PaymentIntent both take when they are made or captured.
pub const STATEMENT: Params = &[
    ("statement_descriptor statement_descriptor_suffix", Text),
    ("application_fee_amount transfer_data", CONNECT),
];

#[rustfmt::skip]
const NEW: Params = &[
    ("amount!", Int(0)), ("currency!", Currency), ("customer description receipt_email source transfer_group", Text), ("capture", Bool),
    ("shipping", SHIPPING), ("radar_options level3", Ignored), ("application_fee destination on_behalf_of", CONNECT),
];
#[rustfmt::skip]
const CHANGES: Params = &[
    ("description receipt_email transfer_group", Text), ("shipping", SHIPPING),
    ("fraud_details", Hash(&[("user_report", Word("fraudulent safe"))])), ("customer", Text),
];
const CAPTURE: Params = &[
    ("amount", Int(1)),
    ("receipt_email transfer_group", Text),
    ("application_fee", CONNECT),
];

/// For a charge that has no PaymentIntent.
pub static LAPSE: Job = Job {
    name: "stripe_charge_lapses",
    moves_money: false,
    run: |books, id| {
        Box::pin(async move {
            let mut charge = books.load::<Object>(&Id::new(id)).await?;
            release(books, &mut charge).await?;
            charge.save_as(books, "expired")
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/charges/{charge}";
    vec![
        post("stripe_create_charge", KIND.path).takes(&[NEW, STATEMENT, METADATA]).runs(&KIND, create)
            .about("Charge a token or a customer's source. New code uses a PaymentIntent.").refuses(DECLINES)
            .example(r#"{"amount": 2000, "currency": "usd", "source": "tok_visa"}"#)
            .moves_money("payment", &["customer"], "amount"),
        get("stripe_list_charges", KIND.path).takes(&[&[("customer payment_intent transfer_group", Text)], CREATED]).lists(&KIND)
            .about("List charges, those that failed included."),
        get("stripe_search_charges", "/v1/charges/search").searches(&KIND, "amount created currency customer disputed refunded status")
            .about("Search charges. A new one is found after 30 seconds."),
        get("stripe_get_charge", ONE).reads(&KIND).about("Get a charge."),
        post("stripe_update_charge", ONE).takes(&[CHANGES, METADATA]).runs(&KIND, update).about("Update a charge."),
        post("stripe_capture_charge", "/v1/charges/{charge}/capture").takes(&[CAPTURE, STATEMENT]).runs(&KIND, capture_by_id)
            .about("Capture a charge that has no PaymentIntent, and release the rest."),
    ]
}

/// The id under which the ledger has all of a payment: its hold, its capture, its fee and its refunds.
pub fn payment_id(charge: &Object) -> &str {
    charge.text("payment_intent").unwrap_or(charge.id.as_str())
}

/// How a new charge is put to its card.
pub struct Authorization {
    /// A decline that comes before the card's own.
    pub decline: Option<Decline>,
    pub is_authenticated: bool,
    pub captures: bool,
}

impl Authorization {
    /// Saves the charge, whether it succeeds or not, and returns the error of a decline.
    pub async fn run(
        self,
        books: &mut Books,
        charge: &mut Object,
        method: &mut Object,
    ) -> Result<Option<Error>> {
        let card = Card::of(method);
        let decline = self.decline.or(card.decline_when_charged());
        payment_methods::verify(method)?;
        charge.copy(method, "billing_details test_number");
        charge.set(json!({
            "payment_method": method.id, "paid": decline.is_none(), "outcome": outcome(card, decline),
            "status": if decline.is_some() { "failed" } else { "succeeded" },
            "payment_method_details": {"card": self.card_details(books, charge, method, decline.is_none()), "type": "card"},
            "calculated_statement_descriptor": charge.text("statement_descriptor").unwrap_or("PLAYMONEY"),
        }));
        if method.id.as_str().starts_with("card_") {
            charge.put("source", sources::show(method));
        }
        if let Some(decline) = decline {
            charge.set(json!({"failure_code": decline.code, "failure_message": decline.message}));
            charge.save_as(books, "failed")?;
            return Ok(Some(decline.error().member("charge", charge.id.as_str())));
        }
        let (amount, currency) = (charge.number("amount"), currency_of(charge));
        if self.captures {
            take(books, charge, amount, Account::outside(currency)).await?;
        } else {
            balance::post(
                books,
                Account::outside(currency),
                balance::held(currency),
                amount,
                payment_id(charge),
            )
            .await?;
        }
        charge.save_as(books, "succeeded").map(|()| None)
    }

    fn card_details(
        &self,
        books: &Books,
        charge: &Object,
        method: &Object,
        is_approved: bool,
    ) -> Value {
        let (card, amount) = (method.at("card"), charge.number("amount"));
        let three_d_secure = self.is_authenticated.then(|| json!({
            "authentication_flow": "challenge", "electronic_commerce_indicator": "05", "exemption_indicator": null,
            "result": "authenticated", "result_reason": null, "transaction_id": null, "version": "2.2.0",
        }));
        json!({
            "amount_authorized": is_approved.then_some(amount), "authorization_code": null, "brand": card.at("brand"),
            "capture_before": (is_approved && !self.captures).then(|| seconds(books.now() + HOLD)),
            "checks": card.at("checks"), "country": card.at("country"), "exp_month": card.at("exp_month"),
            "exp_year": card.at("exp_year"), "extended_authorization": {"status": "disabled"},
            "fingerprint": card.at("fingerprint"), "funding": card.at("funding"),
            "incremental_authorization": {"status": "unavailable"}, "installments": null, "last4": card.at("last4"),
            "mandate": null, "multicapture": {"status": "unavailable"}, "network": card.at("brand"),
            "network_token": {"used": false}, "network_transaction_id": null,
            "overcapture": {"maximum_amount_capturable": amount, "status": "unavailable"},
            "regulated_status": "unregulated", "three_d_secure": three_d_secure, "transaction_link_id": null, "wallet": null,
        })
    }
}

fn outcome(card: Card, decline: Option<Decline>) -> Value {
    let (kind, network_status, reason, message) = match decline.map(|it| it.decline_code) {
        None => (
            "authorized",
            "approved_by_network",
            None,
            "Payment complete.",
        ),
        Some("fraudulent") => (
            "blocked",
            "not_sent_to_network",
            Some("highest_risk_level"),
            "The payment was blocked as too risky.",
        ),
        code => (
            "issuer_declined",
            "declined_by_network",
            code,
            "The bank declined the payment.",
        ),
    };
    let score = match card.risk_level() {
        "highest" => 90,
        "elevated" => 70,
        _ => 20,
    };
    json!({
        "advice_code": null, "network_advice_code": null, "network_decline_code": null, "network_status": network_status,
        "reason": reason, "risk_level": card.risk_level(), "risk_score": score, "seller_message": message, "type": kind,
    })
}

/// Brings the money into the balance, less the fee.
async fn take(books: &mut Books, charge: &mut Object, amount: i64, from: Account) -> Result<()> {
    let card = Card::of(charge);
    let rate = FEE_RATE
        + if card.country == "us" {
            0
        } else {
            FOREIGN_RATE
        };
    let change = Change {
        fee: (amount * rate + 500) / 1000 + FIXED_FEE,
        other_side: from,
        filed_under: payment_id(charge),
        available_on: if card.quirks.contains(&Quirk::SkipsPending) {
            books.now()
        } else {
            balance::banking_days_from_now(books, BANKING_DAYS_PENDING)?
        },
        ..Change::at_once(books, charge, ("charge", "charge"), amount)
    };
    let transaction = change.record(books).await?;
    charge.set(
        json!({"captured": true, "amount_captured": amount, "balance_transaction": transaction.id}),
    );
    if card.dispute().is_some() {
        books.schedule(&disputes::OPEN, &charge.id, books.now());
    }
    Ok(())
}

/// Captures a held charge, or as much of it as the parameter `param` says, and releases the rest.
pub async fn capture(
    books: &mut Books,
    charge: &mut Object,
    input: &Value,
    param: &str,
) -> Result<()> {
    let (held, currency) = (charge.number("amount"), currency_of(charge));
    let amount = input.int(param).unwrap_or(held);
    if amount > held {
        let message = format!(
            "The amount to capture is greater than the {} that was authorized.",
            currency.show(held)
        );
        return Err(
            errors::about(param, errors::refused(message)).member("code", "amount_too_large")
        );
    }
    charge.apply(input, "amount payment_intent")?;
    books.unschedule(&charge.id);
    take(books, charge, amount, balance::held(currency)).await?;
    balance::post(
        books,
        balance::held(currency),
        Account::outside(currency),
        held - amount,
        payment_id(charge),
    )
    .await?;
    charge.save_as(books, "captured")
}

/// Gives a held charge back to its card. The caller saves it.
pub async fn release(books: &mut Books, charge: &mut Object) -> Result<()> {
    let (amount, currency) = (charge.number("amount"), currency_of(charge));
    books.unschedule(&charge.id);
    charge.put("is_released", true);
    balance::post(
        books,
        balance::held(currency),
        Account::outside(currency),
        amount,
        payment_id(charge),
    )
    .await
}

pub fn already_refunded(charge: &Object) -> Error {
    errors::refused(format!("Charge {} has already been refunded.", charge.id))
        .member("code", "charge_already_refunded")
}

async fn source(books: &mut Books, input: &Value) -> Result<Object> {
    let Some(customer) = Object::given(books, &CUSTOMER, input, "customer").await? else {
        let nothing = || {
            errors::invalid("source", "Must provide source or customer.")
                .member("code", "parameter_missing")
        };
        let mut card =
            sources::redeem(books, input.text("source").ok_or_else(nothing)?, "source").await?;
        card.put("is_spent", true);
        return Ok(card);
    };
    let Some(id) = input.text("source").or(customer.text("default_source")) else {
        let error = errors::own(
            Code::CardDeclined,
            "Cannot charge a customer that has no active card",
        );
        return Err(errors::about("card", error).member("code", "missing"));
    };
    payment_methods::owned_by(books, &customer, id, "source").await
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    let mut charge = Object::new(books, &KIND);
    charge.apply(input, "source")?;
    money::check("amount", charge.number("amount"), currency_of(&charge))?;
    let mut card = source(books, input).await?;
    let captures = input.at("capture") != false;
    let authorization = Authorization {
        decline: None,
        is_authenticated: false,
        captures,
    };
    let decline = authorization.run(books, &mut charge, &mut card).await?;
    card.save(books)?;
    if decline.is_none() && !captures {
        books.schedule(&LAPSE, &charge.id, books.now() + HOLD);
    }
    Ok(Reply::of_payment(&charge, decline))
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut charge = Object::named(books, &KIND, input).await?;
    if Object::given(books, &CUSTOMER, input, "customer")
        .await?
        .is_some()
        && charge.has("customer")
    {
        return Err(errors::about(
            "customer",
            errors::refused("This charge already has a customer."),
        ));
    }
    charge.apply(input, "")?;
    charge.save_as(books, "updated")?;
    Ok(charge)
}

async fn capture_by_id(books: &mut Books, input: &Value) -> Result<Object> {
    let mut charge = Object::named(books, &KIND, input).await?;
    let refuse = |code: &str, problem: &str| {
        errors::refused(format!("Charge {} {problem}.", charge.id)).member("code", code)
    };
    if charge.is("captured") {
        return Err(refuse(
            "charge_already_captured",
            "has already been captured",
        ));
    } else if charge.is("refunded") {
        return Err(already_refunded(&charge));
    } else if charge.is("is_released") {
        return Err(refuse(
            "charge_expired_for_capture",
            "has expired, so it cannot be captured",
        ));
    } else if !charge.is("paid") {
        return Err(errors::refused("A charge that failed cannot be captured."));
    } else if let Some(intent) = charge.text("payment_intent") {
        return Err(errors::refused(format!(
            "This charge was created by a PaymentIntent ({intent}). Capture that instead."
        )));
    }
    capture(books, &mut charge, input, "amount").await?;
    Ok(charge)
}
