//! The date of a game, as PGN has it or a person writes it.

use super::fold;
use chrono::{NaiveDate, NaiveTime};

/// Its month and day may be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameDate {
    year: i32,
    month: Option<u32>,
    day: Option<u32>,
}

impl GameDate {
    /// The year comes first: `2026.12.??`, `2026-12-31`, `2026年12月31日`, `20261231`. Any other order is ambiguous.
    pub fn parse(text: &str) -> Option<GameDate> {
        let text = fold(text);
        let is_separator = |letter: char| " .-/?年月日号號".contains(letter);
        let mut numbers: Vec<&str> = text.split(is_separator).filter(|number| !number.is_empty()).collect();
        if let [digits] = numbers[..]
            && digits.len() == "20261231".len()
        {
            numbers = vec![digits.get(..4)?, digits.get(4..6)?, digits.get(6..)?];
        }
        let date = match numbers[..] {
            [year, ..] if year.len() != 4 => return None,
            [year] => GameDate { year: year.parse().ok()?, month: None, day: None },
            [year, month] => GameDate { year: year.parse().ok()?, month: Some(month.parse().ok()?), day: None },
            [year, month, day] => {
                GameDate { year: year.parse().ok()?, month: Some(month.parse().ok()?), day: Some(day.parse().ok()?) }
            }
            _ => return None,
        };
        date.first_day().and(Some(date))
    }

    fn first_day(self) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub fn tag(self) -> String {
        let two_digits = |number: Option<u32>| number.map_or("??".to_owned(), |number| format!("{number:02}"));
        format!("{:04}.{}.{}", self.year, two_digits(self.month), two_digits(self.day))
    }

    /// In milliseconds since 1970. `time` is of UTC, as `14:05:00`; without one it is noon.
    pub fn moment(self, time: Option<&str>) -> Option<i64> {
        let time = time.and_then(|time| time.parse().ok()).or(NaiveTime::from_hms_opt(12, 0, 0))?;
        Some(self.first_day()?.and_time(time).and_utc().timestamp_millis())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_with_its_year_first_or_not_at_all() {
        let tag = |text| GameDate::parse(text).map(GameDate::tag);
        for text in ["2026.03.07", "2026-3-7", " 2026/03/07 ", "2026年3月7日", "20260307", "２０２６．３．７"]
        {
            assert_eq!(tag(text).as_deref(), Some("2026.03.07"), "{text}");
        }
        assert_eq!(tag("2026.??.??").as_deref(), Some("2026.??.??"));
        for text in ["03/07/2026", "26-3-7", "2026.02.30", "????.??.??", "yesterday"] {
            assert_eq!(tag(text), None, "{text}");
        }
    }
}
