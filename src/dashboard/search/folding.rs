//! Text as a search compares it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In small letters, and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    let letters = text.nfkd().filter(|&it| !is_combining_mark(it));
    for letter in letters.flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match letter {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '’' => folded.push('\''),
            _ => folded.push(letter),
        }
    }
    folded
}

/// What was meant by a pasted `"payment_1",` or `"id": "payment_1"`, or an id that was cut at `…`.
pub fn unquoted(pasted: &str) -> &str {
    let value = pasted.split_once("\":").map_or(pasted, |(_, value)| value);
    let bare = value.trim_matches(|it: char| it.is_whitespace() || "\"'`“”‘’,;…".contains(it));
    if bare.is_empty() { pasted } else { bare }
}
