//! YAML that is data rather than settings: it may have any keys, and nothing in it is a template.

use std::path::Path;

use super::yaml::{self, Node, Value};
use super::{Field, Problems, Report, Source};

/// What a node is.
pub(crate) enum Shape<'a> {
    Empty,
    /// A scalar without quotes.
    Plain(&'a str),
    Text(&'a str),
    List(&'a [Node<'a>]),
    Map(Vec<(&'a str, &'a Node<'a>)>),
}

impl<'a> Shape<'a> {
    pub(crate) fn of(node: &'a Node<'a>) -> Self {
        match &node.value {
            Value::Plain(text) => Self::Plain(text),
            Value::List(nodes) => Self::List(nodes),
            Value::Map(pairs) => Self::Map(pairs.iter().map(|pair| (pair.name(), &pair.value)).collect()),
            _ => node.scalar().map_or(Self::Empty, Self::Text),
        }
    }

    /// Gives the root of `text` to `reader`, if the text has no errors.
    pub(crate) fn read<T>(text: &str, reader: impl FnOnce(Shape) -> T) -> Result<T, Problems> {
        let source = Source::new(text);
        let report = Report::new(Path::new(""), Some(&source));
        let root = yaml::parse(&source, &report).inspect(|root| report_swallowed(root, &report, &mut 0));
        let value = root.map(|root| reader(Shape::of(&root)));
        let problems = report.take_problems();
        value.filter(|_| !problems.has_errors()).ok_or(problems)
    }
}

/// Finds `color: #f00` and `Meal #1`. What starts before `reached` is an alias of what has been seen.
fn report_swallowed<'a>(node: &'a Node<'a>, report: &'a Report<'a>, reached: &mut usize) {
    if node.span.start() < *reached {
        return;
    }
    match &node.value {
        Value::List(nodes) => nodes.iter().for_each(|node| report_swallowed(node, report, reached)),
        Value::Map(pairs) => pairs.iter().for_each(|pair| report_swallowed(&pair.value, report, reached)),
        _ => Field::root(node, report).swallowed().into_iter().for_each(|fault| report.error(node.span, fault)),
    }
    *reached = node.span.end();
}
