//! One object. It stores only the fields that were set, and its kind's table gives the rest.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};

use super::Members;
use super::kinds::{self, Kind, Start};
use crate::engine::books::Books;
use crate::engine::records::events::Event;
use crate::engine::records::{Filters, record};
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;
use crate::stripe::conventions::errors;
use crate::stripe::conventions::params::is_among;

const MAX_METADATA: usize = 50;

/// What any object may store beside its kind's fields.
const PRIVATE: &str = "created_ms deleted unlisted";

#[derive(Clone, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Object {
    pub id: Id<Self>,
    pub kind: &'static Kind,
    created_at: Timestamp,
    fields: Map<String, Value>,
    /// What the fields that changed since its last event were before.
    previous: Map<String, Value>,
    storage: Storage,
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Unsaved,
    /// In this transaction.
    Inserted,
    Loaded,
}

record! {
    Object in "stripe_objects",
    name: "stripe_object",
    id: id,
    created: created_at,
    filters: |it| it.kind.columns(|field| it.text(field), !it.is("deleted") && !it.is("unlisted")),
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}

impl TryFrom<Map<String, Value>> for Object {
    type Error = &'static str;

    fn try_from(fields: Map<String, Value>) -> Result<Self, Self::Error> {
        let text = |name| fields.get(name).and_then(Value::as_str);
        let created = fields.get("created_ms").and_then(Value::as_i64);
        Ok(Self {
            id: Id::new(text("id").ok_or("it has no id")?),
            kind: text("object")
                .and_then(kinds::named)
                .ok_or("its kind is unknown")?,
            created_at: Timestamp::from_millis(created.unwrap_or(0)),
            fields,
            previous: Map::new(),
            storage: Storage::Loaded,
        })
    }
}

impl Members for Object {
    fn at(&self, path: &str) -> &Value {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        match self
            .fields
            .get(name)
            .or_else(|| self.kind.blank().get(name))
        {
            Some(field) if rest.is_empty() => field,
            Some(field) => field.at(rest),
            None => &Value::Null,
        }
    }
}

pub fn seconds(time: Timestamp) -> i64 {
    time.millis().div_euclid(1000)
}

/// A fixture may have chosen it.
pub fn new_id(books: &mut Books, prefix: &str) -> String {
    let is_its_kind = |id: &mut String| {
        id.strip_prefix(prefix)
            .is_some_and(|it| it.starts_with('_'))
    };
    let chosen = books.chosen_id.take_if(is_its_kind);
    chosen.unwrap_or_else(|| with_prefix(prefix, &books.new_id()))
}

fn with_prefix(prefix: &str, drawn: &Id<Object>) -> String {
    [
        prefix,
        "_",
        drawn.as_str().rsplit('_').next().unwrap_or_default(),
    ]
    .concat()
}

impl Object {
    pub fn new(books: &mut Books, kind: &'static Kind) -> Self {
        let id = new_id(books, kind.prefix);
        Self::with_id(books, kind, &id)
    }

    pub fn with_id(books: &Books, kind: &'static Kind, id: &str) -> Self {
        let now = books.now();
        let mut object = Self {
            id: Id::new(id),
            kind,
            created_at: now,
            fields: Map::new(),
            previous: Map::new(),
            storage: Storage::Unsaved,
        };
        object.set(json!({"id": id, "object": kind.name, "created": seconds(now), "created_ms": now.millis()}));
        object
    }

    /// A deleted one too.
    pub async fn find(books: &mut Books, kind: &'static Kind, id: &str) -> Result<Option<Self>> {
        Ok(books
            .find::<Self>(&Id::new(id))
            .await?
            .filter(|it| it.kind.name == kind.name))
    }

    /// `param` is where the client gave the id.
    pub async fn load(
        books: &mut Books,
        kind: &'static Kind,
        id: &str,
        param: &str,
    ) -> Result<Self> {
        let found = Self::find(books, kind, id)
            .await?
            .filter(|it| !it.is("deleted"));
        found.ok_or_else(|| errors::no_such(kind.name, param, id))
    }

    /// The one whose id is in the parameter or field `name`, if that is set.
    pub async fn given(
        books: &mut Books,
        kind: &'static Kind,
        holder: &dyn Members,
        name: &str,
    ) -> Result<Option<Self>> {
        match holder.text(name) {
            Some(id) => Self::load(books, kind, id, name).await.map(Some),
            None => Ok(None),
        }
    }

    /// The one whose id is in the parameter or field that is named after its kind.
    pub async fn named(
        books: &mut Books,
        kind: &'static Kind,
        holder: &dyn Members,
    ) -> Result<Self> {
        Self::load(
            books,
            kind,
            holder.text(kind.param()).unwrap_or_default(),
            kind.param(),
        )
        .await
    }

    pub fn is_new(&self) -> bool {
        self.storage != Storage::Loaded
    }

    pub fn location(&self) -> String {
        format!("{}/{}", self.kind.path, self.id)
    }

    /// Replaces each field that `fields` has.
    pub fn set(&mut self, fields: Value) {
        if let Value::Object(fields) = fields {
            for (name, value) in fields {
                self.put(&name, value);
            }
        }
    }

    pub fn put(&mut self, name: &str, value: impl Into<Value>) {
        debug_assert!(
            self.kind.each_field().any(|it| it.0 == name)
                || [PRIVATE, self.kind.private]
                    .iter()
                    .any(|it| is_among(it, name)),
            "{name}"
        );
        let value = value.into();
        if self.storage == Storage::Loaded
            && self.kind.blank().contains_key(name)
            && !self.previous.contains_key(name)
        {
            self.previous.insert(name.to_owned(), self.at(name).clone());
        }
        self.fields.insert(name.to_owned(), value);
    }

    /// Takes these fields from another object, where they are set.
    pub fn copy(&mut self, other: &dyn Members, names: &str) {
        for name in names.split(' ').filter(|it| other.has(it)) {
            self.put(name, other.at(name).clone());
        }
    }

    /// Takes each parameter that is also a field, but those in `except`. A hash changes only the
    /// members that are given, and a null brings back what a new object has.
    pub fn apply(&mut self, input: &Value, except: &str) -> Result<()> {
        let kind = self.kind;
        for (name, given) in input.as_object().into_iter().flatten() {
            let Some(blank) = kind.blank().get(name).filter(|_| !is_among(except, name)) else {
                continue;
            };
            let mut value = self.at(name).clone();
            if given.is_null() {
                if kind
                    .each_field()
                    .any(|it| it.0 == name && matches!(it.2, Start::Given))
                {
                    return Err(errors::cannot_be_unset(name));
                }
                value.clone_from(blank);
            } else {
                merge(&mut value, given);
            }
            if let ("metadata", Value::Object(entries)) = (name.as_str(), &mut value) {
                entries.retain(|_, it| !it.is_null());
                if entries.len() > MAX_METADATA {
                    return Err(errors::invalid(
                        name,
                        format!("Metadata can have up to {MAX_METADATA} keys."),
                    ));
                }
            }
            self.put(name, value);
        }
        Ok(())
    }

    pub fn show(&self) -> Value {
        if self.is("deleted") {
            return json!({"id": self.id, "object": self.kind.name, "deleted": true});
        }
        let field = |(name, blank): (&String, &Value)| {
            (name.clone(), self.fields.get(name).unwrap_or(blank).clone())
        };
        Value::Object(self.kind.blank().iter().map(field).collect())
    }

    pub fn save(&mut self, books: &mut Books) -> Result<()> {
        if self.storage != Storage::Unsaved {
            return books.update(self);
        }
        // Reading a test card stores one too, and the clock must not go back past it.
        books.business.has_vendor_write = true;
        self.storage = Storage::Inserted;
        books.insert(self)
    }

    pub fn save_as(&mut self, books: &mut Books, change: &str) -> Result<()> {
        self.save(books)?;
        self.emit(books, change)
    }

    /// Emits the event of this change to it. An update that changed nothing has none.
    pub fn emit(&mut self, books: &mut Books, change: &str) -> Result<()> {
        let mut previous = std::mem::take(&mut self.previous);
        previous.retain(|name, before| narrow_to_changes(before, self.at(name)));
        if change == "updated" && previous.is_empty() {
            return Ok(());
        }
        let previous = Some(previous).filter(|_| is_among("updated captured refunded", change));
        emit(
            books,
            &format!("{}.{change}", self.kind.events),
            &self.show(),
            previous,
        )
    }

    /// Emits an event whose type or object is not its kind's own.
    pub fn emit_other(books: &mut Books, kind: &str, shown: &Value) -> Result<()> {
        emit(books, kind, shown, None)
    }
}

fn emit(
    books: &mut Books,
    kind: &str,
    shown: &Value,
    previous: Option<Map<String, Value>>,
) -> Result<()> {
    let (request, key) = books.request.clone().unzip();
    let resource_id = shown.text("id").unwrap_or_default().to_owned();
    let event = Event {
        id: Id::new(with_prefix("evt", &books.new_id_for(&resource_id))),
        kind: kind.to_owned(),
        timestamp: books.now(),
        data: to_raw_value(shown)?,
        envelope: Some(
            json!({"request": {"id": request, "idempotency_key": key}, "previous_attributes": previous}),
        ),
        resource_id,
    };
    books.add_event(event)
}

fn merge(value: &mut Value, given: &Value) {
    match (value, given) {
        (Value::Object(members), Value::Object(given)) => {
            for (name, given) in given {
                merge(members.entry(name).or_insert(Value::Null), given);
            }
        }
        (value, given) => value.clone_from(given),
    }
}

/// Leaves in `before` only the members that differ `now`, and says whether anything does.
fn narrow_to_changes(before: &mut Value, now: &Value) -> bool {
    let (Value::Object(old), Value::Object(new)) = (&mut *before, now) else {
        return before != now;
    };
    for name in new.keys() {
        old.entry(name).or_insert(Value::Null);
    }
    old.retain(|name, it| narrow_to_changes(it, new.get(name).unwrap_or(&Value::Null)));
    !old.is_empty()
}
