//! Each kind of object that is stored, with its fields.

use std::sync::OnceLock;

use super::kind::Start::{Absent, Given, Is, Null, WhenExpanded};
use super::kind::Type::{Bool, Hash, Int, Link, List, Text};
use super::kind::Fields;
pub use super::kind::Kind;

pub fn kind_named(name: &str) -> Option<&'static Kind> {
    KINDS.into_iter().find(|kind| kind.name == name)
}

pub static KINDS: [&Kind; 14] = [
    &PAYMENT_INTENT, &CHARGE, &PAYMENT_METHOD, &CUSTOMER, &BALANCE_TRANSACTION, &REFUND, &SETUP_INTENT,
    &SESSION, &TOKEN, &PRODUCT, &PRICE, &PAYOUT, &DISPUTE, &WEBHOOK_ENDPOINT,
];

const LIVEMODE: Fields = ("livemode", Bool, Is("false"));
const METADATA: Fields = ("metadata", Hash, Is("{}"));
const CARD_ONLY: Fields = ("payment_method_types", List, Is(r#"["card"]"#));
const BILLING_DETAILS: Fields = ("billing_details", Hash, Is(r#"{
    "address": {"city": null, "country": null, "line1": null, "line2": null, "postal_code": null, "state": null},
    "email": null, "name": null, "phone": null, "tax_id": null
}"#));

pub static CUSTOMER: Kind = Kind {
    name: "customer", title: "Customer", prefix: "cus", path: "/v1/customers",
    events: "customer", look_ups: &["email"], private: "", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA,
        ("currency customer_account description email invoice_prefix name phone", Text, Null), ("business_name individual_name", Text, Absent),
        ("address discount shipping", Hash, Null),
        ("default_source test_clock", Link, Null),
        ("balance", Int, Is("0")), ("next_invoice_sequence", Int, Is("1")), ("delinquent", Bool, Is("false")),
        ("preferred_locales", List, Is("[]")), ("tax_exempt", Text, Is(r#""none""#)),
        ("invoice_settings", Hash, Is(r#"{"custom_fields": null, "default_payment_method": null, "footer": null, "rendering_options": null}"#)),
        ("cash_balance invoice_credit_balance sources subscriptions tax tax_ids", Hash, WhenExpanded),
    ],
};

pub static PAYMENT_METHOD: Kind = Kind {
    name: "payment_method", title: "PaymentMethod", prefix: "pm", path: "/v1/payment_methods",
    events: "payment_method", look_ups: &["customer"], private: "test_number is_spent is_set_up", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, BILLING_DETAILS,
        ("card", Hash, Given), ("customer", Link, Null), ("customer_account", Text, Null),
        ("allow_redisplay", Text, Is(r#""unspecified""#)), ("type", Text, Is(r#""card""#)),
    ],
};

pub static TOKEN: Kind = Kind {
    name: "token", title: "Token", prefix: "tok", path: "/v1/tokens",
    events: "", look_ups: &[], private: "payment_method", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, ("card", Hash, Given), ("client_ip", Text, Null), ("type", Text, Is(r#""card""#)), ("used", Bool, Is("false")),
    ],
};

pub static PAYMENT_INTENT: Kind = Kind {
    name: "payment_intent", title: "PaymentIntent", prefix: "pi", path: "/v1/payment_intents",
    events: "payment_intent", look_ups: &["customer"], private: "is_authenticated return_url session", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, CARD_ONLY,
        ("amount", Int, Given), ("client_secret currency status", Text, Given),
        ("amount_capturable amount_received", Int, Is("0")), ("application_fee_amount canceled_at", Int, Null),
        ("capture_method confirmation_method", Text, Is(r#""automatic""#)),
        ("cancellation_reason customer_account description receipt_email setup_future_usage statement_descriptor \
          statement_descriptor_suffix transfer_group", Text, Null),
        ("application customer latest_charge on_behalf_of payment_method payment_record review source", Link, Null),
        ("automatic_payment_methods last_payment_error next_action payment_method_configuration_details processing \
          shipping transfer_data", Hash, Null), ("managed_payments", Hash, Is(r#"{"enabled": false}"#)),
        ("allowed_payment_method_types excluded_payment_method_types", List, Null),
        ("amount_details", Hash, Is(r#"{"tip": {}}"#)),
        ("payment_method_options", Hash, Is(r#"{"card": {"installments": null, "mandate_options": null, "network": null, "request_three_d_secure": "automatic"}}"#)),
        ("charges", Hash, WhenExpanded), ("invoice", Link, WhenExpanded),
    ],
};

pub static SETUP_INTENT: Kind = Kind {
    name: "setup_intent", title: "SetupIntent", prefix: "seti", path: "/v1/setup_intents",
    events: "setup_intent", look_ups: &["payment_method", "customer"], private: "is_authenticated return_url", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, CARD_ONLY,
        ("client_secret status", Text, Given), ("usage", Text, Is(r#""off_session""#)),
        ("cancellation_reason customer_account description", Text, Null),
        ("application customer latest_attempt mandate on_behalf_of payment_method single_use_mandate", Link, Null),
        ("automatic_payment_methods last_setup_error managed_payments next_action payment_method_configuration_details", Hash, Null),
        ("allowed_payment_method_types excluded_payment_method_types flow_directions", List, Null),
        ("payment_method_options", Hash, Is(r#"{"card": {"mandate_options": null, "network": null, "request_three_d_secure": "automatic"}}"#)),
    ],
};

pub static CHARGE: Kind = Kind {
    name: "charge", title: "Charge", prefix: "ch", path: "/v1/charges",
    events: "charge", look_ups: &["payment_intent", "transfer_group", "customer"], private: "test_number is_released", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, BILLING_DETAILS,
        ("amount", Int, Given), ("currency payment_method status", Text, Given), ("outcome payment_method_details", Hash, Given),
        ("amount_captured amount_refunded", Int, Is("0")), ("application_fee_amount", Int, Null),
        ("captured disputed paid refunded", Bool, Is("false")),
        ("calculated_statement_descriptor description failure_code failure_message receipt_email receipt_number \
          receipt_url statement_descriptor statement_descriptor_suffix transfer_group", Text, Null),
        ("application application_fee balance_transaction customer failure_balance_transaction on_behalf_of \
          payment_intent review source_transfer", Link, Null),
        ("shipping source transfer_data", Hash, Null), ("fraud_details radar_options", Hash, Is("{}")),
        ("refunds", Hash, WhenExpanded), ("destination dispute invoice transfer", Link, WhenExpanded),
    ],
};

pub static REFUND: Kind = Kind {
    name: "refund", title: "Refund", prefix: "re", path: "/v1/refunds",
    events: "refund", look_ups: &["charge", "payment_intent"], private: "", blank: OnceLock::new(),
    fields: &[
        METADATA, ("amount", Int, Given), ("currency status", Text, Given), ("charge", Link, Given), ("destination_details", Hash, Given),
        ("customer_account reason receipt_number", Text, Null), ("failure_reason pending_reason", Text, Absent),
        ("application balance_transaction customer payment_intent payment_method source_transfer_reversal \
          transfer_reversal", Link, Null), ("failure_balance_transaction", Link, Absent),
    ],
};

pub static DISPUTE: Kind = Kind {
    name: "dispute", title: "Dispute", prefix: "du", path: "/v1/disputes",
    events: "charge.dispute", look_ups: &["charge", "payment_intent"], private: "", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA,
        ("amount", Int, Given), ("currency reason status", Text, Given), ("charge", Link, Given), ("payment_intent", Link, Null),
        ("evidence evidence_details payment_method_details", Hash, Given), ("intended_submission_method", Text, Null),
        ("balance_transactions enhanced_eligibility_types", List, Is("[]")), ("is_charge_refundable", Bool, Is("false")),
    ],
};

pub static BALANCE_TRANSACTION: Kind = Kind {
    name: "balance_transaction", title: "BalanceTransaction", prefix: "txn", path: "/v1/balance_transactions",
    events: "", look_ups: &["source", "type"], private: "", blank: OnceLock::new(),
    fields: &[
        ("amount available_on fee net", Int, Given), ("currency reporting_category status type", Text, Given),
        ("source", Link, Given), ("fee_details", List, Is("[]")), ("description", Text, Null), ("exchange_rate", Int, Null),
        ("balance_type", Text, Is(r#""payments""#)),
    ],
};

pub static PAYOUT: Kind = Kind {
    name: "payout", title: "Payout", prefix: "po", path: "/v1/payouts",
    events: "payout", look_ups: &["status"], private: "", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA,
        ("amount arrival_date", Int, Given), ("currency status", Text, Given), ("automatic", Bool, Is("false")),
        ("description failure_code failure_message payout_method statement_descriptor", Text, Null),
        ("application_fee balance_transaction destination failure_balance_transaction original_payout reversed_by", Link, Null),
        ("application_fee_amount", Int, Null), ("trace_id", Hash, Null),
        ("method", Text, Is(r#""standard""#)), ("reconciliation_status", Text, Is(r#""not_applicable""#)),
        ("source_type", Text, Is(r#""card""#)), ("type", Text, Is(r#""bank_account""#)),
    ],
};

pub static PRODUCT: Kind = Kind {
    name: "product", title: "Product", prefix: "prod", path: "/v1/products",
    events: "product", look_ups: &[], private: "has_prices", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA,
        ("name", Text, Given), ("updated", Int, Given), ("active", Bool, Is("true")), ("shippable", Bool, Null),
        ("description statement_descriptor tax_code unit_label url", Text, Null), ("default_price", Link, Null),
        ("package_dimensions tax_details", Hash, Null), ("images marketing_features", List, Is("[]")), ("type", Text, Is(r#""service""#)),
    ],
};

pub static PRICE: Kind = Kind {
    name: "price", title: "Price", prefix: "price", path: "/v1/prices",
    events: "price", look_ups: &["product", "lookup_key"], private: "", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA,
        ("currency unit_amount_decimal", Text, Given), ("unit_amount", Int, Given), ("product", Link, Given), ("active", Bool, Is("true")),
        ("lookup_key nickname tiers_mode", Text, Null), ("custom_unit_amount recurring transform_quantity", Hash, Null),
        ("billing_scheme", Text, Is(r#""per_unit""#)), ("tax_behavior", Text, Is(r#""unspecified""#)), ("type", Text, Is(r#""one_time""#)),
        ("currency_options tiers", Hash, WhenExpanded),
    ],
};

pub static SESSION: Kind = Kind {
    name: "checkout.session", title: "CheckoutSession", prefix: "cs_test", path: "/v1/checkout/sessions",
    events: "checkout.session", look_ups: &["payment_intent", "customer", "status"], private: "payment_intent_data", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, CARD_ONLY,
        ("amount_subtotal amount_total expires_at", Int, Given), ("currency mode status", Text, Given),
        ("billing_address_collection cancel_url client_reference_id client_secret customer_account customer_creation \
          customer_email integration_identifier locale origin_context recovered_from submit_type success_url url", Text, Null),
        ("customer invoice payment_intent payment_link setup_intent subscription", Link, Null),
        ("adaptive_pricing after_expiration collected_information consent consent_collection currency_conversion \
          customer_details invoice_creation managed_payments payment_method_configuration_details permissions \
          saved_payment_method_options shipping_address_collection shipping_cost wallet_options", Hash, Null),
        ("allow_promotion_codes", Bool, Null), ("allowed_payment_method_types", List, Null), ("excluded_payment_method_types", List, Absent),
        ("custom_fields discounts shipping_options", List, Is("[]")),
        ("payment_status", Text, Is(r#""unpaid""#)), ("ui_mode", Text, Is(r#""hosted_page""#)),
        ("payment_method_collection", Text, Is(r#""if_required""#)),
        ("automatic_tax", Hash, Is(r#"{"enabled": false, "liability": null, "provider": null, "status": null}"#)),
        ("custom_text", Hash, Is(r#"{"after_submit": null, "shipping_address": null, "submit": null, "terms_of_service_acceptance": null}"#)),
        ("payment_method_options", Hash, Is(r#"{"card": {"request_three_d_secure": "automatic"}}"#)),
        ("phone_number_collection", Hash, Is(r#"{"enabled": false}"#)),
        ("total_details", Hash, Is(r#"{"amount_discount": 0, "amount_shipping": 0, "amount_tax": 0}"#)),
        ("line_items", Hash, WhenExpanded),
    ],
};

pub static WEBHOOK_ENDPOINT: Kind = Kind {
    name: "webhook_endpoint", title: "WebhookEndpoint", prefix: "we", path: "/v1/webhook_endpoints",
    events: "", look_ups: &[], private: "", blank: OnceLock::new(),
    fields: &[
        LIVEMODE, METADATA, ("status url", Text, Given), ("enabled_events", List, Given), ("api_version application description", Text, Null),
    ],
};
