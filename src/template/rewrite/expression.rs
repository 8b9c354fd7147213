//! Rewrites expressions. Each comes out in a form that a filter may follow.

use minijinja::Value;
use minijinja::machinery::ast::{self, BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};

use super::{Rewriter, call, literal, unsupported};
use crate::document::{quoted, suggest};
use crate::template::failure::{Failure, Outcome};
use crate::template::filters::{self, Kind};
use crate::template::run::Path;

const FUNCTIONS: [&str; 3] = ["range", "dict", "namespace"];
/// The tests that ask whether a value is there.
const GUARDS: [&str; 3] = ["defined", "undefined", "none"];

impl Rewriter {
    pub(super) fn expression(&mut self, expression: &Expr) -> Outcome<String> {
        match self.path(expression) {
            Some(path) => Ok(call(&self.position(path).to_string(), "read", &[])),
            None => self.deeper(|this| this.computed(expression)),
        }
    }

    fn computed(&mut self, expression: &Expr) -> Outcome<String> {
        Ok(match expression {
            Expr::Const(constant) => match constant.value.as_str() {
                Some(text) => literal(text),
                None if constant.value.to_string() == "inf" => return Err(unsupported("so large a number")),
                None => format!("{:?}", constant.value),
            },
            Expr::Var(name) => {
                // Where the template has not set it, the name is looked up outside.
                self.position(Path { name: name.id.to_owned(), keys: Vec::new() });
                name.id.to_owned()
            }
            Expr::GetAttr(field) if matches!(&field.expr, Expr::Var(name) if name.id == "loop") => {
                format!("loop.{}", field.name)
            }
            Expr::GetAttr(field) => call(&self.expression(&field.expr)?, ".", &[literal(field.name)]),
            Expr::GetItem(entry) => {
                let name = if matches!(entry.subscript_expr, Expr::Const(_)) { "." } else { "[]" };
                self.binary(&entry.expr, name, &entry.subscript_expr)?
            }
            Expr::Slice(slice) => {
                let bounds = [&slice.start, &slice.stop, &slice.step].map(|bound| match bound {
                    Some(bound) => Ok(call(&self.expression(bound)?, "bound", &[])),
                    None => Ok(String::new()),
                });
                let bounds = bounds.into_iter().collect::<Outcome<Vec<_>>>()?.join(":");
                call(&format!("({})[{bounds}]", call(&self.expression(&slice.expr)?, "[:]", &[])), "made", &[])
            }
            Expr::UnaryOp(unary) => match unary.op {
                UnaryOpKind::Not => format!("(not {})", self.expression(&unary.expr)?),
                UnaryOpKind::Neg => call(&self.expression(&unary.expr)?, "negate", &[]),
            },
            Expr::BinOp(binary) => self.operator(binary)?,
            Expr::Compare(chain) => self.chain(chain)?,
            Expr::IfExpr(choice) => {
                let (yes, test) = (self.expression(&choice.true_expr)?, self.expression(&choice.test_expr)?);
                let no = choice.false_expr.as_ref().map(|no| self.expression(no)).transpose()?;
                format!("({yes} if {test}{})", no.map(|no| format!(" else {no}")).unwrap_or_default())
            }
            Expr::Filter(filter) => self.filter(Kind::Filter, filter.expr.as_ref(), filter.name, &filter.args)?,
            Expr::Test(test) => self.filter(Kind::Test, Some(&test.expr), test.name, &test.args)?,
            Expr::Call(invocation) => self.invocation(invocation)?,
            Expr::List(list) => format!("[{}]", self.each(&list.items)?.join(",")),
            Expr::Tuple(tuple) => format!("[{}]", self.each(&tuple.items)?.join(",")),
            Expr::Map(map) => {
                let pairs = self.each(&map.keys)?.into_iter().zip(self.each(&map.values)?);
                let pairs = pairs.map(|(key, value)| format!("{}:{value},", call(&key, "key", &[])));
                format!("({{{}}})", pairs.collect::<String>())
            }
        })
    }

    /// The path that `expression` is, if it starts at a name that the template has not set.
    fn path(&self, mut expression: &Expr) -> Option<Path> {
        let mut keys = Vec::new();
        loop {
            let (inner, key) = match expression {
                Expr::Var(name) if !self.locals.contains(name.id) => {
                    keys.reverse();
                    return Some(Path { name: name.id.to_owned(), keys });
                }
                Expr::GetAttr(field) => (&field.expr, Value::from(field.name)),
                Expr::GetItem(entry) => (&entry.expr, constant(&entry.subscript_expr)?.clone()),
                _ => return None,
            };
            keys.push(key);
            expression = inner;
        }
    }

    fn position(&mut self, path: Path) -> usize {
        self.paths.iter().position(|known| *known == path).unwrap_or_else(|| {
            self.paths.push(path);
            self.paths.len() - 1
        })
    }

    fn each(&mut self, expressions: &[Expr]) -> Outcome<Vec<String>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn binary(&mut self, left: &Expr, name: &str, right: &Expr) -> Outcome<String> {
        Ok(call(&self.expression(left)?, name, &[self.expression(right)?]))
    }

    fn operator(&mut self, ast::BinOp { op, left, right }: &ast::BinOp) -> Outcome<String> {
        let name = match op {
            BinOpKind::ScAnd => return Ok(format!("({} and {})", self.expression(left)?, self.expression(right)?)),
            BinOpKind::ScOr => return Ok(format!("({} or {})", self.expression(left)?, self.expression(right)?)),
            // Text that the author wrote is meant as text, whatever it looks like.
            BinOpKind::Mul if words(left).is_some() => "repeat",
            BinOpKind::Mul if words(right).is_some() => return self.binary(right, "repeat", left),
            BinOpKind::Add if words(left).and(words(right)).is_some() => "~",
            BinOpKind::Rem if words(left).is_some() => "%s",
            BinOpKind::Add => "+",
            BinOpKind::Sub => "-",
            BinOpKind::Mul => "*",
            BinOpKind::Div => "/",
            BinOpKind::FloorDiv => "//",
            BinOpKind::Rem => "%",
            BinOpKind::Pow => "**",
            BinOpKind::Concat => "~",
            BinOpKind::Eq => "is ==",
            BinOpKind::Ne => "is !=",
            BinOpKind::Lt => "is <",
            BinOpKind::Lte => "is <=",
            BinOpKind::Gt => "is >",
            BinOpKind::Gte => "is >=",
            BinOpKind::In => "is in",
        };
        self.binary(left, name, right)
    }

    /// `a < b < c`, in one call so that `b` is written out once.
    fn chain(&mut self, chain: &ast::Compare) -> Outcome<String> {
        let first = self.expression(&chain.expr)?;
        let mut links = Vec::new();
        for link in &chain.ops {
            let test = match link.op {
                CompareOpKind::Eq => "==",
                CompareOpKind::Ne => "!=",
                CompareOpKind::Lt => "<",
                CompareOpKind::Lte => "<=",
                CompareOpKind::Gt => ">",
                CompareOpKind::Gte => ">=",
                CompareOpKind::In => "in",
                CompareOpKind::NotIn => "not in",
            };
            links.extend([literal(test), self.expression(&link.expr)?]);
        }
        Ok(call(&first, "chained", &links))
    }

    fn filter(&mut self, kind: Kind, input: Option<&Expr>, name: &str, arguments: &[CallArg]) -> Outcome<String> {
        let named: Vec<_> = arguments.iter().filter_map(keyword).collect();
        filters::find(kind, name)?.admit(arguments.len() - named.len(), named.iter().map(|(name, _)| *name))?;
        let word = |position: usize| match arguments.get(position) {
            Some(CallArg::Pos(argument)) => words(argument),
            _ => None,
        };
        let (inner_kind, inner) = match (kind, name) {
            (Kind::Filter, "map") => (Kind::Filter, word(0)),
            (Kind::Filter, "select" | "reject") => (Kind::Test, word(0)),
            (Kind::Filter, "selectattr" | "rejectattr") => (Kind::Test, word(1)),
            _ => (kind, None),
        };
        inner.map(|inner| filters::find(inner_kind, inner)).transpose()?;

        let has_default = named.iter().any(|(name, _)| *name == "default");
        if has_default || inner.is_some_and(|inner| GUARDS.contains(&inner)) {
            let attribute = named.iter().find(|(name, _)| *name == "attribute").and_then(|(_, it)| words(it));
            self.guarded.extend(attribute.or(word(0)).into_iter().flat_map(|it| it.split('.')).map(String::from));
        }
        if has_default || GUARDS.contains(&name) || matches!(name, "default" | "d") {
            self.guard(input);
        }
        let input = input.map(|input| self.expression(input)).transpose()?.unwrap_or_default();
        let name = if kind == Kind::Test { format!("is {name}") } else { format!("|{name}") };
        Ok(call(&input, &name, &self.arguments(arguments)?))
    }

    /// Notes that the fields which lead to `expression` may be absent.
    fn guard(&mut self, mut expression: Option<&Expr>) {
        while let Some(outer) = expression {
            let (inner, field) = match outer {
                Expr::GetAttr(field) => (Some(&field.expr), Some(field.name)),
                Expr::GetItem(entry) => (Some(&entry.expr), words(&entry.subscript_expr)),
                Expr::Filter(filter) => (filter.expr.as_ref(), None),
                _ => (None, None),
            };
            self.guarded.extend(field.map(String::from));
            expression = inner;
        }
    }

    fn invocation(&mut self, invocation: &ast::Call) -> Outcome<String> {
        let mut arguments = self.arguments(&invocation.args)?;
        match &invocation.expr {
            Expr::Var(function) if FUNCTIONS.contains(&function.id) => Ok(call("none", function.id, &arguments)),
            Expr::Var(function) => {
                let help = match function.id {
                    "now" => "write `now` without brackets".to_owned(),
                    "len" => "write it as a filter: `menu | length`".to_owned(),
                    name if filters::find(Kind::Filter, name).is_ok() => format!("write it as a filter: `x | {name}`"),
                    name => suggest::one_of(name, &FUNCTIONS),
                };
                Err(Failure::new(format!("unknown function {}", quoted(function.id)), help))
            }
            Expr::GetAttr(method) => {
                arguments.insert(0, literal(method.name));
                Ok(call(&self.expression(&method.expr)?, "()", &arguments))
            }
            _ => Err(unsupported("a call of a value")),
        }
    }

    fn arguments(&mut self, arguments: &[CallArg]) -> Outcome<Vec<String>> {
        let rewrite = |argument: &CallArg| match argument {
            CallArg::Pos(value) => self.expression(value),
            CallArg::Kwarg(name, value) => Ok(format!("{name}={}", self.expression(value)?)),
            CallArg::PosSplat(_) | CallArg::KwargSplat(_) => Err(unsupported("`*` before an argument")),
        };
        arguments.iter().map(rewrite).collect()
    }
}

fn constant<'a>(expression: &'a Expr) -> Option<&'a Value> {
    if let Expr::Const(constant) = expression { Some(&constant.value) } else { None }
}

fn words<'a>(expression: &'a Expr) -> Option<&'a str> {
    constant(expression)?.as_str()
}

fn keyword<'a, 'source>(argument: &'a CallArg<'source>) -> Option<(&'source str, &'a Expr<'source>)> {
    if let CallArg::Kwarg(name, value) = argument { Some((name, value)) } else { None }
}
