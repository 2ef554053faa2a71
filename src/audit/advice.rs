//! The fixes that both the audit and the drill give.

pub const AFTER_STILL_RUNNING: &str = "This 409 means that the first attempt has not finished, \
    not that it failed. Wait, then retry with the same key.";
