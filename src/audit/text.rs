//! Text for a person at a terminal.

use super::Finding;

const WIDTH: usize = 96;

/// Text that a client chose, with nothing left in it that a terminal or an XML parser acts on.
pub fn without_control_characters(text: &str) -> String {
    let is_harmful = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_harmful, "")
}

/// One word of a shell command.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=@%+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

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
