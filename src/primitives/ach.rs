//! When an ACH entry leaves and arrives, and why one comes back.

use std::time::Duration;

use jiff::civil::{Time, time};

use super::calendar::{banking_days_after, date_of, instant, is_banking_day, time_of};
use super::error::Result;
use super::string_enum;
use super::time::Timestamp;

/// The most that one same-day entry may carry: $1,000,000.
pub const SAME_DAY_LIMIT_CENTS: i64 = 100_000_000;

/// An entry made just before a cutoff waits for the next, so that a test can always cancel it.
const LEAD_TIME: Duration = Duration::from_mins(1);

string_enum! {
    #[derive(Default)]
    pub enum Speed {
        #[default]
        Standard,
        SameDay,
    }
}

struct Cutoff {
    leaves: Time,
    banking_days: u8,
    completes: Time,
}

const fn cutoff(leaves: (i8, i8), banking_days: u8, completes: (i8, i8)) -> Cutoff {
    Cutoff {
        leaves: time(leaves.0, leaves.1, 0, 0),
        banking_days,
        completes: time(completes.0, completes.1, 0, 0),
    }
}

const STANDARD: &[Cutoff] = &[cutoff((17, 0), 2, (8, 30))];
const SAME_DAY: &[Cutoff] = &[
    cutoff((10, 30), 0, (13, 0)),
    cutoff((14, 45), 0, (17, 0)),
    cutoff((16, 45), 0, (18, 0)),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Timetable {
    pub leaves: Timestamp,
    pub arrives: Timestamp,
}

/// The timetable of an entry that is ready to go at `ready`.
pub fn timetable(speed: Speed, ready: Timestamp) -> Result<Timetable> {
    let windows = match speed {
        Speed::Standard => STANDARD,
        Speed::SameDay => SAME_DAY,
    };
    let mut day = date_of(ready);
    loop {
        for cutoff in windows.iter().filter(|_| is_banking_day(day)) {
            let leaves = instant(day, cutoff.leaves)?;
            if leaves >= ready + LEAD_TIME {
                let arrival_day = banking_days_after(day, cutoff.banking_days)?;
                let arrives = instant(arrival_day, cutoff.completes)?;
                return Ok(Timetable { leaves, arrives });
            }
        }
        day = day.tomorrow()?;
    }
}

/// When an entry that completed at `completed` comes back, if it is going to.
pub fn late_return(completed: Timestamp) -> Result<Timestamp> {
    let day = banking_days_after(date_of(completed), 2)?;
    instant(day, time_of(completed))
}

/// Why a bank sent an entry back: `R` and two digits.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct ReturnCode(String);

super::schema!(ReturnCode, {"type": "string", "pattern": "^R[0-9]{2}$", "examples": ["R02"]});

impl ReturnCode {
    /// Why a payment or a withdrawal fails, unless someone says: no such account.
    pub fn of_failed_payment() -> Self {
        Self::numbered(3)
    }

    /// Why a payment comes back, unless someone says: the receiver refused it.
    pub fn of_returned_payment() -> Self {
        Self::numbered(23)
    }

    /// Why a deposit fails, unless someone says: insufficient funds, which only a debit can meet.
    pub fn of_failed_deposit() -> Self {
        Self::numbered(1)
    }

    /// Why money that was received is taken back, unless someone says: its owner did not authorize it.
    pub fn of_returned_debit() -> Self {
        Self::numbered(10)
    }

    pub fn numbered(number: u8) -> Self {
        Self(format!("R{number:02}"))
    }
}

impl std::fmt::Display for ReturnCode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for ReturnCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.as_bytes() {
            [b'R', b'0'..=b'9', b'0'..=b'9'] => Ok(Self(text)),
            _ => Err("must be an ACH return code, such as R02"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row is when an entry is ready, leaves and arrives, with New York's offset.
    #[track_caller]
    fn assert_timetable(speed: Speed, rows: &[&str]) {
        for row in rows {
            let times: Vec<Timestamp> = row.split(' ').map(|it| it.parse().unwrap()).collect();
            let (leaves, arrives) = (times[1], times[2]);
            assert_eq!(
                timetable(speed, times[0]),
                Ok(Timetable { leaves, arrives }),
                "{row}"
            );
        }
    }

    #[test]
    fn a_standard_entry_takes_the_first_cutoff_that_is_a_minute_away() {
        let rows = [
            "2027-03-01T00:00-05 2027-03-01T17:00-05 2027-03-03T08:30-05",
            "2027-03-01T16:59-05 2027-03-01T17:00-05 2027-03-03T08:30-05",
            "2027-03-01T16:59:00.001-05 2027-03-02T17:00-05 2027-03-04T08:30-05",
            "2027-03-01T23:30-05 2027-03-02T17:00-05 2027-03-04T08:30-05",
        ];
        assert_timetable(Speed::Standard, &rows);
    }

    #[test]
    fn weekends_and_holidays_do_not_count() {
        let rows = [
            "2027-03-06T09:00-05 2027-03-08T17:00-05 2027-03-10T08:30-05",
            // Thanksgiving; July 4 on a Sunday; Christmas on a Saturday.
            "2027-11-24T09:00-05 2027-11-24T17:00-05 2027-11-29T08:30-05",
            "2027-07-02T18:00-04 2027-07-06T17:00-04 2027-07-08T08:30-04",
            "2027-12-22T09:00-05 2027-12-22T17:00-05 2027-12-24T08:30-05",
        ];
        assert_timetable(Speed::Standard, &rows);
    }

    #[test]
    fn times_follow_both_clock_changes() {
        let rows = [
            "2027-03-12T09:00-05 2027-03-12T17:00-05 2027-03-16T08:30-04",
            "2027-11-05T09:00-04 2027-11-05T17:00-04 2027-11-09T08:30-05",
        ];
        assert_timetable(Speed::Standard, &rows);
    }

    #[test]
    fn a_same_day_entry_takes_the_next_of_three_windows() {
        let rows = [
            "2027-03-05T10:29-05 2027-03-05T10:30-05 2027-03-05T13:00-05",
            "2027-03-05T10:30-05 2027-03-05T14:45-05 2027-03-05T17:00-05",
            "2027-03-05T14:45-05 2027-03-05T16:45-05 2027-03-05T18:00-05",
            "2027-03-05T16:45-05 2027-03-08T10:30-05 2027-03-08T13:00-05",
        ];
        assert_timetable(Speed::SameDay, &rows);
    }

    #[test]
    fn a_late_return_comes_two_banking_days_later_at_the_same_local_time() {
        let returned = late_return("2027-03-11T08:30-05".parse().unwrap());
        assert_eq!(returned, Ok("2027-03-15T08:30-04".parse().unwrap()));
    }
}
