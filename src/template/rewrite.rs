//! Writes a template out again, with each operator, field and filter as a call of the engine's one filter.
//!
//! `{{ item.price * 2 }}` becomes `{{ 0|_("read")|_("*",2) }}`. Only the template's own text goes in, never data.

mod expression;

use std::collections::BTreeSet;

use minijinja::machinery::ast::{Expr, Stmt};

use super::failure::{Failure, Outcome};
use super::run::{MAX_DEPTH, Path, too_deep};

/// The variable in which a template that is one expression leaves its value.
pub(super) const RESULT: &str = "_result";
/// A turn of a loop costs one step, and one more for this much of its rewritten body.
const BYTES_PER_STEP: usize = 64;

#[derive(Default)]
pub(super) struct Rewriter {
    pub(super) paths: Vec<Path>,
    /// The names that the template sets anywhere.
    pub(super) locals: BTreeSet<String>,
    pub(super) guarded: BTreeSet<String>,
    depth: usize,
}

impl Rewriter {
    pub(super) fn value(&mut self, expression: &Expr) -> Outcome<String> {
        Ok(format!("{{% set {RESULT} = {} %}}", self.expression(expression)?))
    }

    pub(super) fn text(&mut self, statements: &[Stmt]) -> Outcome<String> {
        self.deeper(|this| statements.iter().map(|statement| this.statement(statement)).collect())
    }

    fn deeper(&mut self, rewrite: impl FnOnce(&mut Self) -> Outcome<String>) -> Outcome<String> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let rewritten = rewrite(self);
        self.depth -= 1;
        rewritten
    }

    fn statement(&mut self, statement: &Stmt) -> Outcome<String> {
        Ok(match statement {
            Stmt::Template(all) => self.text(&all.children)?,
            // As a string, so that it is counted like any other output.
            Stmt::EmitRaw(raw) => format!("{{{{ {} }}}}", literal(raw.raw)),
            Stmt::EmitExpr(emit) => format!("{{{{ {} }}}}", self.expression(&emit.expr)?),
            Stmt::IfCond(branch) => {
                let test = self.expression(&branch.expr)?;
                let (yes, no) = (self.text(&branch.true_body)?, self.text(&branch.false_body)?);
                format!("{{% if {test} %}}{yes}{{% else %}}{no}{{% endif %}}")
            }
            Stmt::ForLoop(each) if !each.recursive => {
                let list = self.expression(&each.iter)?;
                let target = self.target(&each.target)?;
                self.locals.insert("loop".to_owned());
                let test = each.filter_expr.as_ref().map(|test| self.expression(test)).transpose()?;
                let test = test.map(|test| format!(" if {test}")).unwrap_or_default();
                let (body, otherwise) = (self.text(&each.body)?, self.text(&each.else_body)?);
                let list = call(&list, "for", &[(1 + (body.len() + test.len()) / BYTES_PER_STEP).to_string()]);
                format!("{{% for {target} in {list}{test} %}}{body}{{% else %}}{otherwise}{{% endfor %}}")
            }
            Stmt::Set(set) => format!("{{% set {} %}}", self.assignment(&set.target, &set.expr)?),
            Stmt::WithBlock(with) => {
                let assignments = with.assignments.iter().map(|(target, value)| self.assignment(target, value));
                let assignments = assignments.collect::<Outcome<Vec<_>>>()?.join(", ");
                format!("{{% with {assignments} %}}{}{{% endwith %}}", self.text(&with.body)?)
            }
            Stmt::SetBlock(set) => {
                let filter = set.filter.as_ref().map(|filter| self.expression(filter)).transpose()?.unwrap_or_default();
                let body = self.text(&set.body)?;
                format!("{{% set {} {filter} %}}{body}{{% endset %}}", self.target(&set.target)?)
            }
            Stmt::FilterBlock(block) => {
                let filter = self.expression(&block.filter)?;
                let filter = filter.trim_start_matches('|');
                format!("{{% filter {filter} %}}{}{{% endfilter %}}", self.text(&block.body)?)
            }
            Stmt::Break(_) => "{% break %}".to_owned(),
            Stmt::Continue(_) => "{% continue %}".to_owned(),
            Stmt::ForLoop(_) => return Err(unsupported("a recursive loop")),
            Stmt::AutoEscape(_) => return Err(unsupported("`{% autoescape %}`")),
            Stmt::Do(_) => return Err(unsupported("`{% do %}`")),
        })
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) -> Outcome<String> {
        let is_field = matches!(target, Expr::GetAttr(_));
        let value = call(&self.expression(value)?, "set", &[is_field.to_string()]);
        Ok(format!("{} = {value}", self.target(target)?))
    }

    fn target(&mut self, target: &Expr) -> Outcome<String> {
        match target {
            // The engine's own names start so.
            Expr::Var(name) if name.id.len() > 1 && name.id.starts_with('_') => {
                Err(unsupported("a variable whose name starts with `_`"))
            }
            Expr::Var(name) => {
                self.locals.insert(name.id.to_owned());
                Ok(name.id.to_owned())
            }
            Expr::GetAttr(field) => match &field.expr {
                Expr::Var(name) => Ok(format!("{}.{}", name.id, field.name)),
                _ => Err(unsupported("`{% set %}` of a field within a field")),
            },
            Expr::List(list) => {
                let names = list.items.iter().map(|name| self.target(name).map(|name| name + ","));
                Ok(format!("({})", names.collect::<Outcome<String>>()?))
            }
            _ => Err(unsupported("`{% set %}` of anything but a name")),
        }
    }
}

fn call(value: &str, name: &str, arguments: &[String]) -> String {
    let arguments: String = arguments.iter().flat_map(|argument| [",", argument]).collect();
    format!("{value}|_({}{arguments})", literal(name))
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn unsupported(what: &str) -> Failure {
    Failure::new(format!("the template cannot have {what}"), "write it without that")
}
