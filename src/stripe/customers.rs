//! `/v1/customers`

use serde_json::{Value, json};

use super::cards::{payment_methods, sources};
use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::params::Shape::{
    Echoed, Hash, Ignored, Int, List, Missing, Text, Whole, Word,
};
use super::conventions::params::{BILLING, METADATA, POSTAL_ADDRESS, Params};
use super::conventions::route::{self, DECLINES, get, post};
use super::objects::kinds::{CUSTOMER as KIND, PAYMENT_METHOD};
use super::objects::{Members, Object};
use crate::engine::books::Books;
use crate::operation::Operation;
use crate::primitives::error::Result;

#[rustfmt::skip]
const FIELDS: Params = &[
    ("business_name description email individual_name invoice_prefix name phone source", Text),
    ("address", POSTAL_ADDRESS), ("shipping", Whole(&[("address!", POSTAL_ADDRESS), ("name! phone", Text)])),
    ("invoice_settings", Hash(&[("default_payment_method footer", Text), ("custom_fields", List(&Echoed)), ("rendering_options", Echoed)])),
    ("balance", Int(i64::MIN)), ("next_invoice_sequence", Int(1)), ("preferred_locales", List(&Text)),
    ("tax_exempt", Word("exempt none reverse")), ("cash_balance tax validate", Ignored), ("coupon promotion_code", BILLING),
];
const NEW: Params = &[
    ("payment_method", Text),
    ("tax_id_data", Missing("Tax")),
    ("test_clock", BILLING),
];

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/customers/{customer}";
    vec![
        post("stripe_create_customer", KIND.path).takes(&[FIELDS, NEW, METADATA]).runs(&KIND, create)
            .about("Create a customer.").example(r#"{"email": "ada@example.com"}"#).refuses(DECLINES),
        get("stripe_list_customers", KIND.path).takes(&[&[("email", Text), ("test_clock", BILLING)], CREATED]).lists(&KIND)
            .about("List customers."),
        get("stripe_search_customers", "/v1/customers/search").searches(&KIND, "created email name phone")
            .about("Search customers. A new one is found after 30 seconds."),
        get("stripe_get_customer", ONE).runs(&KIND, read).about("Get a customer. A deleted one shows only that it is."),
        post("stripe_update_customer", ONE).takes(&[FIELDS, &[("default_source", Text)], METADATA]).runs(&KIND, update)
            .about("Update a customer.").refuses(DECLINES),
        route::delete("stripe_delete_customer", ONE).runs(&KIND, delete).about("Delete a customer, and detach their cards."),
    ]
}

pub fn check_email(email: Option<&str>, param: &str) -> Result<()> {
    let is_address = |it: &str| {
        let parts = it.trim().split_once('@');
        parts.is_some_and(|(name, host)| {
            !name.is_empty() && !host.is_empty() && !host.contains([' ', '@'])
        })
    };
    match email.filter(|it| !is_address(it)) {
        Some(email) => {
            let message = format!("Invalid email address: {}", errors::quoted(email));
            Err(errors::invalid(param, message).member("code", "email_invalid"))
        }
        None => Ok(()),
    }
}

pub async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut customer = Object::new(books, &KIND);
    customer.put(
        "invoice_prefix",
        format!("{:08X}", books.next_random() >> 96),
    );
    let mut input = input.clone();
    if let Some(id) = input.text("payment_method").map(str::to_owned) {
        let mut method = payment_methods::find(books, &id, "payment_method").await?;
        payment_methods::attach(books, &mut method, customer.id.as_str())?;
        // A test card's name means the same card in both places.
        if let Some(default) = input
            .pointer_mut("/invoice_settings/default_payment_method")
            .filter(|it| **it == *id)
        {
            *default = method.id.as_str().into();
        }
    }
    change(books, &mut customer, &input).await?;
    customer.save_as(books, "created")?;
    Ok(customer)
}

async fn change(books: &mut Books, customer: &mut Object, input: &Value) -> Result<()> {
    check_email(input.text("email"), "email")?;
    let defaults = [
        (
            "invoice_settings.default_payment_method",
            "invoice_settings[default_payment_method]",
        ),
        ("default_source", "default_source"),
    ];
    for (path, param) in defaults {
        if let Some(id) = input.text(path) {
            payment_methods::owned_by(books, customer, id, param).await?;
        }
    }
    customer.apply(input, "")?;
    if input.has("source") {
        // The new card takes the place of the default one.
        if let Some(mut old) =
            Object::given(books, &PAYMENT_METHOD, customer, "default_source").await?
        {
            sources::remove(books, &mut old).await?;
        }
        let card = sources::add(books, customer, input).await?;
        customer.put("default_source", card.id.as_str());
    }
    Ok(())
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    let id = input.text(KIND.param()).unwrap_or_default();
    Object::find(books, &KIND, id)
        .await?
        .ok_or_else(|| errors::no_such(KIND.name, KIND.param(), id))
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut customer = Object::named(books, &KIND, input).await?;
    change(books, &mut customer, input).await?;
    customer.save_as(books, "updated")?;
    Ok(customer)
}

async fn delete(books: &mut Books, input: &Value) -> Result<Object> {
    let mut customer = Object::named(books, &KIND, input).await?;
    let theirs = PAYMENT_METHOD.filter(Some(("customer", customer.id.as_str())));
    for mut method in books.all::<Object>(theirs, i64::MAX).await? {
        payment_methods::detach(books, &mut method)?;
    }
    customer.emit(books, "deleted")?;
    customer.set(json!({"deleted": true}));
    customer.save(books)?;
    Ok(customer)
}
