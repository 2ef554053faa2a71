//! Finding a sheet's header, and the column for each field.

use super::Options;
use super::fields::{Field, Kind, name_of_column, plain};
use super::records::{Row, records};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How far down a header is looked for.
const HEADER_ROWS: usize = 50;

/// The separator, and the row, that name the most fields. Of equals it takes the first.
pub fn find_header(text: &str, options: &Options) -> Option<(u8, Row)> {
    // Enough for any title, and quick whatever the file.
    let start = text.get(..text.floor_char_boundary(1 << 18))?;
    let mut best = (0, None);
    for separator in SEPARATORS {
        for row in records(start, separator).take(HEADER_ROWS) {
            let named = choose_columns(&row.cells, options).len();
            if named > best.0 {
                best = (named, Some((separator, row)));
            }
        }
    }
    best.1
}

pub struct Column {
    pub place: usize,
    pub field: Field,
    /// Its plain name, or the one that `--column` gave it.
    pub name: String,
    /// The lower, the better. One that `--column` names has none.
    rank: Option<usize>,
}

pub fn candidate(place: usize, header: &str, options: &Options) -> Option<Column> {
    let header = header.trim_matches('"');
    let (field, name, rank) =
        if let Some(choice) = options.columns.iter().find(|it| it.names(header)) {
            // `contact` says less of the sheet than its own header may.
            let is_neutral =
                choice.field == Some(Field::Contact) && Kind::hinted_by(&choice.known_as).is_none();
            let name = if is_neutral {
                plain(header)
            } else {
                choice.known_as.clone()
            };
            (choice.field?, name, None)
        } else {
            let name = name_of_column(header);
            let (field, rank) = Field::named(&name)?;
            (field, name, Some(rank))
        };
    Some(Column {
        place,
        field,
        name,
        rank,
    })
}

/// The best column for each field.
pub fn choose_columns(header: &[String], options: &Options) -> Vec<Column> {
    let columns = header.iter().enumerate();
    let columns = columns.filter_map(|(place, name)| candidate(place, name, options));
    let mut columns: Vec<_> = columns.collect();
    // Beside a due date, `Due` is what is still to pay.
    if columns.iter().any(|it| it.name == "duedate") {
        for due in columns
            .iter_mut()
            .filter(|it| it.name == "due" && it.rank.is_some())
        {
            due.field = Field::AmountRemaining;
        }
    }
    columns.sort_by_key(|it| (it.field as u8, it.rank));
    columns.dedup_by_key(|it| it.field);
    columns
}
