//! A card's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::words;

words! {
    #[schemars(rename = "CardStatus")]
    pub enum Status { Active, Frozen, Closed }
}

impl Status {
    /// The status after an update that asks for `wanted`.
    pub fn after(self, wanted: Self) -> Result<Self> {
        match self {
            Self::Active | Self::Frozen => Ok(wanted),
            Self::Closed => Err(Error::forbidden_by(
                self,
                "card",
                "changed",
                "`active` or `frozen`",
            )),
        }
    }
}
