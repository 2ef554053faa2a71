//! A contact's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

string_enum! {
    #[schemars(rename = "ContactStatus")]
    pub enum Status { Active, Archived }
}

string_enum! {
    pub enum Action { Archive, Unarchive }
}

impl Status {
    pub fn after(self, action: Action) -> Result<Self> {
        let forbidden = |done, needs| Err(Error::forbidden_by(self, "contact", done, needs));
        match (self, action) {
            (Self::Active, Action::Archive) => Ok(Self::Archived),
            (Self::Archived, Action::Unarchive) => Ok(Self::Active),
            (Self::Archived, Action::Archive) => forbidden("archived", "`active`"),
            (Self::Active, Action::Unarchive) => forbidden("unarchived", "`archived`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Action;
    use super::Status::{self, Active, Archived};
    use crate::primitives::transitions::assert_only;

    #[test]
    fn a_contact_is_archived_and_unarchived_in_turn() {
        let table = [
            (Active, Action::Archive, Ok(Archived)),
            (Archived, Action::Unarchive, Ok(Active)),
        ];
        assert_only(Status::after, &table);
    }
}
