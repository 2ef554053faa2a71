//! What was read from each sheet, and all that was changed on the way.

use std::fmt;

use super::fields::Field;
use crate::primitives::error::{Code, Error, MAX_PROBLEMS};
use crate::primitives::text::excerpt;

/// Its texts quote the sheets, so whoever shows them must escape them.
pub struct Report {
    pub sheets: Vec<SheetReport>,
    /// About the sheets as a whole.
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct SheetReport {
    pub name: String,
    /// Each header, with the field that it was read as, or none if it was ignored.
    pub columns: Vec<(String, Option<String>)>,
    /// Such as `3 bills for $11,322.10, of which $9,742.10 is unpaid.`
    pub totals: Vec<String>,
    /// Each with its line, unless it is about the whole sheet.
    pub notes: Vec<(Option<u64>, String)>,
}

/// What reading one sheet has found so far.
pub(super) struct Log {
    report: SheetReport,
    problems: Vec<(Option<u64>, String)>,
}

impl Log {
    pub fn new(name: &str) -> Self {
        let report = SheetReport {
            name: name.to_owned(),
            ..SheetReport::default()
        };
        let problems = Vec::new();
        Self { report, problems }
    }

    pub fn column(&mut self, header: &str, field: Option<Field>) {
        let field = field.map(|it| it.to_string());
        self.report.columns.push((excerpt(header, 60), field));
    }

    pub fn total(&mut self, text: String) {
        self.report.totals.push(text);
    }

    pub fn note(&mut self, line: u64, text: impl Into<String>) {
        self.report.notes.push((Some(line), text.into()));
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.report.notes.push((None, text.into()));
    }

    /// Something that stops the import.
    pub fn problem(&mut self, line: Option<u64>, text: impl Into<String>) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push((line, text.into()));
        }
    }

    pub fn take_problems(&mut self) -> Vec<Error> {
        self.problems.sort_by_key(|it| it.0);
        let name = &self.report.name;
        let error = |(line, text): (Option<u64>, String)| {
            let line = line.map(|it| format!(", line {it}")).unwrap_or_default();
            let text = text.replace('\n', " ");
            Code::ValidationError.because(format!("{name}{line}: {text}"))
        };
        self.problems.drain(..).map(error).collect()
    }

    pub fn into_report(mut self) -> SheetReport {
        self.report.notes.sort_by_key(|it| it.0);
        self.report
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |text: String| writeln!(f, "{}", text.replace('\n', " "));
        for sheet in &self.sheets {
            line(format!("{}: {}", sheet.name, sheet.totals.join(" ")))?;
            let (mut read, mut ignored) = (Vec::new(), Vec::new());
            for (header, field) in &sheet.columns {
                match field {
                    Some(field) if header.is_empty() => {
                        read.push(format!("its headings as {field}"));
                    }
                    Some(field) => read.push(format!("{header} as {field}")),
                    None => ignored.push(header.as_str()),
                }
            }
            line(format!("  Read: {}", read.join(", ")))?;
            if !ignored.is_empty() {
                line(format!("  Ignored: {}", ignored.join(", ")))?;
            }
            for (number, text) in &sheet.notes {
                let place = number.map(|it| format!("Line {it}: ")).unwrap_or_default();
                line(format!("  {place}{text}"))?;
            }
            line(String::new())?;
        }
        self.remarks.iter().cloned().try_for_each(line)
    }
}
