//! A file that is kept in its parsed form, to be walked again and again.

use std::path::{Path, PathBuf};

use super::yaml::{self, Node};
use super::{Field, Problems, Report, Source};

type Root<'a> = Option<Node<'a>>;

self_cell::self_cell! {
    struct Parsed {
        owner: Source,
        #[covariant]
        dependent: Root,
    }
}

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    parsed: Parsed,
}

impl Document {
    pub(crate) fn parse(path: &Path, source: Source) -> (Self, Problems) {
        let mut problems = Problems::default();
        let parsed = Parsed::new(source, |source| {
            let report = Report::new(path, Some(source));
            let root = yaml::parse(source, &report);
            problems = report.take_problems();
            root
        });
        (Self { path: path.to_owned(), parsed }, problems)
    }

    pub(crate) fn text(&self) -> &str {
        self.parsed.borrow_owner().text()
    }

    /// For the problems of one walk.
    pub(crate) fn report(&self) -> Report<'_> {
        Report::new(&self.path, Some(self.parsed.borrow_owner()))
    }

    /// None if its syntax is broken.
    pub(crate) fn root<'a>(&'a self, report: &'a Report<'a>) -> Option<Field<'a>> {
        Some(Field::root(self.parsed.borrow_dependent().as_ref()?, report))
    }
}
