//! Values that every layer shares. Nothing here does I/O.

pub mod ach;
pub mod calendar;
pub mod error;
pub mod event_pattern;
pub mod id;
pub mod money;
pub mod number;
pub mod path;
#[cfg(test)]
pub mod seeded;
pub mod text;
pub mod time;
#[cfg(test)]
pub mod transitions;

/// Declares an enum of unit variants, spelled as strings in snake case in JSON, in SQL and in messages.
macro_rules! string_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident { $($variants:tt)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        $(#[$attribute])*
        $visibility enum $name { $($variants)* }
    };
}
pub(crate) use string_enum;

/// Gives a type that parses itself the JSON Schema that its parser enforces.
macro_rules! schema {
    ($type:ty, $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use schema;
