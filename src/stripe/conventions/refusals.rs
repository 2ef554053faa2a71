//! Every refusal in Stripe's words: its `code`, its `param` and its message, where `{}` stands for a value.

use super::errors::Refusal;
use crate::primitives::error::Code::{self, CardDeclined, Forbidden, InvalidState, NotFound, Unauthorized, ValidationError};

const fn of(class: Code, code: &'static str, param: &'static str, message: &'static str) -> Refusal {
    Refusal { class, code, param, message, decline_code: "" }
}

/// A parameter that is wrong in itself. No key stores it.
const fn invalid(code: &'static str, param: &'static str, message: &'static str) -> Refusal {
    of(ValidationError, code, param, message)
}

/// A 400 from an operation that has begun to run. Its key stores it.
const fn refused(code: &'static str, param: &'static str, message: &'static str) -> Refusal {
    of(InvalidState, code, param, message)
}

pub const fn declined(decline_code: &'static str, message: &'static str) -> Refusal {
    Refusal { decline_code, ..of(CardDeclined, "card_declined", "", message) }
}

const fn card(code: &'static str, param: &'static str, message: &'static str) -> Refusal {
    Refusal { decline_code: code, ..of(CardDeclined, code, param, message) }
}

pub const LIVE_KEY: Refusal = of(Unauthorized, "", "", "This key contains `_live_`, so it may be a real one. Invent one that starts with `sk_test_`.");
pub const OTHER_KEY: Refusal = of(Unauthorized, "", "", "Invalid API Key provided. Stripe's routes take any key that starts with `sk_test_`.");
pub const PUBLISHABLE_KEY: Refusal = of(Forbidden, "secret_key_required", "", "This API call cannot be made with a publishable API key. Use the secret key.");
pub const NO_ROUTE: Refusal = of(NotFound, "", "", "Unrecognized request URL ({}: {}). playmoney does not have this route. It has Stripe's \
    card payments, and not Billing, Connect, Tax or its other products. /docs lists its routes.");

pub const JSON_BODY: Refusal = invalid("", "", "The body is JSON. Stripe's routes take a form, such as `amount=2000&currency=usd`.");
pub const LARGE_FORM: Refusal = invalid("", "", "A request may have at most 10000 parameters, and each at most 8 levels.");
pub const TWO_TYPES: Refusal = invalid("", "", "Invalid parameter: {} is also given as another type.");
pub const UNKNOWN: Refusal = invalid("parameter_unknown", "", "Received unknown parameter: {}");
pub const REQUIRED: Refusal = invalid("parameter_missing", "", "Missing required param: {}.");
pub const EMPTY: Refusal = invalid("parameter_invalid_empty", "", "You passed an empty string for '{}', which cannot be unset.");
pub const LACKING: Refusal = invalid("", "", "playmoney does not have {}, which `{}` asks for.");
pub const WRONG_TYPE: Refusal = invalid("", "", "Invalid {}: {}");
pub const NOT_INTEGER: Refusal = invalid("parameter_invalid_integer", "", "Invalid integer: {}");
pub const TOO_LOW: Refusal = invalid("parameter_invalid_integer", "", "This value must be greater than or equal to {}.");
pub const NOT_URL: Refusal = invalid("url_invalid", "", "Not a valid URL: {}.");
pub const NOT_EMAIL: Refusal = invalid("email_invalid", "", "Invalid email address: {}");
pub const MANY_ITEMS: Refusal = invalid("", "", "{} may have at most {} items.");
pub const ONE_OF: Refusal = invalid("", "", "You may only specify one of these parameters: {}, {}.");
pub const NEITHER: Refusal = invalid("parameter_missing", "", "You must provide one of these parameters: {}, {}.");
pub const LONG_METADATA: Refusal = invalid("", "", "Metadata keys can have up to 40 characters, and values up to 500.");
pub const MUCH_METADATA: Refusal = invalid("", "metadata", "Metadata can have up to 50 keys.");
pub const TOO_SMALL: Refusal = invalid("amount_too_small", "", "Amount must be at least {}.");
pub const TOO_LARGE: Refusal = invalid("amount_too_large", "", "Amount must be no more than {}.");
pub const NO_SUCH: Refusal = refused("resource_missing", "", "No such {}: '{}'");
pub const MUCH_EXPANDED: Refusal = invalid("", "expand", "You cannot expand more than 30 properties, or more than 4 levels of one.");
pub const NOT_EXPANDABLE: Refusal = invalid("", "expand", "This property cannot be expanded ({}).");
pub const UNREADABLE_QUERY: Refusal = invalid("", "query", "A search is up to 10 clauses such as metadata['order']:'7', joined by AND or else by OR.");
pub const UNSEARCHABLE: Refusal = invalid("", "query", "The field `{}` cannot be searched. These can: {} metadata.");

pub const INVALID_NUMBER: Refusal = of(CardDeclined, "invalid_number", "number", "The card number is not a valid credit card number.");
pub const INCORRECT_NUMBER: Refusal = of(CardDeclined, "incorrect_number", "number", "Your card number is incorrect.");
pub const INVALID_MONTH: Refusal = of(CardDeclined, "invalid_expiry_month", "exp_month", "Your card's expiration month is invalid.");
pub const INVALID_YEAR: Refusal = of(CardDeclined, "invalid_expiry_year", "exp_year", "Your card's expiration year is invalid.");
pub const INVALID_CVC: Refusal = of(CardDeclined, "invalid_cvc", "cvc", "Your card's security code is invalid.");
pub const NO_CARD: Refusal = of(CardDeclined, "missing", "card", "Cannot charge a customer that has no active card");
pub const NOT_A_TEST_CARD: Refusal = declined("test_mode_live_card", "Your card was declined. Your request was in test mode, but used a non test card.");
pub const GENERIC: Refusal = declined("generic_decline", "Your card was declined.");
pub const LOST: Refusal = declined("lost_card", GENERIC.message);
pub const STOLEN: Refusal = declined("stolen_card", GENERIC.message);
pub const FRAUDULENT: Refusal = declined("fraudulent", GENERIC.message);
pub const NO_FUNDS: Refusal = declined("insufficient_funds", "Your card has insufficient funds.");
pub const TOO_OFTEN: Refusal = declined("card_velocity_exceeded", "Your card was declined for making repeated attempts too frequently or exceeding its amount limit.");
pub const PROCESSING: Refusal = card("processing_error", "", "An error occurred while processing your card. Try again in a little bit.");
pub const EXPIRED: Refusal = card("expired_card", "exp_month", "Your card has expired.");
pub const WRONG_CVC: Refusal = card("incorrect_cvc", "cvc", "Your card's security code is incorrect.");
pub const NOT_AUTHENTICATED: Refusal = card("authentication_required", "", "Your card was declined. This transaction requires authentication.");

pub const ADVICE: &[(&str, [&str; 3])] = &[
    ("generic_decline", ["try_again_later", "", "01"]), ("insufficient_funds", ["try_again_later", "02", "51"]),
    ("processing_error", ["try_again_later", "", "06"]), ("card_velocity_exceeded", ["try_again_later", "02", "61"]),
    ("lost_card", ["do_not_try_again", "01", "41"]), ("stolen_card", ["do_not_try_again", "01", "43"]),
    ("expired_card", ["confirm_card_data", "03", "54"]), ("incorrect_cvc", ["confirm_card_data", "03", "N7"]),
];

pub const TOKEN_USED: Refusal = refused("token_already_used", "", "You cannot use a Stripe token more than once.");
pub const SPENT: Refusal = refused("", "payment_method", "The provided PaymentMethod was previously used with a PaymentIntent without Customer attachment, \
    or was detached from a Customer. It may not be used again. To use one more than once, attach it first.");
pub const SPENT_BEFORE_ATTACHING: Refusal = refused("", "payment_method", "This PaymentMethod was previously used without being attached to a Customer, \
    or was detached from one. It may not be used again.");
pub const NOT_THEIRS: Refusal = refused("resource_missing", "", "The customer does not have a payment method with the ID {}. Attach it first.");
pub const ALREADY_ATTACHED: Refusal = refused("", "", "The payment method you provided has already been attached to a customer.");
pub const NOT_ATTACHED: Refusal = refused("", "", "The payment method you provided is not attached to a customer.");
pub const OF_ANOTHER: Refusal = refused("", "payment_method", "This PaymentMethod belongs to a Customer. Pass that one as `customer`.");

pub const NEEDS_CONFIRM: Refusal = invalid("", "", "The parameter `{}` cannot be passed unless `confirm` is set to true.");
pub const WRONG_SECRET: Refusal = invalid("", "client_secret", "The client_secret provided does not match the one of this intent.");
pub const WRONG_STATUS: Refusal = refused("", "", "You cannot {} this {} because it has a status of {}.");
pub const CONFIRMED: Refusal = refused("", "", "You cannot confirm this {} because it has already succeeded after being previously confirmed.");
pub const CAPTURED: Refusal = refused("", "", "This PaymentIntent could not be captured because it has already been captured.");
pub const NO_METHOD: Refusal = refused("", "", "You cannot confirm this {} because it's missing a payment method.");
pub const SETS_UP_UNSEEN: Refusal = refused("", "off_session", "You cannot confirm with `off_session=true` when `setup_future_usage` is also set.");
pub const FAILED_CHALLENGE: Refusal = refused("", "", "We are unable to authenticate your payment method. Choose another, or try again.");
pub const OF_CHECKOUT: Refusal = refused("", "", "You cannot perform this action on PaymentIntents created by Checkout. Expire its session instead.");

pub const OF_AN_INTENT: Refusal = refused("", "", "This uncaptured charge was created by a PaymentIntent. Capture or cancel that instead.");
pub const NOT_PAID: Refusal = refused("", "", "This payment does not have a successful charge.");
pub const HAS_CUSTOMER: Refusal = refused("", "customer", "This charge already has a customer.");
pub const ALREADY_CAPTURED: Refusal = refused("charge_already_captured", "", "Charge {} has already been captured.");
pub const ALREADY_REFUNDED: Refusal = refused("charge_already_refunded", "", "Charge {} has already been refunded.");
pub const LAPSED: Refusal = refused("charge_expired_for_capture", "", "This charge has expired, so it cannot be captured.");
pub const PAST_THE_HOLD: Refusal = refused("amount_too_large", "", "The amount to capture is greater than the {} that was authorized.");
pub const PAST_THE_CHARGE: Refusal = refused("", "amount", "Refund amount ({}) is greater than unrefunded amount on charge ({})");
pub const PART_OF_A_HOLD: Refusal = refused("", "amount", "You cannot partially refund an uncaptured charge. Capture less of it instead.");
pub const OTHER_PAYMENT: Refusal = refused("", "charge", "This charge is not of that PaymentIntent.");
pub const DISPUTED: Refusal = refused("charge_disputed", "", "Charge {} has been charged back; cannot issue a refund.");
pub const NOT_CANCELABLE: Refusal = refused("", "", "A refund to a card cannot be canceled.");
pub const SUBMITTED: Refusal = refused("", "", "This dispute's evidence has already been submitted.");
pub const CLOSED: Refusal = refused("", "", "This dispute is already closed.");
pub const LOW_BALANCE: Refusal = refused("balance_insufficient", "", "You have insufficient funds in your Stripe account for this transfer. \
    Pending funds become available in two banking days, or at once with pm_card_bypassPending.");
pub const NOT_PENDING: Refusal = refused("", "", "Payouts can only be canceled while they are pending.");

pub const ODD_ID: Refusal = invalid("", "id", "An id may have up to 255 letters, digits, `-`, `_` or `.`.");
pub const PRODUCT_EXISTS: Refusal = refused("resource_already_exists", "id", "Product already exists.");
pub const HAS_PRICES: Refusal = refused("", "", "This product cannot be deleted because it has prices. Set `active` to false instead.");
pub const OTHER_PRODUCT: Refusal = refused("", "default_price", "This price is of another product.");
pub const ODD_PRICE: Refusal = invalid("", "unit_amount", "A price must be a whole number of minor units, from 0 to 99999999.");
pub const LOOKUP_KEY_TAKEN: Refusal = refused("", "lookup_key", "A price already uses that lookup key.");
pub const INACTIVE_PRICE: Refusal = refused("", "line_items", "The price specified is inactive.");
pub const TWO_CURRENCIES: Refusal = invalid("", "line_items", "All line items must be in the session's one currency.");
pub const ODD_EXPIRY: Refusal = invalid("", "expires_at", "The `expires_at` timestamp must be from 30 minutes to 24 hours after the business's time.");
pub const NOT_OPEN: Refusal = refused("", "", "This Checkout Session is complete or has expired.");
pub const MANY_ENDPOINTS: Refusal = refused("", "", "A business may have 20 webhook endpoints. Delete one first.");
