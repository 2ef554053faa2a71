//! Text for a person at a terminal.

use super::finding::Finding;
use crate::primitives::text::without_control_characters;

const WIDTH: usize = 96;

/// Indented, and broken between words.
pub fn paragraph(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in without_control_characters(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}

/// Such as `error paid_twice: A payment…`.
pub fn headline(finding: &Finding) -> String {
    let (severity, code) = (finding.severity, finding.code);
    paragraph(&format!("{severity} {code}: {}", finding.message))
}

pub fn advice(fix: &str) -> String {
    paragraph(&format!("Fix: {fix}"))
}
