//! Which of the three APIs a business uses.

use super::collections::{Collection, Group, cleo, penny, stripe};
use crate::engine::books::Books;
use crate::engine::records::Filters;
use crate::primitives::error::Result;

pub const APIS: [Group; 3] = [Group::Cleo, Group::Penny, Group::Stripe];

/// Collections whose tables tell, each with the number of records that a business opens with.
const TRACES: [(&Collection, u8); 7] = [
    (&cleo::CONTACTS, 0),
    (&cleo::STATEMENT, 1),
    (&cleo::BANK_ACCOUNTS, 1),
    (&penny::ACCOUNTS, 2),
    (&penny::TRANSACTIONS, 0),
    (&penny::CARDS, 0),
    (&stripe::PAYMENT_INTENTS, 0),
];

/// The APIs in which a business has more than it opened with.
pub struct Usage(Vec<Group>);

impl Usage {
    pub async fn read(books: &mut Books) -> Result<Self> {
        let (mut used, all) = (Vec::new(), Filters::default());
        for (collection, opening) in TRACES {
            if !used.contains(&collection.group) {
                let newest =
                    books.documents(collection.table, &all, i64::MAX, i64::from(opening) + 1);
                used.extend(
                    (newest.await?.len() > usize::from(opening)).then_some(collection.group),
                );
            }
        }
        Ok(Self(used))
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, api: Group) -> bool {
        self.0.contains(&api)
    }

    /// A business that uses none is shown all.
    pub fn shows(&self, group: Group) -> bool {
        group == Group::Webhooks || self.is_none() || self.has(group)
    }

    pub fn hidden(&self) -> impl Iterator<Item = Group> {
        APIS.into_iter().filter(|&it| !self.shows(it))
    }
}
