//! A contact's state machine.

use crate::primitives::error::{Error, Result};
use crate::primitives::words;

words! {
    #[schemars(rename = "ContactStatus")]
    pub enum Status { Active, Archived }
}

words! {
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
