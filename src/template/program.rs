//! Parses a template, and checks all that can be checked without its data.

use std::collections::BTreeSet;
use std::sync::Arc;

use minijinja::machinery::{self, ast};
use minijinja::syntax::SyntaxConfig;

use super::failure::{Failure, Outcome};
use super::rewrite::Rewriter;
use super::run::Path;
use crate::document::suggest;

/// Bounds the depth of the syntax tree too, which is built and dropped by recursion.
const MAX_TOKENS: usize = 5_000;

/// How a template is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Text with `{{ }}` and `{% %}` in it. One that is a single `{{ }}` keeps its type.
    Text,
    /// An expression, with or without braces around it.
    Expression,
}

/// Whether `text` has anything for a template to do.
pub fn is_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

/// A template that is ready for the engine.
pub(super) struct Program {
    /// Whether it gives a value of any type, rather than text.
    pub(super) is_value: bool,
    pub(super) paths: Arc<[Path]>,
    /// The names that it reads and never sets.
    pub(super) free_names: BTreeSet<String>,
    /// The fields for whose absence it provides.
    pub(super) guarded: BTreeSet<String>,
}

impl Program {
    /// The program, and its source as rewritten.
    pub(super) fn compile(source: &str, form: Form) -> Outcome<(Self, String)> {
        let is_bare = form == Form::Expression && !is_template(source);
        let tokens = machinery::tokenize(source, is_bare, SyntaxConfig::default());
        if tokens.take_while(Result::is_ok).nth(MAX_TOKENS).is_some() {
            let message = "the template has more than 5,000 words, numbers and signs";
            return Err(Failure::new(message, "move its lists into a data file"));
        }
        let broken = |error| syntax(source, &error);
        let mut rewriter = Rewriter::default();
        let (is_value, rewritten) = if is_bare {
            (true, rewriter.value(&machinery::parse_expr(source).map_err(broken)?)?)
        } else {
            let source = if form == Form::Expression { source.trim() } else { source };
            let root = machinery::parse(source, "", SyntaxConfig::default()).map_err(broken)?;
            let statements = if let ast::Stmt::Template(all) = &root { &all.children[..] } else { &[] };
            match statements {
                [ast::Stmt::EmitExpr(only)] => (true, rewriter.value(&only.expr)?),
                _ => (false, rewriter.text(statements)?),
            }
        };
        let Rewriter { paths, locals, guarded, .. } = rewriter;
        let free_names = paths.iter().map(|path| path.name.clone()).filter(|name| !locals.contains(name)).collect();
        Ok((Self { is_value, paths: paths.into(), free_names, guarded }, rewritten))
    }
}

pub(super) fn syntax(source: &str, error: &minijinja::Error) -> Failure {
    let cause = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    if let Some(tag) = cause.strip_prefix("unknown statement ") {
        let help = match tag {
            "include" | "import" | "from" | "extends" | "block" | "macro" | "call" => {
                "a template stands alone: use a component for what repeats".to_owned()
            }
            "endif" | "endfor" | "else" | "elif" => "check that each `{% if %}` and `{% for %}` has its end".to_owned(),
            "elseif" | "elsif" => suggest::did_you_mean("elif"),
            _ => suggest::one_of(tag, &["if", "elif", "else", "endif", "for", "endfor", "set", "with", "raw"]),
        };
        return Failure::new(format!("the template cannot have `{{% {tag} %}}` here"), help);
    }
    let help = if cause.contains("recursion") {
        "use fewer brackets inside each other"
    } else if source.contains("&&") || source.contains("||") || (cause.contains("character") && source.contains('!')) {
        "write `and`, `or` and `not` as words"
    } else if cause.contains("unexpected `=`") {
        "compare with `==`"
    } else if cause.contains("end of input") || cause.contains("end of string") {
        "close each quote and bracket, each `{{` with `}}`, and each `{% if %}` or `{% for %}` with its end"
    } else if cause.contains("unexpected identifier") {
        "a field has `_` for each space, as in `item.sold_out`, and words need quotes around them"
    } else {
        "templates are written in Jinja, as in `{{ item.name | upper }}`"
    };
    let help = suggest::lookalike(source).filter(|_| cause.contains("character")).unwrap_or(help.to_owned());
    Failure::new(format!("the template has a syntax error: {cause}"), help)
}
