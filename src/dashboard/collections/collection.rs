//! What the pages know of one kind of resource.

use serde_json::Value;
use strum::VariantArray;

use crate::dashboard::offers::Offer;
use crate::dashboard::view::json::Members;
use crate::operation::dialect::Lists;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Group {
    Cleo,
    Penny,
    Stripe,
    Webhooks,
}

/// A heading and its field. `a|b` is `a`, or else `b`, and `a.b` is a member of `a`.
pub type Heading = (&'static str, &'static str);

pub struct Collection {
    pub group: Group,
    pub title: &'static str,
    /// Its place in an address.
    pub slug: &'static str,
    /// If not, the pages of other resources lead to it.
    pub is_in_menu: bool,
    /// What its ids start with.
    pub kind: &'static str,
    /// The operations that list it, and that get one of it.
    pub list: &'static str,
    pub get: &'static str,
    pub table: &'static str,
    /// Its `kind` in a table that holds several collections.
    pub kind_in_table: Option<&'static str>,
    /// Whether it holds words that a person chose, and may search for.
    pub has_words: bool,
    pub statuses: fn() -> Vec<String>,
    /// The first names the resource.
    pub columns: &'static [Heading],
    /// What a resource's own page shows. Empty means every field.
    pub facts: &'static [Heading],
    /// Other collections, each with the filter that takes this resource's id.
    pub related: &'static [(&'static Collection, &'static str)],
    /// Whether a resource's history has the events of its related ones too.
    pub has_related_history: bool,
    pub offers: &'static [Offer],
    /// The offers that make a new one.
    pub creators: &'static [Offer],
}

impl Collection {
    /// What most collections leave as it is.
    pub(super) const PLAIN: Self = Self {
        group: Group::Cleo,
        title: "",
        slug: "",
        is_in_menu: true,
        kind: "",
        list: "",
        get: "",
        table: "",
        kind_in_table: None,
        has_words: true,
        statuses: Vec::new,
        columns: &[],
        facts: &[],
        related: &[],
        has_related_history: false,
        offers: &[],
        creators: &[],
    };

    fn lists(&self) -> &'static Lists {
        match self.group {
            Group::Cleo | Group::Webhooks => &crate::cleo::DIALECT.lists,
            Group::Penny => &crate::penny::DIALECT.lists,
            Group::Stripe => &crate::stripe::DIALECT.lists,
        }
    }

    /// What its dialect calls a cursor in a query.
    pub fn cursor(&self) -> &'static str {
        self.lists().cursor
    }

    pub fn cursor_after<'p>(&self, page: &'p Value) -> Option<&'p str> {
        (self.lists().next_cursor)(page)
    }

    pub fn id_field(&self) -> String {
        (self.lists().id_field)(self.kind)
    }

    pub fn id_of<'r>(&self, resource: &'r Value) -> &'r str {
        resource.text(&self.id_field())
    }

    /// Whether its list operation takes a `status`.
    pub fn lists_by_status(&self) -> bool {
        self.group != Group::Stripe || matches!(self.kind, "cs" | "po")
    }
}

pub(super) fn names<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}
