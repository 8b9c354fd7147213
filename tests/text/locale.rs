//! Dates, against what GNU `date` prints in the same locales.

use placard::locale::{Locale, shows_seconds};

fn format(locale: &str, strftime: &str) -> Result<String, String> {
    Locale::named(locale).unwrap().format(&"2027-03-07T15:04:05[UTC]".parse().unwrap(), strftime)
}

#[test]
fn names_patterns_numerals_and_eras_are_the_c_librarys() {
    for (locale, printed) in [
        ("en_US", "Sunday 7 March|Sun Mar|March|03/07/2027|03:04:05 PM|Sun 07 Mar 2027 03:04:05 PM UTC|2027"),
        ("ru_RU", "Воскресенье 7 марта|Вс мар|Март|07.03.2027|15:04:05|Вс 07 мар 2027 15:04:05|2027"),
        ("ja_JP", "日曜日 7 3月|日  3月|3月|2027年03月07日|15時04分05秒|2027年03月07日 15時04分05秒|令和09年"),
        ("th_TH", "อาทิตย์ 7 มีนาคม|อา. มี.ค.|มีนาคม|07/03/2570|15:04:05|อา.  7 มี.ค. 2570, 15:04:05|พ.ศ. 2570"),
        ("fa_IR", "یکشنبه 7 مارس|یکشنبه مارس|مارس|۲۷/۰۳/۰۷|۱۵:۰۴:۰۵|\u{202b}یکشنبه ۰۷ مارس ۲۷، ۱۵:۰۴:۰۵\u{202c}|2027"),
    ] {
        assert_eq!(
            format(locale, "%A %-d %B|%a %b|%OB|%x|%X|%c|%EY").unwrap().replace("  ", " "),
            printed.replace("  ", " ")
        );
    }
}

#[test]
fn a_locale_is_found_however_it_is_written() {
    for (name, meant) in [
        ("de", "de_DE"),
        ("de-ch", "de_CH"),
        ("de_AT.UTF-8", "de_AT"),
        ("en-DE", "en_US"),
        ("zh-Hant", "zh_TW"),
        ("sr-Latn", "sr_RS@latin"),
        ("no", "nb_NO"),
        ("C.UTF-8", "POSIX"),
    ] {
        assert_eq!(Locale::named(name).unwrap().to_string(), meant);
    }
    assert!(["", "german", "xx", "und", "de-", "日本"].iter().all(|name| Locale::named(name).is_none()));
}

#[test]
fn flags_and_mistakes_are_as_in_any_locale() {
    assert_eq!(format("de", "%^B %%B %-I:%M %p %:z").unwrap(), "MÄRZ %B 3:04 PM +00:00");
    assert!(["%", "%E", "%-", "%K", "%é"].iter().all(|bad| format("de", bad).is_err()));
    assert!(["%S", "%T", "%X", "%c", "%s", "%r"].into_iter().all(shows_seconds));
    assert!(!["%H:%M", "%x", "%%S"].into_iter().any(shows_seconds));
}
