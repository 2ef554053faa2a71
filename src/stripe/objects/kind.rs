//! What is known of one kind of object, and how one of that kind is found.

use std::sync::OnceLock;

use crate::engine::records::Filters;
use crate::engine::records::filters::digest;
use crate::stripe::prelude::*;

pub struct Kind {
    /// Its `object`. It is stored, so it never changes.
    pub name: &'static str,
    pub title: &'static str,
    /// What its ids start with.
    pub prefix: &'static str,
    pub path: &'static str,
    /// What the types of its events start with.
    pub events: &'static str,
    /// Up to three fields by which it is found. Their order is stored, so it never changes.
    pub look_ups: &'static [&'static str],
    /// What it stores and never shows.
    pub private: &'static str,
    pub(super) blank: OnceLock<Map<String, Value>>,
    pub(super) fields: &'static [Fields],
}

/// One or more names, which have one type and start alike.
pub type Fields = (&'static str, Type, Start);

#[derive(Clone, Copy)]
pub enum Type {
    Text,
    Int,
    Bool,
    Hash,
    List,
    /// Another object's id, which can be expanded.
    Link,
}

/// What a field is until it is set.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// It is set on creation, and is never null.
    Given,
    Null,
    /// It is left out.
    Absent,
    /// This JSON.
    Is(&'static str),
    /// It is left out, unless it is expanded.
    WhenExpanded,
}

const LOOK_UP_COLUMNS: [&str; 3] = ["look_up_1", "look_up_2", "look_up_3"];

impl Kind {
    pub fn each_field(&self) -> impl Iterator<Item = Fields> {
        let id = ("id object", Type::Text, Start::Given);
        let rows = [id, ("created", Type::Int, Start::Given)].into_iter();
        let rows = rows.chain(self.fields.iter().copied());
        rows.flat_map(|(names, of, start)| names.split(' ').map(move |name| (name, of, start)))
    }

    pub fn field(&self, name: &str) -> Option<Fields> {
        self.each_field().find(|it| it.0 == name)
    }

    /// A new one, in the order in which its fields are shown.
    pub fn blank(&self) -> &Map<String, Value> {
        self.blank.get_or_init(|| {
            let mut fields: Vec<_> = self.each_field().collect();
            fields.sort_by_key(|&(name, ..)| (name != "id", name != "object", name));
            let field = |(name, _, start): Fields| match start {
                Start::Given | Start::Null | Start::Absent => Some((name.to_owned(), Value::Null)),
                Start::Is(json) => Some((name.to_owned(), json.parse().ok()?)),
                Start::WhenExpanded => None,
            };
            fields.into_iter().filter_map(field).collect()
        })
    }

    pub fn hides_if_null(&self, name: &str) -> bool {
        let mut rows = self.fields.iter();
        rows.any(|it| matches!(it.2, Start::Absent) && is_among(it.0, name))
    }

    /// The parameter, or the field of another object, that names one.
    pub fn param(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or(self.name)
    }

    /// Finds those by the first look-up that `wanted` has a value for, or else all that are listed.
    pub fn filter(&self, wanted: &Value) -> Filters {
        let first = self
            .filed(wanted)
            .find_map(|(column, it)| Some(Filters::by(column, it?)));
        first.unwrap_or_else(|| Filters::by("kind", self.name))
    }

    /// The value that each look-up's column has for these fields.
    pub fn filed(&self, of: &dyn Members) -> impl Iterator<Item = (&'static str, Option<String>)> {
        // A client's own text can be too long for a Postgres index.
        let filed = |text: &str| match text.len() {
            ..=100 => format!("{} {text}", self.prefix),
            _ => format!("{}#{}", self.prefix, digest(text)),
        };
        let values = self.look_ups.iter().map(move |it| of.text(it).map(filed));
        LOOK_UP_COLUMNS.into_iter().zip(values)
    }

    /// A deleted one too.
    pub async fn find(&self, books: &mut Books, id: &str) -> Result<Option<Object>> {
        let found = books.find::<Object>(&Id::new(id)).await?;
        Ok(found.filter(|it| it.kind.name == self.name))
    }

    /// `param` is where the client gave the id.
    pub async fn load(&self, books: &mut Books, id: &str, param: &str) -> Result<Object> {
        let found = self.find(books, id).await?.filter(|it| !it.is("deleted"));
        found.ok_or_else(|| errors::no_such(self.name, param, id))
    }

    /// The one that `holder` names.
    pub async fn named(&self, books: &mut Books, holder: &dyn Members) -> Result<Object> {
        let param = self.param();
        self.load(books, holder.string(param), param).await
    }

    /// The same, if it names one.
    pub async fn given(&self, books: &mut Books, holder: &dyn Members) -> Result<Option<Object>> {
        if holder.has(self.param()) {
            return self.named(books, holder).await.map(Some);
        }
        Ok(None)
    }
}
