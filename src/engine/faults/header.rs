//! A fault as text, as in `after_commit:error:502`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::fault::list;
use super::{Action, Effect, Fault, Options};
use crate::primitives::error::{Error, Result};
use crate::primitives::number::Seconds;
use crate::primitives::text::excerpt;

pub const HEADER: &str = "Playmoney-Fault";

/// Reads the header: `phase:action`, then a status and a code or seconds for `error`, or seconds
/// for `delay` or `late`, and `hangUp` for `delay` or `hold`.
impl FromStr for Fault {
    type Err = Error;

    fn from_str(header: &str) -> Result<Self> {
        let parse = || {
            let mut parts = header.split(':').map(str::trim);
            let phase = word("phase", parts.next())?;
            let action = word("action", parts.next())?;
            let mut options = Options::default();
            for part in parts {
                let seconds = Seconds::try_from(Value::from(part)).ok();
                match (action, part.parse()) {
                    _ if part == "hangUp" => options.hang_up = true,
                    (Action::Error, Ok(status)) if options.status.is_none() => {
                        options.status = Some(status);
                    }
                    _ if seconds.is_some() && options.seconds.is_none() => {
                        options.seconds = seconds;
                    }
                    _ if options.status.is_some() && options.code.is_none() => {
                        options.code = Some(part.to_owned());
                    }
                    _ => {
                        return Err(Error::invalid(
                            excerpt(part, 64),
                            "is not a status, seconds or hangUp",
                        ));
                    }
                }
            }
            Self::new(phase, action, options)
        };
        parse().map_err(|error| {
            let cause = error.message.trim_end_matches('.');
            Error::invalid(
                HEADER,
                format!("must look like after_commit:error:502: {cause}"),
            )
        })
    }
}

/// The faults that have fired on one call. In JSON they are one text, or null.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Option<String>", into = "Option<String>")]
pub struct Fired(pub Vec<Fault>);

impl TryFrom<Option<String>> for Fired {
    type Error = String;

    fn try_from(text: Option<String>) -> Result<Self, String> {
        let faults = text.iter().flat_map(|it| it.split(',')).map(str::parse);
        let faults: Result<_> = faults.collect();
        faults.map(Self).map_err(|error| error.message)
    }
}

impl From<Fired> for Option<String> {
    fn from(Fired(faults): Fired) -> Self {
        (!faults.is_empty()).then(|| list(&faults))
    }
}

fn word<T: VariantArray + fmt::Display + Copy>(field: &str, text: Option<&str>) -> Result<T> {
    let found = T::VARIANTS
        .iter()
        .find(|word| Some(word.to_string().as_str()) == text);
    let refuse = || Error::invalid(field, format!("must be one of {}", list(T::VARIANTS)));
    found.copied().ok_or_else(refuse)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.phase, self.action)?;
        match &self.effect {
            Effect::Fail(failure) => write!(f, ":{}", failure.status),
            Effect::Park { hang_up: true, .. } => f.write_str(":hangUp"),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::engine::faults::Failure;

    const NEAR_MISS: &str = "(before_reserve|after_reserve|before_store|after_commit|x)\
        :(error|drop|reset|truncate|die|delay|hold|forge|)\
        (:(hangUp|429|503|[0-9]{1,3}|[0-9]{20,40}|-?[0-9.e]{0,6}|[a-z_]{0,5}|\\PC{0,80})){0,3}";

    proptest! {
        #![proptest_config(crate::primitives::seeded::config())]

        #[test]
        fn any_text_is_a_fault_that_prints_back_or_a_short_400(
            text in prop_oneof![1 => any::<String>(), 9 => NEAR_MISS],
        ) {
            match text.parse::<Fault>() {
                Ok(fault) => {
                    let printed = fault.to_string();
                    prop_assert_eq!(printed.parse::<Fault>()?.to_string(), printed);
                }
                Err(error) => {
                    prop_assert_eq!((error.status, &*error.details[0].field), (400, HEADER));
                    prop_assert!(error.message.chars().count() < 250);
                }
            }
        }

        #[test]
        fn after_commit_takes_exactly_the_5xx_statuses(status in 0..1_000_u16, code in "[a-z_]{1,20}") {
            let parsed = format!("after_commit:error:{status}:{code}").parse::<Fault>();
            let failure = Failure { status, code: Some(code), retry_after: None };
            let expected = (500..600).contains(&status).then_some(Effect::Fail(failure));
            prop_assert_eq!(parsed.ok().map(|fault| fault.effect), expected);
        }

        #[test]
        fn a_delay_is_exact_to_the_millisecond_up_to_10_minutes(millis in 0..700_000_u64, hang_up: bool) {
            let option = if hang_up { ":hangUp" } else { "" };
            let text = format!("after_reserve:delay:{}.{:03}{option}", millis / 1000, millis % 1000);
            let at_most = Duration::from_millis(millis);
            let expected = (millis <= 600_000).then_some(Effect::Park { at_most, hang_up });
            prop_assert_eq!(text.parse::<Fault>().ok().map(|fault| fault.effect), expected);
        }
    }
}
