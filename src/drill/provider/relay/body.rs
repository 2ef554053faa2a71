//! Reading a few fields of a body. No tree is built, which would take fifty times the body's size.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::HeaderMap;
use http::header::{ACCEPT_ENCODING, CONTENT_ENCODING};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::drill::forwarding::MAX_BODY;

/// JSON, or else a form. One that cannot be read has no fields.
pub struct Body<'a>(pub Cow<'a, str>);

impl<'a> Body<'a> {
    pub fn new(headers: &HeaderMap, bytes: &'a [u8]) -> Self {
        let encoding = headers
            .get(CONTENT_ENCODING)
            .map(|it| it.as_bytes().to_ascii_lowercase());
        let reader: Box<dyn Read> = match encoding.as_deref() {
            Some(b"gzip" | b"x-gzip") => Box::new(MultiGzDecoder::new(bytes)),
            Some(b"deflate") => Box::new(ZlibDecoder::new(bytes)),
            _ => return Self(String::from_utf8_lossy(bytes)),
        };
        Self(
            std::io::read_to_string(reader.take(MAX_BODY as u64))
                .unwrap_or_default()
                .into(),
        )
    }

    pub fn json(&self) -> Option<&str> {
        Some(self.0.trim_start_matches('\u{feff}').trim_start())
            .filter(|it| it.starts_with(['{', '[']))
    }

    /// What is at a JSON pointer, unless it is null or empty. An object or a list stays JSON.
    pub fn any_at(&self, pointer: &str) -> Option<Cow<'_, str>> {
        let mut names = pointer
            .split('/')
            .skip(1)
            .map(|it| it.replace("~1", "/").replace("~0", "~"));
        let Some(json) = self.json() else {
            let wanted = names.reduce(|start, name| format!("{start}[{name}]"))?;
            let (_, value) = form_urlencoded::parse(self.0.as_bytes()).find(|it| it.0 == wanted)?;
            return Some(value).filter(|it| !it.is_empty());
        };
        let found = names.try_fold(json, |json, name| {
            let may_have_it = json.starts_with('[') || json.contains(&name);
            may_have_it.then(|| only_member(json, &|it, _| it == name))?
        })?;
        let text = serde_json::from_str::<String>(found).map_or(found.into(), Cow::Owned);
        Some(text).filter(|it| !it.is_empty() && found != "null")
    }

    /// The same, if it is text, a number or a flag.
    pub fn at(&self, pointer: &str) -> Option<String> {
        self.any_at(pointer)
            .filter(|it| !it.starts_with(['{', '[']))
            .map(Cow::into_owned)
    }

    /// As in `{"payment": {…}}`.
    pub fn only_object(&self) -> Option<Body<'_>> {
        only_member(self.json()?, &|_, value| value.starts_with('{')).map(|it| Body(it.into()))
    }
}

/// Each word of JSON, XML, a form or a header, after the word before it. That is a value's name.
pub fn named_words(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_break = |c: char| matches!(c, '\0'..=' ' | '"' | '\'' | ',' | ':'..='?' | '&' | '['..=']' | '{' | '}');
    let words = text.split(is_break).filter(|it| !it.is_empty());
    words.scan("", |name, word| Some((std::mem::replace(name, word), word)))
}

pub fn accept_only_what_we_read(headers: &mut HeaderMap) {
    let offers = headers
        .get_all(ACCEPT_ENCODING)
        .iter()
        .flat_map(|it| it.to_str().unwrap_or("?").split(','));
    let is_read = |it: &&str| {
        ["gzip", "deflate", "identity"]
            .iter()
            .any(|known| it.trim().starts_with(known))
    };
    let (kept, others): (Vec<_>, Vec<_>) = offers.partition(is_read);
    let kept = if kept.is_empty() {
        "identity".to_owned()
    } else {
        kept.join(",")
    };
    if !others.is_empty()
        && let Ok(value) = kept.trim().parse()
    {
        headers.insert(ACCEPT_ENCODING, value);
    }
}

/// The one member or item that is wanted, by its name or index and its JSON.
fn only_member<'a>(json: &'a str, is_wanted: &dyn Fn(&str, &str) -> bool) -> Option<&'a str> {
    struct Search<'w>(&'w dyn Fn(&str, &str) -> bool);

    impl<'a> Visitor<'a> for Search<'_> {
        type Value = Option<&'a str>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an object or a list")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let (mut found, mut count) = (None, 0);
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                if self.0(&name, value.get()) {
                    (found, count) = (Some(value.get()), count + 1);
                }
            }
            Ok(found.filter(|_| count == 1))
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let (mut found, mut index) = (None, 0_usize);
            while let Some(item) = list.next_element::<&RawValue>()? {
                found =
                    found.or_else(|| Some(item.get()).filter(|it| self.0(&index.to_string(), it)));
                index += 1;
            }
            Ok(found)
        }
    }

    serde_json::Deserializer::from_str(json)
        .deserialize_any(Search(is_wanted))
        .ok()?
}
