//! Tests of dialects.
