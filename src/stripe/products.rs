//! `/v1/products` and `/v1/prices`, for what is paid once.

use serde_json::{Value, json};

use super::conventions::errors;
use super::conventions::lists::CREATED;
use super::conventions::money;
use super::conventions::params::Shape::{
    self, Bool, Currency, Echoed, Hash, Ignored, Int, List, Metadata, Missing, Text, Word,
};
use super::conventions::params::{BILLING, METADATA, Params};
use super::conventions::route::{self, get, post};
use super::objects::kinds::{PRICE, PRODUCT};
use super::objects::{Members, Object, seconds};
use crate::engine::books::Books;
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;

const TAX_BEHAVIOR: Shape = Word("exclusive inclusive unspecified");

#[rustfmt::skip]
const PRODUCT_FIELDS: Params = &[
    ("description statement_descriptor tax_code unit_label url", Text), ("active shippable", Bool), ("images", List(&Text)),
    ("marketing_features", List(&Echoed)), ("tax_details", Echoed), ("package_dimensions", Ignored), ("metadata", Metadata),
];
const NEW_PRODUCT: Params = &[
    ("name! id", Text),
    ("type", Word("good service")),
    ("default_price_data", PRICE_DATA),
];
const PRODUCT_FILTERS: Params = &[
    ("active shippable", Bool),
    ("ids", List(&Text)),
    ("type url", Text),
];

/// A price within another object's parameters.
#[rustfmt::skip]
pub const PRICE_DATA: Shape = Hash(&[
    ("currency!", Currency), ("unit_amount", Int(0)), ("product unit_amount_decimal", Text), ("product_data", PRODUCT_DATA),
    ("tax_behavior", TAX_BEHAVIOR), ("metadata", Metadata), ("recurring", BILLING), ("currency_options custom_unit_amount", UNFIXED),
]);
#[rustfmt::skip]
const PRODUCT_DATA: Shape = Hash(&[
    ("name! description id statement_descriptor tax_code unit_label", Text), ("active", Bool), ("images", List(&Text)),
    ("tax_details", Echoed), ("metadata", Metadata),
]);
const UNFIXED: Shape = Missing("prices other than one amount in one currency");
#[rustfmt::skip]
const NEW_PRICE: Params = &[
    ("currency!", Currency), ("unit_amount", Int(0)), ("product unit_amount_decimal", Text), ("product_data", PRODUCT_DATA),
    ("billing_scheme", Word("per_unit")), ("recurring", BILLING), ("custom_unit_amount tiers tiers_mode transform_quantity", UNFIXED),
];
#[rustfmt::skip]
const PRICE_FIELDS: Params = &[
    ("lookup_key nickname", Text), ("active transfer_lookup_key", Bool), ("tax_behavior", TAX_BEHAVIOR), ("currency_options", UNFIXED),
];
#[rustfmt::skip]
const PRICE_FILTERS: Params = &[
    ("product type", Text), ("active", Bool), ("currency", Currency), ("lookup_keys", List(&Text)), ("recurring", BILLING),
];

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE_PRODUCT: &str = "/v1/products/{product}";
    const ONE_PRICE: &str = "/v1/prices/{price}";
    vec![
        post("stripe_create_product", PRODUCT.path).takes(&[NEW_PRODUCT, PRODUCT_FIELDS]).runs(&PRODUCT, create_product)
            .about("Create a product.").example(r#"{"name": "Mug"}"#),
        get("stripe_list_products", PRODUCT.path).takes(&[PRODUCT_FILTERS, CREATED]).lists(&PRODUCT).about("List products."),
        get("stripe_search_products", "/v1/products/search").searches(&PRODUCT, "active description name shippable url")
            .about("Search products. A new one is found after 30 seconds."),
        get("stripe_get_product", ONE_PRODUCT).reads(&PRODUCT).about("Get a product."),
        post("stripe_update_product", ONE_PRODUCT).takes(&[&[("name default_price", Text)], PRODUCT_FIELDS]).runs(&PRODUCT, update_product)
            .about("Update a product."),
        route::delete("stripe_delete_product", ONE_PRODUCT).runs(&PRODUCT, delete_product).about("Delete a product that has no price."),
        post("stripe_create_price", PRICE.path).takes(&[NEW_PRICE, PRICE_FIELDS, METADATA]).runs(&PRICE, create_price)
            .about("Create a price that is paid once."),
        get("stripe_list_prices", PRICE.path).takes(&[PRICE_FILTERS, CREATED]).lists(&PRICE).about("List prices."),
        get("stripe_search_prices", "/v1/prices/search").searches(&PRICE, "active currency lookup_key product type")
            .about("Search prices. A new one is found after 30 seconds."),
        get("stripe_get_price", ONE_PRICE).reads(&PRICE).about("Get a price."),
        post("stripe_update_price", ONE_PRICE).takes(&[PRICE_FIELDS, METADATA]).runs(&PRICE, update_price).about("Update a price."),
    ]
}

async fn new_product(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = match input.text("id") {
        None => Object::new(books, &PRODUCT),
        Some(id)
            if id.len() > 255
                || !id
                    .bytes()
                    .all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it)) =>
        {
            return Err(errors::invalid(
                "id",
                "An id may have up to 255 letters, digits, `-`, `_` or `.`.",
            ));
        }
        Some(id) if books.find::<Object>(&Id::new(id)).await?.is_some() => {
            return Err(
                errors::about("id", errors::refused("Product already exists."))
                    .member("code", "resource_already_exists"),
            );
        }
        Some(id) => Object::with_id(books, &PRODUCT, id),
    };
    product.apply(input, "id")?;
    product.put("updated", seconds(books.now()));
    Ok(product)
}

/// A price for `product`, not yet saved.
fn new_price(books: &mut Books, product: &mut Object, input: &Value) -> Result<Object> {
    let decimal = input
        .text("unit_amount_decimal")
        .map(|it| it.split_once('.').unwrap_or((it, "")));
    let amount = match (input.int("unit_amount"), decimal) {
        (Some(amount), None) => Some(amount),
        (None, Some((whole, fraction))) if fraction.bytes().all(|it| it == b'0') => {
            whole.parse().ok()
        }
        (None, Some(_)) => {
            return Err(errors::missing(
                "unit_amount_decimal",
                "prices in fractions of a minor unit",
            ));
        }
        (None, None) => return Err(errors::required("unit_amount")),
        (Some(_), Some(_)) => None,
    };
    let Some(amount) = amount.filter(|it| (0..=money::LARGEST).contains(it)) else {
        let message = format!(
            "Give one of unit_amount and unit_amount_decimal, from 0 to {}.",
            money::LARGEST
        );
        return Err(errors::invalid("unit_amount", message));
    };
    let mut price = Object::new(books, &PRICE);
    price.apply(input, "product unit_amount_decimal")?;
    price.set(json!({"product": product.id, "unit_amount": amount, "unit_amount_decimal": amount.to_string()}));
    product.put("has_prices", true);
    Ok(price)
}

/// A price with its product, which `input` names or describes. Neither is saved yet.
pub async fn price_and_product(books: &mut Books, input: &Value) -> Result<(Object, Object)> {
    let mut product = match (input.has("product"), input.has("product_data")) {
        (true, false) => Object::named(books, &PRODUCT, input).await?,
        (false, true) => new_product(books, input.at("product_data")).await?,
        _ => {
            return Err(errors::invalid(
                "product",
                "You must specify exactly one of `product` and `product_data`.",
            ));
        }
    };
    Ok((new_price(books, &mut product, input)?, product))
}

async fn create_product(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = new_product(books, input).await?;
    if input.has("default_price_data") {
        let mut price = new_price(books, &mut product, input.at("default_price_data"))?;
        product.put("default_price", price.id.as_str());
        price.save_as(books, "created")?;
    }
    product.save_as(books, "created")?;
    Ok(product)
}

async fn update_product(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = Object::named(books, &PRODUCT, input).await?;
    let price = Object::given(books, &PRICE, input, "default_price").await?;
    if price.is_some_and(|it| it.at("product") != input.at("product")) {
        return Err(errors::about(
            "default_price",
            errors::refused("This price is of another product."),
        ));
    }
    product.apply(input, "")?;
    product.put("updated", seconds(books.now()));
    product.save_as(books, "updated")?;
    Ok(product)
}

async fn delete_product(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = Object::named(books, &PRODUCT, input).await?;
    if product.is("has_prices") {
        return Err(errors::refused(
            "This product cannot be deleted because it has one or more prices. Set `active` to false instead.",
        ));
    }
    product.emit(books, "deleted")?;
    books.delete(&product);
    product.put("deleted", true);
    Ok(product)
}

/// One price has a lookup key at a time.
async fn claim_lookup_key(books: &mut Books, price: &Object, input: &Value) -> Result<()> {
    let Some(key) = input.text("lookup_key") else {
        return Ok(());
    };
    let holder = books
        .newest::<Object>(PRICE.filter(Some(("lookup_key", key))))
        .await?;
    match holder.filter(|it| it.id != price.id) {
        Some(mut holder) if input.is("transfer_lookup_key") => {
            holder.put("lookup_key", Value::Null);
            holder.save_as(books, "updated")
        }
        Some(holder) => Err(errors::about(
            "lookup_key",
            errors::refused(format!(
                "A price (`{}`) already uses that lookup key.",
                holder.id
            )),
        )),
        None => Ok(()),
    }
}

async fn create_price(books: &mut Books, input: &Value) -> Result<Object> {
    let (mut price, mut product) = price_and_product(books, input).await?;
    claim_lookup_key(books, &price, input).await?;
    product.save_as(
        books,
        if product.is_new() {
            "created"
        } else {
            "updated"
        },
    )?;
    price.save_as(books, "created")?;
    Ok(price)
}

async fn update_price(books: &mut Books, input: &Value) -> Result<Object> {
    let mut price = Object::named(books, &PRICE, input).await?;
    claim_lookup_key(books, &price, input).await?;
    price.apply(input, "")?;
    price.save_as(books, "updated")?;
    Ok(price)
}
