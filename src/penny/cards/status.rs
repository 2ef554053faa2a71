//! A card's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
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

#[cfg(test)]
mod tests {
    use super::Status::{self, Active, Closed, Frozen};
    use crate::primitives::transitions::assert_only;

    #[test]
    fn a_card_changes_freely_until_it_is_closed() {
        let table = [
            (Active, Active, Ok(Active)),
            (Active, Frozen, Ok(Frozen)),
            (Active, Closed, Ok(Closed)),
            (Frozen, Active, Ok(Active)),
            (Frozen, Frozen, Ok(Frozen)),
            (Frozen, Closed, Ok(Closed)),
        ];
        assert_only(Status::after, &table);
    }
}
