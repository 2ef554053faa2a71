//! One object. It stores only the fields that were set, and its kind's table gives the rest.

use serde::{Deserialize, Serialize, Serializer};

use super::kind::Start;
use crate::engine::records::events::Event;
use crate::engine::records::{Filters, record};
use crate::stripe::conventions::params::entries;
use crate::stripe::prelude::*;

const MAX_METADATA: usize = 50;

#[derive(Clone, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Object {
    pub id: Id<Self>,
    pub kind: &'static Kind,
    /// Whether this transaction made it.
    pub is_new: bool,
    is_saved: bool,
    created_at: Timestamp,
    fields: Map<String, Value>,
    /// What the fields that changed since its last event were before.
    previous: Map<String, Value>,
}

record! {
    Object in "stripe_objects", name: "stripe_object", id: id, created: created_at,
    filters: |it| {
        let is_listed = !it.is("deleted") && !it.is("unlisted");
        let kind = Filters::default().and_any("kind", is_listed.then_some(it.kind.name));
        it.kind.filed(it).fold(kind, |all, (column, value)| all.and_any(column, value.filter(|_| is_listed)))
    },
}

/// Declares a job whose subject is an object. It is stored under its name, which never changes.
macro_rules! job {
    ($job:ident, $name:literal, moves_money: $moves_money:literal, $run:ident) => {
        pub static $job: $crate::engine::books::Job = $crate::engine::books::Job {
            name: $name,
            moves_money: $moves_money,
            run: |books, id| {
                Box::pin(async move {
                    let mut subject = books.load::<Object>(&Id::new(id)).await?;
                    $run(books, &mut subject).await
                })
            },
        };
    };
}
pub(crate) use job;

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}

impl TryFrom<Map<String, Value>> for Object {
    type Error = &'static str;

    fn try_from(fields: Map<String, Value>) -> Result<Self, Self::Error> {
        let field = |name| fields.get(name).unwrap_or(&Value::Null);
        let kind = field("object").as_str().and_then(kind_named);
        let (id, created) = (field("id").as_str(), field("created_ms").as_i64());
        let (id, (kind, created)) = id.zip(kind.zip(created)).ok_or("it is no object")?;
        let mut object = Self::empty(kind, id, Timestamp::from_millis(created));
        (object.fields, object.is_new, object.is_saved) = (fields, false, true);
        Ok(object)
    }
}

impl Members for Object {
    fn at(&self, path: &str) -> &Value {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        let stored = self.fields.get(name);
        match stored.or_else(|| self.kind.blank().get(name)) {
            Some(field) if rest.is_empty() => field,
            field => field.map_or(&Value::Null, |it| it.at(rest)),
        }
    }
}

pub fn seconds(time: Timestamp) -> i64 {
    time.millis().div_euclid(1000)
}

/// A fixture may have chosen it.
pub fn new_id(books: &mut Books, prefix: &str) -> String {
    let start = [prefix, "_"].concat();
    let chosen = books.chosen_id.take_if(|id| id.starts_with(&start));
    chosen.unwrap_or_else(|| start + random_part(&books.new_id()))
}

fn random_part(drawn: &Id<Object>) -> &str {
    drawn.as_str().rsplit('_').next().unwrap_or_default()
}

impl Object {
    fn empty(kind: &'static Kind, id: &str, created_at: Timestamp) -> Self {
        Self {
            id: Id::new(id),
            kind,
            is_new: true,
            is_saved: false,
            created_at,
            fields: Map::new(),
            previous: Map::new(),
        }
    }

    pub fn new(books: &mut Books, kind: &'static Kind) -> Self {
        let id = new_id(books, kind.prefix);
        Self::with_id(books, kind, &id)
    }

    pub fn with_id(books: &Books, kind: &'static Kind, id: &str) -> Self {
        let mut object = Self::empty(kind, id, books.now());
        object.set(json!({"id": id, "object": kind.name, "created": seconds(books.now())}));
        object.put("created_ms", books.now().millis());
        object
    }

    pub fn location(&self) -> String {
        format!("{}/{}", self.kind.path, self.id)
    }

    /// Replaces each field that `fields` has.
    pub fn set(&mut self, mut fields: Value) {
        for (name, value) in fields.as_object_mut().into_iter().flatten() {
            self.put(name, value.take());
        }
    }

    pub fn put(&mut self, name: &str, value: impl Into<Value>) {
        let is_private = |names| is_among(names, name);
        let private = ["created_ms deleted unlisted", self.kind.private];
        debug_assert!(self.kind.field(name).is_some() || private.into_iter().any(is_private));
        if !self.is_new && self.kind.blank().contains_key(name) {
            let before = self.at(name).clone();
            self.previous.entry(name).or_insert(before);
        }
        self.fields.insert(name.to_owned(), value.into());
    }

    /// Changes only the members of a hash that are given.
    pub fn patch(&mut self, name: &str, given: &Value) {
        let mut value = self.at(name).clone();
        merge(&mut value, given);
        if let ("metadata", Value::Object(entries)) = (name, &mut value) {
            entries.retain(|_, it| !it.is_null());
        }
        self.put(name, value);
    }

    /// Takes these fields from another object, where they are set.
    pub fn copy(&mut self, other: &dyn Members, names: &str) {
        for name in names.split(' ').filter(|it| other.has(it)) {
            self.put(name, other.at(name).clone());
        }
    }

    /// Takes each parameter that is also a field, but those in `except`. A null unsets one.
    pub fn apply(&mut self, input: &Value, except: &str) -> Result<()> {
        for (name, given) in entries(input).filter(|it| !is_among(except, it.0)) {
            match self.kind.blank().get(name) {
                None => {}
                Some(_) if !given.is_null() => self.patch(name, given),
                Some(_) if self.kind.field(name).is_some_and(|it| it.2 == Start::Given) => {
                    return Err(refusals::EMPTY.of(name));
                }
                Some(blank) => self.put(name, blank.clone()),
            }
        }
        refusals::MUCH_METADATA.when(entries(self.at("metadata")).count() > MAX_METADATA)
    }

    pub fn show(&self) -> Value {
        if self.is("deleted") {
            return json!({"id": self.id, "object": self.kind.name, "deleted": true});
        }
        let shown = |(name, blank): (&String, _)| {
            let value = self.fields.get(name).unwrap_or(blank);
            let is_absent = value.is_null() && self.kind.hides_if_null(name);
            (!is_absent).then(|| (name.clone(), value.clone()))
        };
        Value::Object(self.kind.blank().iter().filter_map(shown).collect())
    }

    pub fn save(&mut self, books: &mut Books) -> Result<()> {
        if std::mem::replace(&mut self.is_saved, true) {
            return books.update(self);
        }
        // Reading a test card stores one too, and the clock must not go back past it.
        books.business.has_vendor_write = true;
        books.insert(self)
    }

    pub fn save_as(&mut self, books: &mut Books, change: &str) -> Result<()> {
        self.save(books)?;
        self.emit(books, change)
    }

    /// Emits the event of this change to it. An update that changed nothing has none.
    pub fn emit(&mut self, books: &mut Books, change: &str) -> Result<()> {
        let mut before = std::mem::take(&mut self.previous);
        before.retain(|name, it| narrow_to_changes(it, self.at(name)));
        if change == "updated" && before.is_empty() {
            return Ok(());
        }
        let before = is_among("updated captured refunded", change).then(|| before.into());
        let kind = format!("{}.{change}", self.kind.events);
        emit(books, &kind, &self.show(), before.as_ref())
    }
}

/// `before` is the event's `previous_attributes`.
pub fn emit(books: &mut Books, kind: &str, shown: &Value, before: Option<&Value>) -> Result<()> {
    let (request, key) = books.request.clone().unzip();
    let request = json!({"id": request, "idempotency_key": key});
    let drawn = books.new_id_for(shown.string("id"));
    books.add_event(Event {
        id: Id::new(format!("evt_{}", random_part(&drawn))),
        kind: kind.to_owned(),
        timestamp: books.now(),
        data: serde_json::value::to_raw_value(shown)?,
        envelope: Some(json!({"request": request, "previous_attributes": before})),
        resource_id: shown.string("id").to_owned(),
    })
}

fn merge(value: &mut Value, given: &Value) {
    let (Value::Object(members), Value::Object(given)) = (&mut *value, given) else {
        return value.clone_from(given);
    };
    for (name, given) in given {
        merge(members.entry(name).or_insert(Value::Null), given);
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
