//! What the file of nearly every resource needs.

pub use serde_json::{Map, Value, json};

pub(super) use super::conventions::params::params;
pub use super::conventions::params::{
    BILLING, CONNECT, CREATED, METADATA, Params, Shape, is_among,
};
pub use super::conventions::route::{DECLINES, Reply, delete, get, post};
pub use super::conventions::{errors, money, refusals};
pub(super) use super::objects::job;
pub use super::objects::kinds::*;
pub use super::objects::{Members, Object, seconds};
pub use crate::engine::books::Books;
pub use crate::operation::Operation;
pub use crate::primitives::error::{Error, Result};
pub use crate::primitives::id::Id;
pub use crate::primitives::time::Timestamp;
pub use Shape::*;
