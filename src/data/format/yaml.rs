//! YAML, whose text keeps its spelling.

use super::{Budget, Outline, Parsed, json};
use crate::data::trouble::Trouble;
use crate::document::{Problems, Severity, Shape};
use crate::template::{Decimal, Value, cell};

/// Its tree takes far more memory than its text.
const MAX_MEBIBYTES: u64 = 4;

/// A message `may_quote` a file, but not what a server sent, which could repeat the key.
pub(super) fn read(text: &str, may_quote: bool) -> Result<Parsed, Trouble> {
    if text.len() as u64 > MAX_MEBIBYTES << 20 {
        return Err(Trouble::too_large(MAX_MEBIBYTES));
    }
    let read = Shape::read(text, |root| match root {
        Shape::List(_) | Shape::Map(_) => value(root, 0, &mut Budget::default()),
        _ => Err(Trouble::new("it holds no YAML list or mapping", "write `key: value`, or `- ` before each entry")),
    });
    Ok(Parsed::new(read.map_err(|problems| invalid(&problems, may_quote))??, Outline::Tree))
}

/// Whether its first lines all start as YAML's do.
pub(super) fn resembles(text: &str) -> bool {
    let is_yaml = |line: &str| {
        let key = line.split_once(": ").map(|(key, _)| key).or(line.trim_end().strip_suffix(':'));
        line.starts_with([' ', '-']) || key.is_some_and(|key| !key.contains([',', ';', '\t']))
    };
    text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).take(5).all(is_yaml)
}

fn invalid(problems: &Problems, may_quote: bool) -> Trouble {
    let first = problems.iter().find(|problem| problem.severity == Severity::Error);
    let line = first.and_then(|problem| problem.position()).map_or(1, |(line, _)| line);
    match first.filter(|_| may_quote) {
        Some(problem) => {
            Trouble::new(format!("line {line}: {}", problem.message), problem.help.as_deref().unwrap_or("correct it"))
        }
        None => Trouble::new(format!("line {line} is not valid YAML"), "correct it"),
    }
}

fn value(shape: Shape, depth: usize, budget: &mut Budget) -> Result<Value, Trouble> {
    budget.enter(depth)?;
    if let Shape::Plain(text) | Shape::Text(text) = shape {
        budget.spend(0, text.len())?;
    }
    let mut inner = |node| value(Shape::of(node), depth + 1, budget);
    Ok(match shape {
        Shape::Empty => Value::from(()),
        Shape::Plain(text) => plain(text),
        Shape::Text(text) => Value::from(text),
        Shape::List(nodes) => Value::from(nodes.iter().map(inner).collect::<Result<Vec<_>, _>>()?),
        Shape::Map(pairs) => {
            let pairs = pairs.into_iter().map(|(key, node)| Ok((key, inner(node)?)));
            Value::from_pairs(pairs.collect::<Result<Vec<_>, Trouble>>()?)
        }
    })
}

/// Without quotes, a price or a `no` is what it would be in a spreadsheet.
pub fn plain(text: &str) -> Value {
    match text {
        "null" | "Null" | "NULL" | "~" => Value::from(()),
        "true" | "True" | "TRUE" => Value::from(true),
        "false" | "False" | "FALSE" => Value::from(false),
        _ if text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte)) => json::number(text),
        _ if text.eq_ignore_ascii_case("no") || text.bytes().any(|byte| byte.is_ascii_digit()) => {
            cell(text, Decimal::Unknown)
        }
        _ => Value::from(text),
    }
}
