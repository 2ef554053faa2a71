//! Bank details, and the test account numbers that decide an entry's outcome.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::primitives::ach::ReturnCode;
use crate::primitives::{schema, string_enum};

string_enum! {
    #[derive(Default)]
    pub enum AccountType {
        #[default]
        Checking,
        Savings,
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewBankDetails {
    pub routing_number: RoutingNumber,
    pub account_number: AccountNumber,
    pub account_type: Option<AccountType>,
}

/// The whole account number is never stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BankDetails {
    pub routing_number: RoutingNumber,
    pub last4: Last4,
    pub account_type: AccountType,
}

impl BankDetails {
    /// An account that never fails.
    pub fn ordinary() -> Self {
        Self {
            routing_number: RoutingNumber(EXAMPLE_ROUTING.to_owned()),
            last4: Last4("6789".to_owned()),
            account_type: AccountType::Checking,
        }
    }
}

impl From<NewBankDetails> for BankDetails {
    fn from(new: NewBankDetails) -> Self {
        Self {
            routing_number: new.routing_number,
            last4: new.account_number.0,
            account_type: new.account_type.unwrap_or_default(),
        }
    }
}

const EXAMPLE_ROUTING: &str = "110000000";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoutingNumber(String);

schema!(RoutingNumber, {
    "type": "string", "pattern": "^[0-9]{9}$", "maxLength": 9,
    "description": "Nine digits that pass the ABA checksum.", "examples": [EXAMPLE_ROUTING]
});

impl TryFrom<String> for RoutingNumber {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits: Option<Vec<_>> = text.chars().map(|c| c.to_digit(10)).collect();
        let Some(digits) = digits.filter(|digits| digits.len() == 9) else {
            return Err(format!("must be nine digits, such as {EXAMPLE_ROUTING}"));
        };
        let weights = [3, 7, 1].into_iter().cycle();
        let sum: u32 = digits
            .iter()
            .zip(weights)
            .map(|(digit, weight)| digit * weight)
            .sum();
        if sum == 0 || !sum.is_multiple_of(10) {
            return Err(format!(
                "fails the ABA checksum. Use one that passes, such as {EXAMPLE_ROUTING}"
            ));
        }
        Ok(Self(text))
    }
}

/// Keeps only its last four digits.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct AccountNumber(Last4);

schema!(AccountNumber, {
    "type": "string", "pattern": "^[0-9]{4,17}$", "maxLength": 17,
    "description": "One that ends in 0002, 0003, 0004 or 0016 fails; 0023 is returned late; a deposit from 0001 fails; money from 0010 is taken back late.",
    "examples": ["000123456789"]
});

impl TryFrom<String> for AccountNumber {
    type Error = &'static str;

    fn try_from(mut text: String) -> Result<Self, Self::Error> {
        if !(4..=17).contains(&text.len()) || !text.bytes().all(|b| b.is_ascii_digit()) {
            return Err("must be 4 to 17 digits");
        }
        Ok(Self(Last4(text.split_off(text.len() - 4))))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Last4(String);

schema!(Last4, {"type": "string", "pattern": "^[0-9]{4}$", "examples": ["6789"]});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Money goes to the account.
    Credit,
    /// Money is pulled from it.
    Debit,
}

#[derive(Debug, PartialEq, Eq)]
pub enum BankOutcome {
    Completes,
    Fails(ReturnCode),
    /// It completes, and comes back two banking days later.
    ReturnsLate(ReturnCode),
}

impl std::fmt::Display for Last4 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Last4 {
    pub fn outcome(&self, direction: Direction) -> BankOutcome {
        match (self.0.parse(), direction) {
            (Ok(code @ (2 | 3 | 4 | 16)), _) | (Ok(code @ 1), Direction::Debit) => {
                BankOutcome::Fails(ReturnCode::numbered(code))
            }
            (Ok(code @ 23), Direction::Credit) | (Ok(code @ 10), Direction::Debit) => {
                BankOutcome::ReturnsLate(ReturnCode::numbered(code))
            }
            _ => BankOutcome::Completes,
        }
    }
}
