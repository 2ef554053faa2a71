//! Stripe's collections. Their objects have dozens of fields, so each names those worth reading.
//!
//! A field that starts with `_` comes from `annotations`.

use super::collection::{Collection, Group, Heading};
use crate::dashboard::offers::stripe as offers;
use crate::engine::records::Record;
use crate::stripe::Object;

const STRIPE: Collection = Collection {
    group: Group::Stripe,
    table: Object::TABLE,
    ..Collection::PLAIN
};

/// Who paid, as well as that is known.
const BUYER: &str = "customer|_customer|_buyer|_card|id";

const AMOUNT: Heading = ("Amount", "amount");
const STATUS: Heading = ("Status", "status");
const CREATED: Heading = ("Created", "created");
const CUSTOMER: Heading = ("Customer", "customer|_customer");
const CARD: Heading = ("Card", "_card");
const DESCRIPTION: Heading = ("Description", "description|_description");
const INTENT: Heading = ("Payment intent", "payment_intent");
const CHARGE: Heading = ("Charge", "charge");
const METADATA: Heading = ("Metadata", "metadata");

fn words(statuses: &str) -> Vec<String> {
    statuses.split(' ').map(str::to_owned).collect()
}

pub const PAYMENT_INTENTS: Collection = Collection {
    title: "Payment intents",
    slug: "payment-intents",
    kind: "pi",
    kind_in_table: Some("payment_intent"),
    list: "stripe_list_payment_intents",
    get: "stripe_get_payment_intent",
    statuses: || {
        words(
            "succeeded requires_capture requires_action requires_confirmation requires_payment_method canceled",
        )
    },
    columns: &[("From", BUYER), AMOUNT, STATUS, DESCRIPTION, CREATED],
    facts: &[
        AMOUNT,
        ("Held on the card", "amount_capturable"),
        ("Received", "amount_received"),
        ("Refunded", "_amount_refunded"),
        ("Fee", "_fee"),
        ("Net of the fee", "_net"),
        CUSTOMER,
        ("Buyer", "_buyer"),
        CARD,
        DESCRIPTION,
        ("Declined because", "last_payment_error.message"),
        (
            "Decline code",
            "last_payment_error.decline_code|last_payment_error.code",
        ),
        ("Capture", "capture_method"),
        ("Receipt to", "receipt_email"),
        ("Canceled", "canceled_at"),
        ("Canceled because", "cancellation_reason"),
        METADATA,
        CREATED,
    ],
    related: &[
        (&CHARGES, "payment_intent"),
        (&REFUNDS, "payment_intent"),
        (&DISPUTES, "payment_intent"),
        (&CHECKOUT_SESSIONS, "payment_intent"),
    ],
    has_related_history: true,
    offers: offers::PAYMENT_INTENT,
    creators: offers::NEW_PAYMENT,
    ..STRIPE
};

pub const CHECKOUT_SESSIONS: Collection = Collection {
    title: "Checkout sessions",
    slug: "checkout-sessions",
    kind: "cs",
    kind_in_table: Some("checkout.session"),
    list: "stripe_list_checkout_sessions",
    get: "stripe_get_checkout_session",
    statuses: || words("open complete expired"),
    columns: &[
        ("Order", "client_reference_id|_items|id"),
        ("Total", "amount_total"),
        STATUS,
        ("Buyer", "customer|customer_details.email"),
        CREATED,
    ],
    facts: &[
        ("Total", "amount_total"),
        ("Payment", "payment_status"),
        INTENT,
        CUSTOMER,
        ("Buyer", "customer_details.name"),
        ("Email", "customer_details.email"),
        ("Reference", "client_reference_id"),
        ("Success URL", "success_url"),
        ("Cancel URL", "cancel_url"),
        ("Expires", "expires_at"),
        METADATA,
        CREATED,
    ],
    offers: offers::CHECKOUT_SESSION,
    ..STRIPE
};

pub const CHARGES: Collection = Collection {
    title: "Charges",
    slug: "charges",
    kind: "ch",
    kind_in_table: Some("charge"),
    list: "stripe_list_charges",
    get: "stripe_get_charge",
    statuses: || words("succeeded failed"),
    columns: &[("From", BUYER), AMOUNT, STATUS, DESCRIPTION, CREATED],
    facts: &[
        AMOUNT,
        ("Captured", "amount_captured"),
        ("Refunded", "amount_refunded"),
        ("Fee", "_fee"),
        ("Net of the fee", "_net"),
        CUSTOMER,
        ("Buyer", "_buyer"),
        CARD,
        DESCRIPTION,
        ("Declined because", "failure_message"),
        ("Decline code", "outcome.reason|failure_code"),
        ("Risk", "outcome.risk_level"),
        ("On the statement", "calculated_statement_descriptor"),
        INTENT,
        ("Balance change", "balance_transaction"),
        METADATA,
        CREATED,
    ],
    related: &[(&REFUNDS, "charge"), (&DISPUTES, "charge")],
    has_related_history: true,
    offers: offers::CHARGE,
    ..STRIPE
};

pub const REFUNDS: Collection = Collection {
    title: "Refunds",
    slug: "refunds",
    kind: "re",
    kind_in_table: Some("refund"),
    list: "stripe_list_refunds",
    get: "stripe_get_refund",
    statuses: || words("succeeded pending failed"),
    columns: &[("To", BUYER), AMOUNT, STATUS, ("Reason", "reason"), CREATED],
    facts: &[
        AMOUNT,
        CUSTOMER,
        CARD,
        DESCRIPTION,
        ("Reason", "reason"),
        ("Failed because", "failure_reason"),
        INTENT,
        CHARGE,
        ("Balance change", "balance_transaction"),
        METADATA,
        CREATED,
    ],
    ..STRIPE
};

pub const DISPUTES: Collection = Collection {
    title: "Disputes",
    slug: "disputes",
    kind: "du",
    kind_in_table: Some("dispute"),
    list: "stripe_list_disputes",
    get: "stripe_get_dispute",
    statuses: || {
        words(
            "needs_response under_review won lost warning_needs_response warning_under_review warning_closed",
        )
    },
    columns: &[
        ("From", BUYER),
        AMOUNT,
        STATUS,
        ("Reason", "reason"),
        ("Respond by", "evidence_details.due_by"),
    ],
    facts: &[
        AMOUNT,
        ("Reason", "reason"),
        ("Respond by", "evidence_details.due_by"),
        CUSTOMER,
        CARD,
        DESCRIPTION,
        INTENT,
        CHARGE,
        ("Evidence", "evidence"),
        METADATA,
        CREATED,
    ],
    related: &[(&STATEMENT, "source")],
    offers: offers::DISPUTE,
    ..STRIPE
};

pub const CUSTOMERS: Collection = Collection {
    title: "Customers",
    slug: "customers",
    kind: "cus",
    kind_in_table: Some("customer"),
    list: "stripe_list_customers",
    get: "stripe_get_customer",
    columns: &[
        ("Name", "name|email|id"),
        ("Email", "email"),
        DESCRIPTION,
        CREATED,
    ],
    facts: &[
        ("Deleted", "deleted"),
        ("Name", "name"),
        ("Email", "email"),
        ("Phone", "phone"),
        DESCRIPTION,
        ("Address", "address"),
        ("Default card", "invoice_settings.default_payment_method"),
        METADATA,
        CREATED,
    ],
    related: &[
        (&PAYMENT_INTENTS, "customer"),
        (&CHARGES, "customer"),
        (&CHECKOUT_SESSIONS, "customer"),
        (&PAYMENT_METHODS, "customer"),
        (&SETUP_INTENTS, "customer"),
    ],
    offers: offers::CUSTOMER,
    creators: offers::NEW_CUSTOMER,
    ..STRIPE
};

pub const PAYMENT_METHODS: Collection = Collection {
    title: "Payment methods",
    slug: "payment-methods",
    is_in_menu: false,
    kind: "pm",
    kind_in_table: Some("payment_method"),
    list: "stripe_list_payment_methods",
    get: "stripe_get_payment_method",
    has_words: false,
    columns: &[CARD, ("Expires", "_expiry"), CUSTOMER, CREATED],
    facts: &[
        CARD,
        ("Expires", "_expiry"),
        ("Funding", "card.funding"),
        ("Country", "card.country"),
        CUSTOMER,
        ("Holder", "billing_details.name"),
        METADATA,
        CREATED,
    ],
    ..STRIPE
};

pub const SETUP_INTENTS: Collection = Collection {
    title: "Setup intents",
    slug: "setup-intents",
    is_in_menu: false,
    kind: "seti",
    kind_in_table: Some("setup_intent"),
    list: "stripe_list_setup_intents",
    get: "stripe_get_setup_intent",
    columns: &[("Setup", "description|customer|id"), STATUS, CARD, CREATED],
    facts: &[
        CUSTOMER,
        CARD,
        DESCRIPTION,
        ("Declined because", "last_setup_error.message"),
        ("Usage", "usage"),
        METADATA,
        CREATED,
    ],
    offers: offers::SETUP_INTENT,
    ..STRIPE
};

pub const PRODUCTS: Collection = Collection {
    title: "Products",
    slug: "products",
    kind: "prod",
    kind_in_table: Some("product"),
    list: "stripe_list_products",
    get: "stripe_get_product",
    columns: &[("Name", "name"), DESCRIPTION, ("Active", "active"), CREATED],
    facts: &[
        ("Name", "name"),
        DESCRIPTION,
        ("Active", "active"),
        ("Default price", "default_price"),
        METADATA,
        CREATED,
    ],
    related: &[(&PRICES, "product")],
    ..STRIPE
};

pub const PRICES: Collection = Collection {
    title: "Prices",
    slug: "prices",
    is_in_menu: false,
    kind: "price",
    kind_in_table: Some("price"),
    list: "stripe_list_prices",
    get: "stripe_get_price",
    columns: &[
        ("Price of", "nickname|product"),
        ("Amount", "unit_amount"),
        ("Active", "active"),
        CREATED,
    ],
    facts: &[
        ("Amount", "unit_amount"),
        ("Product", "product"),
        ("Nickname", "nickname"),
        ("Lookup key", "lookup_key"),
        ("Active", "active"),
        METADATA,
        CREATED,
    ],
    ..STRIPE
};

pub const PAYOUTS: Collection = Collection {
    title: "Payouts",
    slug: "payouts",
    kind: "po",
    kind_in_table: Some("payout"),
    list: "stripe_list_payouts",
    get: "stripe_get_payout",
    statuses: || words("pending paid canceled"),
    columns: &[
        ("Payout", "description|id"),
        AMOUNT,
        STATUS,
        ("Arrives", "arrival_date"),
        CREATED,
    ],
    facts: &[
        AMOUNT,
        DESCRIPTION,
        ("Method", "method"),
        ("Arrives", "arrival_date"),
        METADATA,
        CREATED,
    ],
    related: &[(&STATEMENT, "source")],
    offers: offers::PAYOUT,
    creators: offers::NEW_PAYOUT,
    ..STRIPE
};

pub const STATEMENT: Collection = Collection {
    title: "Balance changes",
    slug: "balance-changes",
    kind: "txn",
    kind_in_table: Some("balance_transaction"),
    list: "stripe_list_balance_transactions",
    get: "stripe_get_balance_transaction",
    statuses: || words("pending available"),
    columns: &[
        ("Type", "reporting_category"),
        AMOUNT,
        STATUS,
        ("Fee", "fee"),
        ("Net", "net"),
        DESCRIPTION,
        CREATED,
    ],
    facts: &[
        AMOUNT,
        ("Fee", "fee"),
        ("Net", "net"),
        DESCRIPTION,
        ("Source", "source"),
        ("Available", "available_on"),
        CREATED,
    ],
    ..STRIPE
};
