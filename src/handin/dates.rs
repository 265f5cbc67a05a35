//! Reads the dates in Brightspace's names, which are in the site's language.

use chrono::NaiveDate;

use super::label::Moment;
use super::upload::Date;
use crate::model::System;
use crate::model::name::words;

/// In English, Dutch, German, French, Spanish, Portuguese, Italian, the Scandinavian languages,
/// Turkish and Welsh, without accents.
const MONTHS: [&str; 12] = [
    "january januari januar janner janvier enero janeiro gennaio ocak ionawr",
    "february februari februar fevrier febrero fevereiro febbraio subat chwefror",
    "march maart mrt marz mrz mars marzo marco marts mart mawrth",
    "april avril abril aprile nisan ebrill",
    "may mei mai mayo maio maggio maj mayıs",
    "june juni juin junio junho giugno haziran mehefin",
    "july juli juillet julio julho luglio temmuz gorffennaf",
    "august augustus aout agosto augusti agustos awst",
    "september septembre septiembre setiembre setembro settembre eylul medi",
    "october oktober octobre octubre outubro ottobre ekim hydref",
    "november novembre noviembre novembro kasım tachwedd",
    "december dezember decembre diciembre dezembro dicembre desember aralık rhagfyr",
];

const MORNING: &[&str] = &["am", "上午", "午前", "오전"];
const AFTERNOON: &[&str] = &["pm", "下午", "午後", "오후"];
/// Words that say nothing about the time.
const FILLERS: &[&str] =
    &["de", "h", "u", "kl", "um", "uhr", "uur", "at", "年", "月", "日", "년", "월", "일"];

/// Reads `Mar 9, 2031 904 PM`, `9 de marzo de 2031 21.04` or `2031-03-09 21 h 04`.
pub fn moment(date: &str) -> Moment {
    read(date).map_or_else(|| Moment::Unread(date.trim().to_owned()), Moment::At)
}

/// Only these systems' names hold a time. The others' numbers just put uploads in order.
pub fn date(system: System, moment: &Moment) -> Date {
    let on_the_clock = |numbers: &[u64]| {
        let part = |at: usize| u32::try_from(numbers.get(at).copied().unwrap_or(0)).ok();
        let day = NaiveDate::from_ymd_opt(part(0)?.try_into().ok()?, part(1)?, part(2)?)?;
        day.and_hms_opt(part(3)?, part(4)?, part(5)?)
    };
    match (system, moment) {
        (System::Blackboard | System::Brightspace, Moment::At(numbers)) => {
            on_the_clock(numbers).map_or(Date::Illegible, Date::OnTheClock)
        }
        (System::Brightspace, Moment::Unread(_)) => Date::Illegible,
        _ => Date::Unstated,
    }
}

pub fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// `None` at the least doubt: a word that is not known, or `03-09-2031`.
fn read(date: &str) -> Option<Vec<u64>> {
    let text = words(&date.replace(|c: char| c.is_ascii_digit(), " ")).join(" ");
    let text = text.replace("a m ", "am ").replace("p m", "pm").replace('日', "日 ");
    let text = text.strip_suffix("a m").map_or(text.clone(), |start| format!("{start}am"));
    let (mut month, mut hours_past) = (None, None);
    for word in text.split_whitespace().filter(|word| !FILLERS.contains(word)) {
        match word {
            _ if MORNING.contains(&word) => hours_past = Some(0),
            _ if AFTERNOON.contains(&word) => hours_past = Some(12),
            _ if month.is_none() => month = Some(month_called(word)?),
            _ => return None,
        }
    }
    let numbers = numbers(date);
    let (year, month, day, clock) = match (month, &numbers[..]) {
        (Some(month), &[day @ ..=31, year, ref clock @ ..]) => (year, month, day, clock),
        (Some(month), &[year, day, ref clock @ ..]) => (year, month, day, clock),
        (None, &[year, month @ ..=12, day, ref clock @ ..]) => (year, month, day, clock),
        _ => return None,
    };
    let (hour, minute) = match *clock {
        [both] => (both / 100, both % 100),
        [hour, minute] => (hour, minute),
        _ => return None,
    };
    let hour = hours_past.map_or(hour, |past| hour % 12 + past);
    (year > 1900 && day <= 31 && hour < 24 && minute < 60)
        .then(|| vec![year, month, day, hour, minute])
}

/// The one month that has a name which starts with `word`.
fn month_called(word: &str) -> Option<u64> {
    let fits = |names: &str| names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| word.len() > 2 && fits(names));
    months.next().filter(|_| months.next().is_none()).map(|(month, _)| month)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_one_time_in_many_languages() {
        for date in [
            "Mar 9, 2031 904 PM",
            "March 9, 2031 9_04\u{202f}p.m.",
            "9 maart 2031 2104",
            "9. März 2031 21.04",
            "9 mars 2031 21 h 04",
            "9 de marzo de 2031 904 p. m.",
            "9 de março de 2031 21h04",
            "2031-03-09 2104",
            "2031年3月9日 下午904",
        ] {
            assert_eq!(moment(date), Moment::At(vec![2031, 3, 9, 21, 4]), "{date}");
        }
    }

    #[test]
    fn orders_times_around_noon_and_midnight() {
        let times = [
            "Dec 31, 2030 1159 PM",
            "Mar 9, 2031 1205 a. m.",
            "Mar 9, 2031 1130 AM",
            "Mar 9, 2031 1205 PM",
            "10 March, 2031 0100",
            "30 avr. 2031 2350",
            "30 september 2031 2350",
            "1 oktober 2031 0010",
        ];
        assert!(times.map(|time| read(time).unwrap()).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn guesses_nothing() {
        for date in
            ["03-09-2031 2104", "9 marraskuuta 2031 2104", "9 jui 2031 2104", "9 Mar 2031 904 yh"]
        {
            assert_eq!(read(date), None, "{date}");
        }
    }
}
