//! Dates and times, which a spreadsheet stores as a count of days.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use super::grid::Value;

const SECONDS_A_DAY: f64 = 86_400.0;
/// Nobody types a time of day with a date in 1900, so a fraction below this is a duration.
const DAYS_OF_THE_FIRST_YEAR: f64 = 366.0;
/// The count of 31 December 9999.
const LAST_DAY: f64 = 2_958_465.0;

/// A number that an xlsx or an xls shows as a date or a time.
pub fn from_excel(moment: &ExcelDateTime) -> Value {
    let days = moment.as_f64();
    let has_no_date = days < 1.0 || (days < DAYS_OF_THE_FIRST_YEAR && days.fract() != 0.0);
    if !(0.0..=LAST_DAY).contains(&days) {
        Value::Number(days)
    } else if moment.is_duration() || has_no_date {
        time(days * SECONDS_A_DAY)
    } else {
        let (year, month, day, ..) = moment.to_ymd_hms_milli();
        Value::Date { day, month, year }
    }
}

/// Reads `2026-12-11`, with or without a time after it.
pub fn from_iso_date(text: &str) -> Option<Value> {
    let mut parts = text.split(['-', 'T']);
    let year = parts.next()?.parse().ok()?;
    let month = parts.next()?.parse().ok()?;
    let day = parts.next()?.parse().ok()?;
    Some(Value::Date { day, month, year })
}

/// Reads `PT31H34M00S` or `P1DT7H34M`.
pub fn from_iso_duration(text: &str) -> Option<Value> {
    let (days, clock) = text.strip_prefix('P')?.split_once('T')?;
    let mut seconds = 0.0;
    for part in days.split_inclusive('D').chain(clock.split_inclusive(['H', 'M', 'S'])) {
        let units = [('D', SECONDS_A_DAY), ('H', 3600.0), ('M', 60.0), ('S', 1.0)];
        seconds += units.into_iter().find_map(|(letter, length)| {
            Some(part.strip_suffix(letter)?.parse::<f64>().ok()? * length)
        })?;
    }
    Some(time(seconds))
}

/// The number that a formula sees in a date or a time.
pub fn days(value: &Value) -> Option<f64> {
    match *value {
        Value::Time { hours, minutes, seconds } => {
            let minutes = f64::from(hours) * 60.0 + f64::from(minutes);
            Some((minutes * 60.0 + f64::from(seconds)) / SECONDS_A_DAY)
        }
        Value::Date { day, month, year } => Some(day_count((year, month, day))),
        _ => None,
    }
}

/// Bisects calamine's calendar, so that both ways agree on Excel's 29 February 1900.
fn day_count(date: (u16, u8, u8)) -> f64 {
    let (mut low, mut high) = (0.0, LAST_DAY);
    while low < high {
        let middle = f64::midpoint(low, high).floor();
        let moment = ExcelDateTime::new(middle, ExcelDateTimeType::DateTime, false);
        let (year, month, day, ..) = moment.to_ymd_hms_milli();
        if (year, month, day) < date {
            low = middle + 1.0;
        } else {
            high = middle;
        }
    }
    low
}

fn time(seconds: f64) -> Value {
    let seconds = seconds.round() as u64;
    Value::Time {
        hours: u32::try_from(seconds / 3600).unwrap_or(u32::MAX),
        minutes: (seconds / 60 % 60) as u8,
        seconds: (seconds % 60) as u8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn iso_dates_and_durations_are_read() {
        let date = from_iso_date("2026-12-11T12:00:00").unwrap();
        assert_eq!(date, Value::Date { day: 11, month: 12, year: 2026 });
        assert_eq!(days(&date), Some(46_367.0));
        for text in ["PT31H34M00S", "P1DT7H34M", "PT31H33M59.999S"] {
            let duration = Value::Time { hours: 31, minutes: 34, seconds: 0 };
            assert_eq!(from_iso_duration(text), Some(duration));
        }
        assert_eq!(from_iso_duration("PT36H").as_ref().and_then(days), Some(1.5));
        assert_eq!(from_iso_duration("-PT1H"), None);
    }
}
