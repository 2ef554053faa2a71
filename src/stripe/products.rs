//! `/v1/products` and `/v1/prices`, for what is paid once.

use super::prelude::*;

const TAX_BEHAVIOR: Shape = Word("exclusive inclusive unspecified");
const TAX_DETAILS: Shape = Whole(&[("performance_location tax_code", Text)]);
const UNFIXED: Shape = Lacking("prices other than one amount in one currency");

params! {
    FIELDS = [("description statement_descriptor tax_code unit_label url", Text), ("active shippable", Bool), ("images", List(&Text)),
        ("marketing_features", List(&Echoed)), ("tax_details", TAX_DETAILS), ("package_dimensions", Ignored), ("metadata", Metadata)];
    NEW = [("name! id", Text), ("type", Word("good service")), ("default_price_data", Hash(PRICE_DATA))];
    FILTERS = [("active shippable", Bool), ("ids", List(&Text)), ("type url", Text), ("created", Range)];
    PRODUCT_DATA = [("name! description id statement_descriptor tax_code unit_label", Text), ("active", Bool), ("images", List(&Text)),
        ("tax_details", TAX_DETAILS), ("metadata", Metadata)];
    /// A new price, by itself or within another object's parameters.
    pub PRICE_DATA = [("currency!", CurrencyCode), ("unit_amount", Int(0)), ("product unit_amount_decimal", Text),
        ("product_data", Hash(PRODUCT_DATA)), ("tax_behavior", TAX_BEHAVIOR), ("metadata", Metadata),
        ("recurring", BILLING), ("currency_options custom_unit_amount", UNFIXED)];
    NEW_PRICE = [("billing_scheme", Word("per_unit")), ("tiers tiers_mode transform_quantity", UNFIXED)];
    PRICE_FIELDS = [("lookup_key nickname", Text), ("active transfer_lookup_key", Bool)];
    PRICE_CHANGES = [("tax_behavior", TAX_BEHAVIOR), ("metadata", Metadata), ("currency_options", UNFIXED)];
    PRICE_FILTERS = [("product type", Text), ("active", Bool), ("currency", CurrencyCode), ("lookup_keys", List(&Text)), ("recurring", BILLING)];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (product, price) = ("/v1/products/{product}", "/v1/prices/{price}");
    vec![
        post("stripe_create_product", PRODUCT.path).takes(&[NEW, FIELDS]).runs(&PRODUCT, create).about("Create a product."),
        get("stripe_list_products", PRODUCT.path).takes(&[FILTERS]).lists(&PRODUCT).about("List products."),
        get("stripe_search_products", "/v1/products/search").searches(&PRODUCT, "active description name url").about("Search products."),
        get("stripe_get_product", product).reads(&PRODUCT).about("Get a product."),
        post("stripe_update_product", product).takes(&[&[("name default_price", Text)], FIELDS]).changes(&PRODUCT, update)
            .about("Update a product."),
        delete("stripe_delete_product", product).changes(&PRODUCT, remove).about("Delete a product that has no price."),
        post("stripe_create_price", PRICE.path).takes(&[PRICE_DATA, NEW_PRICE, PRICE_FIELDS]).runs(&PRICE, create_price)
            .about("Create a price that is paid once."),
        get("stripe_list_prices", PRICE.path).takes(&[PRICE_FILTERS, CREATED]).lists(&PRICE).about("List prices."),
        get("stripe_search_prices", "/v1/prices/search").searches(&PRICE, "active currency lookup_key product").about("Search prices."),
        get("stripe_get_price", price).reads(&PRICE).about("Get a price."),
        post("stripe_update_price", price).takes(&[PRICE_FIELDS, PRICE_CHANGES]).changes(&PRICE, update_price).about("Update a price."),
    ]
}

async fn new_product(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = Object::new(books, &PRODUCT);
    if let Some(id) = input.text("id") {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
        refusals::ODD_ID.when(id.len() > 255 || !id.chars().all(is_plain))?;
        refusals::PRODUCT_EXISTS.when(books.sequence_of::<Object>(id).await?.is_some())?;
        product = Object::with_id(books, &PRODUCT, id);
    }
    product.put("updated", seconds(books.now()));
    product.apply(input, "id").map(|()| product)
}

/// A price for `product`, not yet saved.
fn new_price(books: &mut Books, product: &mut Object, input: &Value) -> Result<Object> {
    errors::exactly_one(input, "unit_amount", "unit_amount_decimal")?;
    let decimal = crate::primitives::money::decimal_of(input.at("unit_amount_decimal"));
    let decimal = decimal.and_then(|it| it.normalize().to_string().parse().ok());
    let amount = input.int("unit_amount").or(decimal).unwrap_or(i64::MAX);
    refusals::ODD_PRICE.when(amount > money::LARGEST)?;
    let mut price = Object::new(books, &PRICE);
    price.apply(input, "product unit_amount_decimal")?;
    price.set(json!({"product": product.id, "unit_amount": amount, "unit_amount_decimal": amount.to_string()}));
    product.put("has_prices", true);
    Ok(price)
}

/// A price with its product, which `input` names or describes. Neither is saved yet.
pub async fn price_and_product(books: &mut Books, input: &Value) -> Result<(Object, Object)> {
    errors::exactly_one(input, "product", "product_data")?;
    let mut product = match PRODUCT.given(books, input).await? {
        Some(product) => product,
        None => new_product(books, input.at("product_data")).await?,
    };
    Ok((new_price(books, &mut product, input)?, product))
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut product = new_product(books, input).await?;
    if input.has("default_price_data") {
        let mut price = new_price(books, &mut product, input.at("default_price_data"))?;
        product.put("default_price", price.id.as_str());
        price.save_as(books, "created")?;
    }
    product.save_as(books, "created").map(|()| product)
}

async fn update(books: &mut Books, product: &mut Object, input: &Value) -> Result<()> {
    if let Some(id) = input.text("default_price") {
        let price = PRICE.load(books, id, "default_price").await?;
        refusals::OTHER_PRODUCT.when(price.at("product") != product.at("id"))?;
    }
    product.apply(input, "")?;
    product.put("updated", seconds(books.now()));
    product.save_as(books, "updated")
}

async fn remove(books: &mut Books, product: &mut Object, _: &Value) -> Result<()> {
    refusals::HAS_PRICES.when(product.is("has_prices"))?;
    product.emit(books, "deleted")?;
    books.delete(product);
    product.put("deleted", true);
    Ok(())
}

async fn create_price(books: &mut Books, input: &Value) -> Result<Object> {
    let (mut price, mut product) = price_and_product(books, input).await?;
    product.save_as(books, if product.is_new { "created" } else { "updated" })?;
    claim_lookup_key(books, &price, input).await?;
    price.save_as(books, "created").map(|()| price)
}

async fn update_price(books: &mut Books, price: &mut Object, input: &Value) -> Result<()> {
    claim_lookup_key(books, price, input).await?;
    price.apply(input, "")?;
    price.save_as(books, "updated")
}

/// One price has a lookup key at a time.
async fn claim_lookup_key(books: &mut Books, price: &Object, input: &Value) -> Result<()> {
    let with_it = PRICE.filter(&json!({"lookup_key": input.string("lookup_key")}));
    let holder = books.newest::<Object>(with_it).await?;
    let Some(mut holder) = holder.filter(|it| it.id != price.id) else {
        return Ok(());
    };
    refusals::LOOKUP_KEY_TAKEN.when(!input.is("transfer_lookup_key"))?;
    holder.put("lookup_key", Value::Null);
    holder.save_as(books, "updated")
}
