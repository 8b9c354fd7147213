//! Filters for text. Each takes any value as it prints.

use icu_segmenter::GraphemeClusterSegmenter;
use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Arguments, Filter};
use crate::template::cell::{cell, decimal_of, is_cell, is_nothing};
use crate::template::failure::Outcome;
use crate::template::print::text;
use crate::template::reading::pairs;
use crate::template::run::Run;

pub(super) const ALL: &[Filter] = &[
    // Nothing is markup, so nothing needs escaping.
    Filter("string, safe, escape, e", &[], |run, value, _| edit(run, value, |text| Ok(text.into()))),
    Filter("upper", &[], |run, value, _| tidy(run, value, str::to_uppercase)),
    Filter("lower", &[], |run, value, _| tidy(run, value, str::to_lowercase)),
    Filter("title", &[], |run, value, _| tidy(run, value, |text| minijinja::filters::title(text.into()))),
    Filter("capitalize", &[], |run, value, _| {
        tidy(run, value, |text| {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1));
            first.to_uppercase() + &rest.to_lowercase()
        })
    }),
    Filter("trim", &["chars"], |run, value, given| {
        let characters = given.text(run, 0, "")?;
        run.scan(characters.len().saturating_mul(text(run, value)?.len() / 16))?;
        let is_trimmed = |it: char| if characters.is_empty() { it.is_whitespace() } else { characters.contains(it) };
        tidy(run, value, |text| text.trim_matches(is_trimmed).to_owned())
    }),
    Filter("replace", &["old", "new", "count"], |run, value, given| {
        let (old, new) = (given.text(run, 0, "")?, given.text(run, 1, "")?);
        let count = if given[2].as_i64() == Some(-1) { usize::MAX } else { given.count(run, 2, usize::MAX)? };
        edit(run, value, |text| {
            run.allot(text.matches(&old).take(count).count().saturating_mul(new.len()))?;
            Ok(text.replacen(&old, &new, count).into())
        })
    }),
    Filter("split", &["sep", "maxsplit"], split),
    Filter("lines", &[], |run, value, _| edit(run, value, |text| pieces(run, value, text.lines()))),
    Filter("truncate", &["length", "killwords", "end", "leeway"], truncate),
    Filter("wordcount", &[], |run, value, _| Ok(text(run, value)?.split_whitespace().count().into())),
    Filter("wordwrap", &["width"], wrap),
    Filter("center", &["width"], |run, value, given| {
        let text = text(run, value)?;
        let spaces = given.count(run, 0, 80)?.saturating_sub(text.chars().count());
        run.allot(spaces)?;
        Ok(format!("{}{text}{}", " ".repeat(spaces / 2), " ".repeat(spaces.div_ceil(2))).into())
    }),
    Filter("indent", &["width", "first"], |run, value, given| {
        let width = given.count(run, 0, 4)?;
        edit(run, value, |text| {
            run.allot(width.saturating_mul(1 + text.lines().count()))?;
            let spaces = " ".repeat(width);
            let indented = |(row, line): (usize, &str)| {
                let is_indented = if row == 0 { given[1].is_true() } else { !line.is_empty() };
                format!("{}{line}", if is_indented { &spaces } else { "" })
            };
            Ok(text.split('\n').enumerate().map(indented).collect::<Vec<_>>().join("\n").into())
        })
    }),
    Filter("striptags", &[], |run, value, _| {
        edit(run, value, |text| Ok(minijinja_contrib::filters::striptags(text).into()))
    }),
    Filter("urlencode", &[], |run, value, _| {
        if value.kind() != ValueKind::Map {
            return edit(run, value, |text| Ok(minijinja::filters::urlencode(&text.into())?.into()));
        }
        let pairs = pairs(run, value)?.into_iter().map(|(key, value)| Ok((text(run, &key)?, text(run, &value)?)));
        Ok(minijinja::filters::urlencode(&Value::from_pairs(pairs.collect::<Outcome<Vec<_>>>()?))?.into())
    }),
];

/// What is missing stays so, for a `default` further on.
fn edit(run: &Run, value: &Value, change: impl FnOnce(String) -> Outcome) -> Outcome {
    if is_nothing(value) { Ok(Value::UNDEFINED) } else { change(text(run, value)?) }
}

/// An edit after which a cell is still a cell: `No` in capitals is still false.
fn tidy(run: &Run, value: &Value, change: impl FnOnce(&str) -> String) -> Outcome {
    edit(run, value, |text| Ok(like(value, &change(&text))))
}

fn like(original: &Value, text: &str) -> Value {
    if is_cell(original) { cell(text, decimal_of(original)) } else { text.into() }
}

fn pieces<'a>(run: &Run, original: &Value, pieces: impl Iterator<Item = &'a str>) -> Outcome {
    pieces.map(|piece| run.spend(2).map(|()| like(original, piece))).collect()
}

fn split(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let separator = given.text(run, 0, "")?;
    let splits = if given[1].as_i64() == Some(-1) { usize::MAX } else { given.count(run, 1, usize::MAX)? };
    edit(run, value, |text| match separator.as_str() {
        _ if text.is_empty() => Ok(Vec::<Value>::new().into()),
        "" => {
            let mut rest = text.trim_start();
            let mut words = Vec::new();
            while words.len() < splits
                && let Some((word, after)) = rest.split_once(char::is_whitespace)
            {
                words.push(word);
                rest = after.trim_start();
            }
            pieces(run, value, words.into_iter().chain(Some(rest).filter(|rest| !rest.is_empty())))
        }
        _ => pieces(run, value, text.splitn(splits.saturating_add(1), &separator)),
    })
}

/// Counts what a reader takes for characters, so that no accent or flag is cut in two.
fn truncate(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let (length, leeway) = (given.count(run, 0, 255)?, given.count(run, 3, 0)?);
    let end = given.text(run, 2, "…")?;
    edit(run, value, |text| {
        let offset = |count: usize| GraphemeClusterSegmenter::new().segment_str(&text).nth(count);
        if offset(length.saturating_add(leeway)).is_none_or(|offset| offset == text.len()) {
            return Ok(value.clone());
        }
        let (kept, rest) = text.split_at(offset(length.saturating_sub(end.chars().count())).unwrap_or(0));
        let is_mid_word = !given[1].is_true() && !rest.starts_with(char::is_whitespace);
        let kept = kept.rsplit_once(char::is_whitespace).filter(|_| is_mid_word).map_or(kept, |(words, _)| words);
        Ok(format!("{}{end}", kept.trim_end()).into())
    })
}

fn wrap(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let width = given.count(run, 0, 79)?;
    edit(run, value, |text| {
        let wrapped = text.lines().map(|line| {
            let (mut out, mut column) = (String::new(), 0);
            for word in line.split_whitespace() {
                let length = word.chars().count();
                if column > 0 {
                    let fits = column + 1 + length <= width;
                    out.push(if fits { ' ' } else { '\n' });
                    column = if fits { column + 1 } else { 0 };
                }
                out += word;
                column += length;
            }
            out
        });
        Ok(wrapped.collect::<Vec<_>>().join("\n").into())
    })
}
