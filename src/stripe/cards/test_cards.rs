//! The test cards that Stripe publishes. No other number is accepted.

use self::Quirk::{
    Challenges, ChallengesIfAsked, ChallengesOnSession, ChallengesUnlessSetUp, Declined,
    DeclinedWhenCharged, Disputed, FailsCheck, RefundFails, RefundIsPending, Risky, SkipsPending,
};
use crate::stripe::conventions::errors::Refusal;
use crate::stripe::conventions::refusals::{
    EXPIRED, FRAUDULENT, GENERIC, LOST, NO_FUNDS, PROCESSING, STOLEN, TOO_OFTEN, WRONG_CVC,
};
use crate::stripe::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Card {
    pub number: &'static str,
    /// In small letters.
    pub country: &'static str,
    /// What may follow `pm_card_` or `tok_`.
    names: &'static str,
    pub quirks: &'static [Quirk],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quirk {
    /// It cannot be saved either.
    Declined(Refusal),
    DeclinedWhenCharged(Refusal),
    /// It always asks for 3-D Secure.
    Challenges,
    /// It does so off session too, until it has been set up.
    ChallengesUnlessSetUp,
    ChallengesOnSession,
    ChallengesIfAsked,
    /// With this reason and this first status.
    Disputed(&'static str, &'static str),
    FailsCheck(&'static str),
    Risky(&'static str),
    RefundIsPending,
    RefundFails,
    SkipsPending,
}

/// Each number, with its country, its names and what it does.
#[rustfmt::skip]
const CARDS: &[(&str, &str, &str, &[Quirk])] = &[
    ("4000000000000002", "us", "chargeDeclined", &[Declined(GENERIC)]),
    ("4000000000009995", "us", "chargeDeclinedInsufficientFunds", &[Declined(NO_FUNDS)]),
    ("4000000000009987", "us", "chargeDeclinedLostCard", &[Declined(LOST)]),
    ("4000000000009979", "us", "chargeDeclinedStolenCard", &[Declined(STOLEN)]),
    ("4000000000000069", "us", "chargeDeclinedExpiredCard", &[Declined(EXPIRED)]),
    ("4000000000000127", "us", "chargeDeclinedIncorrectCvc", &[Declined(WRONG_CVC)]),
    ("4000000000000119", "us", "chargeDeclinedProcessingError", &[Declined(PROCESSING)]),
    ("4000000000006975", "us", "chargeDeclinedVelocityLimitExceeded", &[Declined(TOO_OFTEN)]),
    ("4000000000000341", "us", "chargeCustomerFail", &[DeclinedWhenCharged(GENERIC)]),
    // Stripe names these three and gives no numbers. Ours fail the check digit, so nobody can type them.
    ("4000050000009995", "us", "visa_debit_chargeDeclinedInsufficientFunds", &[Declined(NO_FUNDS)]),
    ("4000001000009987", "us", "chargeCustomerFailLostCard", &[DeclinedWhenCharged(LOST)]),
    ("4000001000009979", "us", "chargeCustomerFailStolenCard", &[DeclinedWhenCharged(STOLEN)]),

    ("4100000000000019", "us", "radarBlock chargeDeclinedFraudulent", &[DeclinedWhenCharged(FRAUDULENT), Risky("highest")]),
    ("4000000000004954", "us", "riskLevelHighest", &[Risky("highest")]),
    ("4000000000009235", "us", "riskLevelElevated", &[Risky("elevated")]),
    ("4000000000000101", "us", "cvcCheckFail", &[FailsCheck("cvc_check")]),
    ("4000000000000036", "us", "avsZipFail", &[FailsCheck("address_postal_code_check")]),
    ("4000058400307872", "us", "cvcCheckFailElevatedRisk", &[FailsCheck("cvc_check"), Risky("elevated")]),
    ("4000058400306072", "us", "avsZipFailElevatedRisk", &[FailsCheck("address_postal_code_check"), Risky("elevated")]),
    ("4000000000000028", "us", "avsLine1Fail", &[FailsCheck("address_line1_check")]),
    ("4000000000000010", "us", "avsFail", &[FailsCheck("address_line1_check"), FailsCheck("address_postal_code_check")]),

    ("4000000000000259", "us", "createDispute", &[Disputed("fraudulent", "needs_response")]),
    ("4061219946393810", "us", "", &[Disputed("fraudulent", "needs_response")]),
    ("6026507838377928", "us", "", &[Disputed("fraudulent", "needs_response")]),
    ("4000000000002685", "us", "createDisputeProductNotReceived", &[Disputed("product_not_received", "needs_response")]),
    ("4000000000001976", "us", "createDisputeInquiry", &[Disputed("fraudulent", "warning_needs_response")]),
    ("4000000000007726", "us", "pendingRefund", &[RefundIsPending]),
    ("4000000000005126", "us", "refundFail", &[RefundFails]),
    ("4000000000000077", "us", "bypassPending", &[SkipsPending]),
    ("4000003720000278", "ie", "bypassPendingInternational", &[SkipsPending]),

    ("4000002500003155", "fr", "authenticationRequiredOnSetup", &[ChallengesUnlessSetUp]),
    ("4000002760003184", "de", "authenticationRequired", &[Challenges]),
    ("4000003800000446", "it", "authenticationRequiredSetupForOffSession", &[ChallengesOnSession]),
    ("4000008260003178", "gb", "authenticationRequiredChargeDeclinedInsufficientFunds", &[ChallengesUnlessSetUp, DeclinedWhenCharged(NO_FUNDS)]),
    ("4000000000003220", "ie", "threeDSecure2Required", &[Challenges]),
    ("4000000000003063", "us", "threeDSecureRequired", &[Challenges]),
    ("4000008400000027", "us", "", &[Challenges]),
    ("4000582600000094", "gb", "", &[Challenges]), ("4000582600000045", "gb", "", &[Challenges]),
    ("4000582600000102", "gb", "", &[Challenges]), ("4000582600000110", "gb", "", &[Challenges]),
    ("4000008400001629", "us", "threeDSecureRequiredChargeDeclined", &[Challenges, DeclinedWhenCharged(GENERIC)]),
    ("4000008400001280", "us", "threeDSecureRequiredProcessingError", &[DeclinedWhenCharged(GENERIC)]),
    ("4000000000003055", "us", "threeDSecureOptional", &[ChallengesIfAsked]),
    ("4000003560000123", "in", "indiaRecurringMandateSetupAndRenewalsSuccess", &[ChallengesUnlessSetUp]),
];

/// Cards that simply succeed: a country, a number, and a name if that is not the country.
const PLAIN: &str = "\
    us:4242424242424242:visa us:4000056655665556:visa_debit us:5555555555554444:mastercard \
    us:5200828282828210:mastercard_debit us:5105105105105100:mastercard_prepaid us:371449635398431:amex \
    us:378282246310005:amex_threeDSecureNotSupported us:6011000990139424:discover us:6011981111111113:discover_debit \
    us:3056930009020004:diners jp:3566002020360505:jcb us:6200000000000005:unionpay us:6200000000000047:unionpay_debit \
    fr:4000002500001001:visa_cartesBancaires fr:5555552500001001:mastercard_cartesBancaires \
    au:4000050360000001:visa_debit_eftposAuCoBranded au:5555050360000080:mastercard_debit_eftposAuCoBranded \
    us:4000000000000044:avsUnchecked us:4000000000005423:createIssuerFraudRecord us:4000000000000093:domesticPricing \
    us:4000000000003097:threeDSecureOptionalProcessingError ae:4000007840000001 ae:5200007840000022:ae_mastercard \
    ar:4000000320000021 at:4000000400000008 au:4000000360000006 be:4000000560000004 bg:4000001000000000 \
    br:4000000760000002 by:4000001120000005 ca:4000001240000000 ch:4000007560000009 cl:4000001520000001 \
    cn:4000001560000002 co:4000001700000003 cr:4000001880000005 cy:4000001960000008 cz:4000002030000002 \
    de:4000002760000016 dk:4000002080000001 ec:4000002180000000 ee:4000002330000009 es:4000007240000007 \
    fi:4000002460000001 fr:4000002500000003 gb:4000008260000000 gb:4000058260000005:gb_debit \
    gb:5555558265554449:gb_mastercard gi:4000002920000005 gr:4000003000000030 hk:4000003440000004 hr:4000001910000009 \
    hu:4000003480000005 ie:4000003720000005 in:4000003560000008 it:4000003800000008 jp:4000003920000003 \
    jp:3530111333300000 li:4000004380000004 lt:4000004400000000 lu:4000004420000006 lv:4000004280000005 \
    mt:4000004700000007 mx:4000004840008001 my:4000004580000002 nl:4000005280000002 no:4000005780000007 \
    nz:4000005540000008 pa:4000005910000000 pe:4000006040000068 pl:4000006160000005 pt:4000006200000007 \
    py:4000006000000066 ro:4000006420000001 sa:4000006820000007 se:4000007520000008 sg:4000007020000003 \
    si:4000007050000006 sk:4000007030000001 th:4000007640000003:th_credit th:4000057640000008:th_debit \
    tw:4000001580000008 uy:4000008580000003 us:2223003122003222 us:6011111111111117 us:36227206271667 \
    us:6555900000604105 us:6205500000000000004 us:4012888888881881 us:4111111111111111 us:30569309025904 \
    us:38520000023237 us:4000000032200000 us:4000000000001208 us:4000000000003725 \
    us:4000008400000407:highFraudDisputeScore us:4000008400000159:highEfwScore us:4000008400001017:radarDynamicRiskThreshold \
    us:4001858821843804:freeTrialAbuseBlock us:4000008405600003:adaptive3dsChallenge us:4000051230000072:debit_visaFsaProductCode \
    us:4000051230000072:debit_visaHsaProductCode us:5200828282828897:mastercard_debit_mastercardFsaProductCode";

fn all() -> impl Iterator<Item = Card> {
    let plain = PLAIN.split(' ').filter_map(|entry| {
        let (country, rest) = entry.split_once(':')?;
        let (number, name) = rest.split_once(':').unwrap_or((rest, country));
        Some((number, country, name, &[][..]))
    });
    plain
        .chain(CARDS.iter().copied())
        .map(|(number, country, names, quirks)| Card {
            number,
            country,
            names,
            quirks,
        })
}

impl Card {
    pub fn numbered(number: &str) -> Option<Self> {
        all().find(|card| card.number == number)
    }

    /// The card of an id such as `pm_card_visa`, where `prefix` is `pm_card_`.
    pub fn named(prefix: &str, id: &str) -> Option<Self> {
        let name = id.strip_prefix(prefix)?.replace("visa_charge", "charge");
        let name = if name == "us" { "visa" } else { &name };
        all().find(|card| is_among(card.names, name))
    }

    /// The card behind a payment method or a charge.
    pub fn of(object: &Object) -> Self {
        Self::numbered(object.string("test_number")).unwrap_or_default()
    }

    /// As a payment method writes it, as its `display_brand` does, and as a source does.
    pub fn brand(self) -> [&'static str; 3] {
        match self.number.get(..2).unwrap_or_default() {
            "22" | "51" | "52" | "55" => ["mastercard", "mastercard", "MasterCard"],
            "37" => ["amex", "american_express", "American Express"],
            "30" | "36" | "38" => ["diners", "diners_club", "Diners Club"],
            "35" => ["jcb", "jcb", "JCB"],
            "60" | "65" => ["discover", "discover", "Discover"],
            "62" => ["unionpay", "union_pay", "UnionPay"],
            _ => ["visa", "visa", "Visa"],
        }
    }

    pub fn funding(self) -> &'static str {
        let mut others = ["debit", "prepaid"].into_iter();
        others
            .find(|it| self.names.contains(it))
            .unwrap_or("credit")
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Why its bank refuses to let it be charged, or else saved.
    pub fn decline(self, is_charged: bool) -> Option<Refusal> {
        self.quirks.iter().find_map(|it| match *it {
            Declined(decline) => Some(decline),
            DeclinedWhenCharged(decline) if is_charged => Some(decline),
            _ => None,
        })
    }

    pub fn challenges(self, is_off_session: bool, is_set_up: bool, is_asked: bool) -> bool {
        self.has(Challenges)
            || (self.has(ChallengesUnlessSetUp) && !(is_off_session && is_set_up))
            || (self.has(ChallengesOnSession) && !is_off_session)
            || (self.has(ChallengesIfAsked) && !is_off_session && is_asked)
    }
}
