//! The test cards that Stripe publishes. No other number is accepted.

use self::Authentication::{Always, IfAsked, OnSession, UnlessSetUp};
use self::Quirk::{
    Authenticates, Declined, DeclinedWhenCharged, Disputed, FailsCheck, RefundFails,
    RefundIsPending, Risky, SkipsPending,
};
use crate::primitives::error::{Code, Error};
use crate::stripe::conventions::errors;
use crate::stripe::conventions::params::is_among;
use crate::stripe::objects::{Members, Object};

#[derive(Clone, Copy)]
pub struct Card {
    pub number: &'static str,
    /// In small letters.
    pub country: &'static str,
    /// What may follow `pm_card_` or `tok_`.
    names: &'static str,
    pub quirks: &'static [Quirk],
}

#[derive(PartialEq)]
pub enum Quirk {
    /// It cannot be saved either.
    Declined(Decline),
    DeclinedWhenCharged(Decline),
    Authenticates(Authentication),
    /// With this reason and this first status.
    Disputed(&'static str, &'static str),
    /// The names of the checks.
    FailsCheck(&'static str),
    Risky(&'static str),
    RefundIsPending,
    RefundFails,
    SkipsPending,
}

/// When a card asks for 3-D Secure.
#[derive(PartialEq)]
pub enum Authentication {
    Always,
    /// Off session too, until it has been set up.
    UnlessSetUp,
    OnSession,
    IfAsked,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Decline {
    pub code: &'static str,
    pub decline_code: &'static str,
    pub message: &'static str,
    param: Option<&'static str>,
}

const fn decline(code: &'static str, decline_code: &'static str, message: &'static str) -> Decline {
    Decline {
        code,
        decline_code,
        message,
        param: None,
    }
}

const fn declined(decline_code: &'static str) -> Decline {
    decline("card_declined", decline_code, "Your card was declined.")
}

const GENERIC: Decline = declined("generic_decline");
const NO_FUNDS: Decline = decline(
    "card_declined",
    "insufficient_funds",
    "Your card has insufficient funds.",
);
const TOO_OFTEN: Decline = decline(
    "card_declined",
    "card_velocity_exceeded",
    "Your card was declined for making repeated attempts too frequently or exceeding its amount limit.",
);
const PROCESSING: Decline = decline(
    "processing_error",
    "processing_error",
    "An error occurred while processing your card. Try again in a little bit.",
);
#[rustfmt::skip]
const EXPIRED: Decline = Decline { param: Some("exp_month"), ..decline("expired_card", "expired_card", "Your card has expired.") };
#[rustfmt::skip]
const WRONG_CVC: Decline = Decline { param: Some("cvc"), ..decline("incorrect_cvc", "incorrect_cvc", "Your card's security code is incorrect.") };
pub const NOT_AUTHENTICATED: Decline = decline(
    "authentication_required",
    "authentication_required",
    "Your card was declined. This transaction requires authentication.",
);
pub const NOT_A_TEST_CARD: Decline = decline(
    "card_declined",
    "test_mode_live_card",
    "Your card was declined. Your request was in test mode, but used a non test card. Use 4242424242424242.",
);

const fn card(
    number: &'static str,
    country: &'static str,
    names: &'static str,
    quirks: &'static [Quirk],
) -> Card {
    Card {
        number,
        country,
        names,
        quirks,
    }
}

#[rustfmt::skip]
const CARDS: &[Card] = &[
    card("4242424242424242", "us", "visa us", &[]),
    card("4000056655665556", "us", "visa_debit", &[]),
    card("5555555555554444", "us", "mastercard", &[]),
    card("5200828282828210", "us", "mastercard_debit", &[]),
    card("5105105105105100", "us", "mastercard_prepaid", &[]),
    card("371449635398431", "us", "amex", &[]),
    card("378282246310005", "us", "amex_threeDSecureNotSupported", &[]),
    card("6011000990139424", "us", "discover", &[]),
    card("6011981111111113", "us", "discover_debit", &[]),
    card("3056930009020004", "us", "diners", &[]),
    card("3566002020360505", "jp", "jcb", &[]),
    card("6200000000000005", "us", "unionpay", &[]),
    card("6200000000000047", "us", "unionpay_debit", &[]),
    card("4000002500001001", "fr", "visa_cartesBancaires", &[]),
    card("5555552500001001", "fr", "mastercard_cartesBancaires", &[]),
    card("4000050360000001", "au", "visa_debit_eftposAuCoBranded", &[]),
    card("5555050360000080", "au", "mastercard_debit_eftposAuCoBranded", &[]),

    card("4000000000000002", "us", "chargeDeclined", &[Declined(GENERIC)]),
    card("4000000000009995", "us", "chargeDeclinedInsufficientFunds", &[Declined(NO_FUNDS)]),
    card("4000000000009987", "us", "chargeDeclinedLostCard", &[Declined(declined("lost_card"))]),
    card("4000000000009979", "us", "chargeDeclinedStolenCard", &[Declined(declined("stolen_card"))]),
    card("4000000000000069", "us", "chargeDeclinedExpiredCard", &[Declined(EXPIRED)]),
    card("4000000000000127", "us", "chargeDeclinedIncorrectCvc", &[Declined(WRONG_CVC)]),
    card("4000000000000119", "us", "chargeDeclinedProcessingError", &[Declined(PROCESSING)]),
    card("4000000000006975", "us", "chargeDeclinedVelocityLimitExceeded", &[Declined(TOO_OFTEN)]),
    card("4000000000000341", "us", "chargeCustomerFail", &[DeclinedWhenCharged(GENERIC)]),

    card("4100000000000019", "us", "radarBlock chargeDeclinedFraudulent", &[DeclinedWhenCharged(declined("fraudulent")), Risky("highest")]),
    card("4000000000004954", "us", "riskLevelHighest", &[Risky("highest")]),
    card("4000000000009235", "us", "riskLevelElevated", &[Risky("elevated")]),
    card("4000000000000101", "us", "cvcCheckFail", &[FailsCheck("cvc_check")]),
    card("4000000000000036", "us", "avsZipFail", &[FailsCheck("address_postal_code_check")]),
    card("4000000000000028", "us", "avsLine1Fail", &[FailsCheck("address_line1_check")]),
    card("4000000000000010", "us", "avsFail", &[FailsCheck("address_line1_check address_postal_code_check")]),
    card("4000000000000044", "us", "avsUnchecked", &[]),

    card("4000000000000259", "us", "createDispute", &[Disputed("fraudulent", "needs_response")]),
    card("4000000000002685", "us", "createDisputeProductNotReceived", &[Disputed("product_not_received", "needs_response")]),
    card("4000000000001976", "us", "createDisputeInquiry", &[Disputed("fraudulent", "warning_needs_response")]),
    card("4000000000005423", "us", "createIssuerFraudRecord", &[]),
    card("4000000000007726", "us", "pendingRefund", &[RefundIsPending]),
    card("4000000000005126", "us", "refundFail", &[RefundFails]),
    card("4000000000000077", "us", "bypassPending", &[SkipsPending]),
    card("4000003720000278", "ie", "bypassPendingInternational", &[SkipsPending]),
    card("4000000000000093", "us", "domesticPricing", &[]),

    card("4000002500003155", "fr", "authenticationRequiredOnSetup", &[Authenticates(UnlessSetUp)]),
    card("4000002760003184", "de", "authenticationRequired", &[Authenticates(Always)]),
    card("4000003800000446", "it", "authenticationRequiredSetupForOffSession", &[Authenticates(OnSession)]),
    card("4000008260003178", "gb", "authenticationRequiredChargeDeclinedInsufficientFunds", &[Authenticates(UnlessSetUp), DeclinedWhenCharged(NO_FUNDS)]),
    card("4000000000003220", "ie", "threeDSecure2Required", &[Authenticates(Always)]),
    card("4000000000003063", "us", "threeDSecureRequired", &[Authenticates(Always)]),
    card("4000008400000027", "us", "", &[Authenticates(Always)]),
    card("4000008400001629", "us", "threeDSecureRequiredChargeDeclined", &[Authenticates(Always), DeclinedWhenCharged(GENERIC)]),
    card("4000008400001280", "us", "threeDSecureRequiredProcessingError", &[DeclinedWhenCharged(GENERIC)]),
    card("4000000000003055", "us", "threeDSecureOptional", &[Authenticates(IfAsked)]),
    card("4000000000003097", "us", "threeDSecureOptionalProcessingError", &[]),
    card("4000003560000123", "in", "indiaRecurringMandateSetupAndRenewalsSuccess", &[Authenticates(UnlessSetUp)]),
];

/// Cards that simply succeed: a name that starts with the country, and a number.
const BY_COUNTRY: &str = "\
    ae:4000007840000001 ae_mastercard:5200007840000022 ar:4000000320000021 at:4000000400000008 au:4000000360000006 \
    be:4000000560000004 bg:4000001000000000 br:4000000760000002 by:4000001120000005 ca:4000001240000000 \
    ch:4000007560000009 cl:4000001520000001 cn:4000001560000002 co:4000001700000003 cr:4000001880000005 \
    cy:4000001960000008 cz:4000002030000002 de:4000002760000016 dk:4000002080000001 ec:4000002180000000 \
    ee:4000002330000009 es:4000007240000007 fi:4000002460000001 fr:4000002500000003 gb:4000008260000000 \
    gb_debit:4000058260000005 gb_mastercard:5555558265554449 gi:4000002920000005 gr:4000003000000030 \
    hk:4000003440000004 hr:4000001910000009 hu:4000003480000005 ie:4000003720000005 in:4000003560000008 \
    it:4000003800000008 jp:4000003920000003 jp:3530111333300000 li:4000004380000004 lt:4000004400000000 \
    lu:4000004420000006 lv:4000004280000005 mt:4000004700000007 mx:4000004840008001 my:4000004580000002 \
    nl:4000005280000002 no:4000005780000007 nz:4000005540000008 pa:4000005910000000 pe:4000006040000068 \
    pl:4000006160000005 pt:4000006200000007 py:4000006000000066 ro:4000006420000001 sa:4000006820000007 \
    se:4000007520000008 sg:4000007020000003 si:4000007050000006 sk:4000007030000001 th_credit:4000007640000003 \
    th_debit:4000057640000008 tw:4000001580000008 uy:4000008580000003 \
    us:2223003122003222 us:6011111111111117 us:36227206271667 us:6555900000604105 \
    us:6205500000000000004 us:4012888888881881 us:4111111111111111 us:30569309025904 us:38520000023237 us:4000000032200000";

fn all() -> impl Iterator<Item = Card> {
    let plain = BY_COUNTRY.split(' ').filter_map(|entry| {
        let (name, number) = entry.split_once(':')?;
        Some(card(number, name.get(..2)?, name, &[]))
    });
    CARDS.iter().copied().chain(plain)
}

impl Card {
    pub fn numbered(number: &str) -> Option<Self> {
        all().find(|card| card.number == number)
    }

    /// The card of an id such as `pm_card_visa`, where `prefix` is `pm_card_`.
    pub fn named(prefix: &str, id: &str) -> Option<Self> {
        let name = id.strip_prefix(prefix)?;
        let find = |name| all().find(|card| is_among(card.names, name));
        find(name).or_else(|| {
            find(
                name.strip_prefix("visa_")
                    .filter(|it| it.starts_with("charge"))?,
            )
        })
    }

    /// The card behind a payment method or a charge.
    pub fn of(object: &Object) -> Self {
        let number = object.text("test_number").and_then(Self::numbered);
        number.unwrap_or(card("", "us", "", &[]))
    }

    /// As a payment method writes it, and as a source does.
    pub fn brand(self) -> (&'static str, &'static str) {
        match self.number.get(..2).unwrap_or_default() {
            "22" | "51" | "52" | "55" => ("mastercard", "MasterCard"),
            "37" => ("amex", "American Express"),
            "30" | "36" | "38" => ("diners", "Diners Club"),
            "35" => ("jcb", "JCB"),
            "60" | "65" => ("discover", "Discover"),
            "62" => ("unionpay", "UnionPay"),
            _ => ("visa", "Visa"),
        }
    }

    pub fn funding(self) -> &'static str {
        ["debit", "prepaid"]
            .into_iter()
            .find(|it| self.names.contains(it))
            .unwrap_or("credit")
    }

    /// Why it cannot be saved, if it cannot.
    pub fn decline_when_saved(self) -> Option<Decline> {
        self.quirks.iter().find_map(|it| {
            if let &Declined(decline) = it {
                Some(decline)
            } else {
                None
            }
        })
    }

    pub fn decline_when_charged(self) -> Option<Decline> {
        self.quirks.iter().find_map(|it| match it {
            &(Declined(decline) | DeclinedWhenCharged(decline)) => Some(decline),
            _ => None,
        })
    }

    pub fn needs_authentication(
        self,
        is_off_session: bool,
        is_set_up: bool,
        is_asked_for: bool,
    ) -> bool {
        self.quirks.iter().any(|it| match it {
            Authenticates(Always) => true,
            Authenticates(UnlessSetUp) => !(is_off_session && is_set_up),
            Authenticates(OnSession) => !is_off_session,
            Authenticates(IfAsked) => is_asked_for && !is_off_session,
            _ => false,
        })
    }

    pub fn fails(self, check: &str) -> bool {
        self.quirks
            .iter()
            .any(|it| matches!(it, FailsCheck(checks) if is_among(checks, check)))
    }

    pub fn risk_level(self) -> &'static str {
        self.quirks
            .iter()
            .find_map(|it| {
                if let &Risky(level) = it {
                    Some(level)
                } else {
                    None
                }
            })
            .unwrap_or("normal")
    }

    pub fn dispute(self) -> Option<(&'static str, &'static str)> {
        self.quirks.iter().find_map(|it| {
            if let &Disputed(reason, status) = it {
                Some((reason, status))
            } else {
                None
            }
        })
    }
}

impl Decline {
    pub fn error(self) -> Error {
        let error = errors::own(Code::CardDeclined, self.message);
        let error = error
            .member("code", self.code)
            .member("decline_code", self.decline_code);
        match self.param {
            Some(param) => errors::about(param, error),
            None => error,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::stripe::conventions::access::passes_luhn;

    #[test]
    fn every_test_number_is_listed_once_and_has_its_check_digit() {
        let mut seen = HashSet::new();
        for card in super::all() {
            assert!(
                passes_luhn(card.number) && seen.insert(card.number),
                "{}",
                card.number
            );
        }
    }
}
