//! Patterns of event types.

/// Whether `pattern` (a type, `resource.*` or `*`) covers this type of event.
pub fn covers(pattern: &str, kind: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => (prefix.is_empty() || prefix.ends_with('.')) && kind.starts_with(prefix),
        None => pattern == kind,
    }
}

#[cfg(test)]
mod tests {
    use super::covers;

    #[test]
    fn a_pattern_covers_one_type_one_resource_or_everything() {
        for pattern in ["*", "payment.*", "payment.failed"] {
            assert!(covers(pattern, "payment.failed"), "{pattern}");
        }
        for pattern in ["", "payment", "pay*", "payment.f*", "*.failed", "payable.*"] {
            assert!(!covers(pattern, "payment.failed"), "{pattern}");
        }
    }
}
