//! What came back.

use std::io::{ErrorKind, Read};
use std::ops::Index;

use serde_json::Value;

/// How a connection ended without a whole answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lost {
    /// Nothing was listening.
    Refused,
    /// Closed in good order, with no byte.
    Closed,
    Reset,
    /// Closed in the middle of the answer.
    Truncated,
}

/// Indexing it reads a member of its JSON body.
#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    /// With names in lower case.
    pub headers: Vec<(String, String)>,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Reply {
    pub(super) fn read(connection: &mut impl Read) -> Result<Self, Lost> {
        let (mut received, mut chunk) = (Vec::new(), vec![0; 64 * 1024]);
        loop {
            match connection.read(&mut chunk) {
                Ok(0) if received.is_empty() => return Err(Lost::Closed),
                Ok(0) => return Err(Lost::Truncated),
                Ok(length) => received.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {
                    return Err(Lost::Reset);
                }
                Err(error) => panic!("reading an answer failed: {error}"),
            }
            if let Some(reply) = Self::parse(&received) {
                return Ok(reply);
            }
        }
    }

    /// Nothing, until the whole answer is there.
    fn parse(received: &[u8]) -> Option<Self> {
        let mut slots = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Response::new(&mut slots);
        let httparse::Status::Complete(start) = head.parse(received).unwrap() else {
            return None;
        };
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut reply = Self {
            status: head.code?,
            headers: head
                .headers
                .iter()
                .map(|it| (it.name.to_lowercase(), text(it.value)))
                .collect(),
            text: String::new(),
            json: Value::Null,
        };
        assert_eq!(
            reply.header("transfer-encoding"),
            None,
            "this client reads sized bodies only"
        );
        let length: usize = reply
            .header("content-length")
            .map_or(0, |it| it.parse().unwrap());
        reply.text = text(received.get(start..start + length)?);
        reply.json = serde_json::from_str(&reply.text).unwrap_or_default();
        Some(reply)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self
            .headers
            .iter()
            .find(|(it, _)| it.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn is_replay(&self) -> bool {
        self.header("idempotent-replayed") == Some("true")
    }

    /// Asserts the status.
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    /// Asserts the status and the error's code.
    #[track_caller]
    pub fn expect_error(self, status: u16, code: &str) -> Self {
        assert_eq!((self.status, self.code()), (status, code), "{self:?}");
        self
    }

    /// Asserts a 400 that names this field.
    #[track_caller]
    pub fn expect_invalid(self, field: &str) -> Self {
        assert_eq!(self["error"]["details"][0]["field"], field, "{self:?}");
        self.expect_error(400, "validation_error")
    }

    /// The error's code, or nothing.
    pub fn code(&self) -> &str {
        self["error"]["code"].as_str().unwrap_or_default()
    }

    /// The error's message, or nothing.
    pub fn message(&self) -> &str {
        self["error"]["message"].as_str().unwrap_or_default()
    }

    #[track_caller]
    pub fn string(&self, member: &str) -> String {
        let text = self[member].as_str();
        text.unwrap_or_else(|| panic!("no text at `{member}` in {self:?}"))
            .to_owned()
    }

    #[track_caller]
    pub fn id(&self) -> String {
        self.string("id")
    }

    /// The items of a list.
    #[track_caller]
    pub fn data(&self) -> Vec<Value> {
        self["data"]
            .as_array()
            .unwrap_or_else(|| panic!("no list in {self:?}"))
            .clone()
    }
}

impl Index<&str> for Reply {
    type Output = Value;

    fn index(&self, member: &str) -> &Value {
        &self.json[member]
    }
}

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.status, self.text)
    }
}
