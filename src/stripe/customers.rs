//! `/v1/customers`

use super::cards::{payment_methods, sources};
use super::conventions::params::ADDRESS;
use super::prelude::*;

const DEFAULT_CARD: &str = "invoice_settings.default_payment_method";

params! {
    FIELDS = [("business_name description individual_name invoice_prefix name phone source", Text), ("email", Email),
        ("address", Whole(ADDRESS)), ("shipping", Whole(&[("address!", Whole(ADDRESS)), ("name! phone", Text)])),
        ("invoice_settings", Hash(&[
            ("default_payment_method footer", Text), ("custom_fields", List(&Echoed)), ("rendering_options", Whole(&[("amount_tax_display template", Text)]))])),
        ("balance", Int(i64::MIN)), ("next_invoice_sequence", Int(1)), ("preferred_locales", List(&Text)),
        ("tax_exempt", Word("exempt none reverse")), ("cash_balance tax validate", Ignored), ("coupon promotion_code", BILLING)];
    NEW = [("payment_method", Text), ("tax_id_data", Lacking("Tax")), ("test_clock", BILLING)];
    FILTERS = [("email", Text), ("test_clock", BILLING)];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&CUSTOMER, "/v1/customers/{customer}");
    vec![
        post("stripe_create_customer", kind.path).takes(&[FIELDS, NEW, METADATA]).runs(kind, create).refuses(DECLINES)
            .about("Create a customer.").example(r#"{"email": "ada@example.com"}"#),
        get("stripe_list_customers", kind.path).takes(&[FILTERS, CREATED]).lists(kind).about("List customers."),
        get("stripe_search_customers", "/v1/customers/search").searches(kind, "created email name phone")
            .about("Search customers. A new one is found after 30 seconds."),
        get("stripe_get_customer", one).runs(kind, read).about("Get a customer. A deleted one shows only that it is."),
        post("stripe_update_customer", one).takes(&[FIELDS, &[("default_source", Text)], METADATA]).changes(kind, update)
            .refuses(DECLINES).about("Update a customer."),
        delete("stripe_delete_customer", one).changes(kind, remove).about("Delete a customer, and detach their cards."),
    ]
}

pub async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let (mut customer, mut input) = (Object::new(books, &CUSTOMER), input.clone());
    customer.put(
        "invoice_prefix",
        format!("{:08X}", books.next_random() >> 96),
    );
    if input.has("payment_method") {
        let mut method = payment_methods::named(books, &input).await?;
        payment_methods::attach(books, &mut method, customer.id.as_str())?;
        // A test card's name means the same card in both places.
        if input.at(DEFAULT_CARD) == input.at("payment_method")
            && let Some(default) = input.pointer_mut("/invoice_settings/default_payment_method")
        {
            *default = method.id.as_str().into();
        }
    }
    update(books, &mut customer, &input)
        .await
        .map(|()| customer)
}

async fn update(books: &mut Books, customer: &mut Object, input: &Value) -> Result<()> {
    for path in [DEFAULT_CARD, "default_source"]
        .into_iter()
        .filter(|it| input.has(it))
    {
        let param = path.replace(".default_payment_method", "[default_payment_method]");
        payment_methods::owned(books, customer, input.string(path), &param).await?;
    }
    customer.apply(input, "")?;
    if input.has("source") {
        // The new card takes the place of the default one.
        let old = customer.string("default_source");
        if let Some(mut old) = PAYMENT_METHOD.find(books, old).await? {
            payment_methods::detach(books, &mut old)?;
        }
        let card = sources::add(books, customer, &json!({"source": input.at("source")})).await?;
        customer.put("default_source", card.id.as_str());
    }
    if customer.is_new {
        return customer.save_as(books, "created");
    }
    customer.save_as(books, "updated")
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    let id = input.string("customer");
    let found = CUSTOMER.find(books, id).await?;
    found.ok_or_else(|| errors::no_such("customer", "customer", id))
}

async fn remove(books: &mut Books, customer: &mut Object, input: &Value) -> Result<()> {
    for mut method in books.all(PAYMENT_METHOD.filter(input), i64::MAX).await? {
        payment_methods::detach(books, &mut method)?;
    }
    customer.emit(books, "deleted")?;
    customer.put("deleted", true);
    customer.save(books)
}
