//! What a person can say where a sheet itself does not decide.

use std::str::FromStr;

use encoding_rs::Encoding;
use jiff::civil::Date;

use super::fields::{Field, plain};
use crate::fixtures::date_readings;

#[derive(Clone, Default, PartialEq, clap::Args)]
#[group(id = "sheets")]
#[command(next_help_heading = "Spreadsheet options")]
pub struct Options {
    /// Read a column as a field, such as 'Supplier=contact' or 'Cost centre=ignore'
    #[arg(long = "column", value_name = "HEADER=FIELD")]
    pub columns: Vec<ColumnChoice>,
    /// How to read dates such as 03/04/2027, where a sheet does not show it
    #[arg(long, value_name = "ORDER")]
    pub dates: Option<DateOrder>,
    /// How to read numbers such as 1.234, where a sheet does not show it
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
    /// The encoding of a file that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = Options::parse_encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Take this day of the sheets as today, whenever they are loaded
    #[arg(long, value_name = "DATE", value_parser = Options::parse_date)]
    pub as_of: Option<Date>,
}

impl Options {
    pub fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
        Encoding::for_label_no_replacement(name.as_bytes())
            .ok_or("must be the name of an encoding, such as windows-1252 or shift_jis")
    }

    pub fn parse_date(text: &str) -> Result<Date, String> {
        match date_readings(text.trim())[..] {
            [date] => Ok(date),
            [one, other] => Err(format!("may be {one} or {other}. Write one of those")),
            _ => Err("must be a date such as 2027-03-31".to_owned()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DateOrder {
    /// Month first
    #[value(alias = "us", alias = "month-first")]
    Mdy,
    /// Day first
    #[value(alias = "eu", alias = "day-first")]
    Dmy,
    /// Year first, as in 27/03/04
    Ymd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1,234.50
    #[value(alias = ".")]
    Point,
    /// 1.234,50
    #[value(alias = ",")]
    Comma,
}

#[derive(Clone, PartialEq)]
pub struct ColumnChoice {
    pub(super) header: String,
    /// None if it is ignored.
    pub(super) field: Option<Field>,
    /// The name by which the field was chosen. `vendor` says more than `contact`.
    pub(super) known_as: String,
}

impl ColumnChoice {
    pub(super) fn names(&self, header: &str) -> bool {
        let is_same = |it: &str| !it.is_empty() && it == plain(&self.header);
        header.trim() == self.header || is_same(&plain(header))
    }
}

impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (header, field) = text.rsplit_once('=').unwrap_or_default();
        let known_as = plain(field);
        let field = Field::named(&known_as).map(|it| it.0);
        if header.trim().is_empty() || (field.is_none() && known_as != "ignore") {
            return Err(format!(
                "must be HEADER=FIELD, where the field is one of {}, vendor, customer or ignore",
                Field::all_names()
            ));
        }
        Ok(Self {
            header: header.trim().to_owned(),
            field,
            known_as,
        })
    }
}
