//! From a file's bytes to rows of cells.

use unicode_normalization::UnicodeNormalization;

use super::report::Log;
use super::{File, Options};

/// Cells past these are not looked at.
const MAX_COLUMNS: usize = 500;

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|it| !it.is_empty()).count()
    }

    pub fn is_only_its_first_cell(&self) -> bool {
        self.filled_cells() == 1 && self.cells.first().is_some_and(|it| !it.is_empty())
    }
}

pub fn decode(file: &File, options: &Options) -> Result<String, String> {
    if file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("It is a workbook. Save each of its sheets as CSV UTF-8.".to_owned());
    }
    let encoding = options.encoding.unwrap_or(encoding_rs::UTF_8);
    let (text, encoding, has_errors) = encoding.decode(&file.bytes);
    if has_errors {
        return Err(format!(
            "It is not {}. Save it as CSV UTF-8, or name its encoding, as in --encoding windows-1252.",
            encoding.name()
        ));
    }
    // The parser counts only these as lines.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn line_of(text: &str, line: u64) -> &str {
    let found = text.lines().zip(1..).find(|it| it.1 == line);
    found.map_or("", |it| it.0)
}

/// The parser takes a quote for one only at the very start of a cell.
pub fn without_spaces_before_quotes(text: &str, separator_and_space: &str) -> String {
    let mut parts: Vec<_> = text.split('"').collect();
    parts.pop();
    let outside_quotes = parts.iter_mut().step_by(2);
    for part in outside_quotes.filter(|it| it.ends_with(separator_and_space)) {
        *part = part.trim_end_matches(' ');
    }
    parts.extend(text.rsplit('"').next());
    parts.join("\"")
}

/// The rows that have anything in them.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    // Text that is flexible and in memory has no way to fail.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter_map(move |record| {
        let start = record.position()?;
        let rest = text.get(usize::try_from(start.byte()).ok()?..)?;
        let empty_lines = rest.bytes().take_while(|&it| it == b'\n').count();
        let row = Row {
            line: start.line() + empty_lines as u64,
            cells: record.iter().take(MAX_COLUMNS).map(clean).collect(),
        };
        // A fence or a rule has no letter or digit.
        let has_content = row
            .cells
            .iter()
            .any(|it| it.contains(char::is_alphanumeric));
        (has_content && !rest.trim_start().starts_with("```")).then_some(row)
    })
}

fn clean(cell: &str) -> String {
    let is_space = |it: char| matches!(it, '\u{a0}' | '\u{202f}');
    let composed = cell.nfc().filter(|&it| it != '\0');
    let text: String = composed
        .map(|it| if is_space(it) { ' ' } else { it })
        .collect();
    text.trim().to_owned()
}

/// Finds what a missing quote does to a row, which the parser takes without complaint.
pub fn check_rows(rows: &[Row], columns: usize, separator: u8, log: &mut Log) {
    // Some exports end every row with a separator.
    let usual = rows
        .iter()
        .map(|it| it.cells.len())
        .filter(|&it| it >= columns)
        .min();
    let usual = usual.map(|it| if rows.len() > 1 { it } else { columns });
    let is_a_row = |line: &str| line.matches(char::from(separator)).count() + 1 >= columns.max(2);
    for row in rows {
        let is_longer = usual.is_some_and(|it| row.cells.len() > it) && row.filled_cells() > 1;
        // An address has lines with commas too, but seldom a figure in each.
        let has_swallowed = |cell: &String| {
            cell.lines()
                .skip(1)
                .any(|it| is_a_row(it) && it.contains(char::is_numeric))
        };
        if row.cells.iter().any(has_swallowed) {
            log.problem(
                Some(row.line),
                "A double quote in this row is never closed.",
            );
        } else if is_longer || !row.cells.iter().skip(columns).all(String::is_empty) {
            let problem = "This row has more cells than the header. A text that holds the \
                           separator must be in double quotes.";
            log.problem(Some(row.line), problem);
        }
    }
}
