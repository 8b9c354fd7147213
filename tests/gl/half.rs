//! Rewrites a fragment shader to round as a Mali-400 does, in plain fp32 arithmetic that any driver has.
//!
//! Every input, constant and result is rounded to fp16. The exception is a varying that goes straight to a sampler.

use glsl::parser::Parse;
use glsl::syntax::{
    ArraySpecifier, AssignmentOp, BinaryOp, Expr, FunIdentifier, InitDeclaratorList, ShaderStage, StorageQualifier,
    TypeQualifierSpec,
};
use glsl::transpiler::glsl::show_translation_unit;
use glsl::visitor::{HostMut, Visit, VisitorMut};

use crate::preprocessed;

const HEADER: &str = "#version 100\nprecision highp float;\nprecision highp sampler2D;\n";
/// Eleven significant bits, none below 2^-24, and overflow from 65520 on.
const ROUND: &str = "T fp16(T x) {
    T unit = exp2(floor(log2(max(abs(x), 1.0 / 16384.0))) - 10.0);
    return floor(x / unit + 0.5) * unit * (1.0 + 1e30 * step(65520.0, abs(x)));
}\n";

/// The shader in fp32 throughout. Left alone, llvmpipe computes `mediump` in fp16 on some processors.
pub(crate) fn in_fp32(source: &str) -> String {
    HEADER.to_owned() + &all_highp(source)
}

pub(crate) fn in_fp16(source: &str) -> String {
    let mut shader = ShaderStage::parse(all_highp(source)).unwrap();
    shader.visit_mut(&mut Rounder::default());
    let mut text = HEADER.to_owned();
    text.extend(["float", "vec2", "vec3", "vec4"].map(|kind| ROUND.replace('T', kind)));
    let exact = ["int", "ivec2", "ivec3", "ivec4", "bool", "bvec2", "bvec3", "bvec4"];
    text.extend(exact.map(|kind| format!("{kind} fp16({kind} x) {{ return x; }}\n")));
    show_translation_unit(&mut text, &shader);
    text
}

fn all_highp(source: &str) -> String {
    preprocessed(source, true).replace("mediump", "highp").replace("lowp", "highp")
}

/// Other variables hold only what has been rounded already, and may be assigned to.
#[derive(Default)]
struct Rounder {
    varyings: Vec<String>,
    uniforms_and_constants: Vec<String>,
}

impl Rounder {
    fn is_varying(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Variable(name) => self.varyings.contains(&name.0),
            Expr::Dot(whole, _) => self.is_varying(whole),
            _ => false,
        }
    }

    fn is_input(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Variable(name) => {
                name.0 == "gl_FragCoord" || self.uniforms_and_constants.contains(&name.0) || self.is_varying(expression)
            }
            Expr::Dot(whole, _) | Expr::Bracket(whole, _) => self.is_input(whole),
            _ => false,
        }
    }

    fn round(&mut self, expression: &mut Expr) {
        let is_input = self.is_input(expression);
        match expression {
            Expr::FloatConst(_) => {}
            _ if is_input => {}
            Expr::Binary(_, left, right) => [left, right].into_iter().for_each(|side| self.round(side)),
            Expr::FunCall(function, arguments) => {
                let samples = matches!(function, FunIdentifier::Identifier(name) if name.0.starts_with("texture"));
                let untouched = if samples { 1 + usize::from(self.is_varying(&arguments[1])) } else { 0 };
                arguments[untouched..].iter_mut().for_each(|argument| self.round(argument));
            }
            Expr::Assignment(place, operator, value) => {
                let arithmetic = match std::mem::replace(operator, AssignmentOp::Equal) {
                    AssignmentOp::Equal => return self.round(value),
                    AssignmentOp::Add => BinaryOp::Add,
                    AssignmentOp::Sub => BinaryOp::Sub,
                    AssignmentOp::Mult => BinaryOp::Mult,
                    _ => BinaryOp::Div,
                };
                **value = Expr::Binary(arithmetic, place.clone(), value.clone());
                return self.round(value);
            }
            Expr::Unary(_, inner) | Expr::Dot(inner, _) => return self.round(inner),
            Expr::Ternary(test, yes, no) => return [test, yes, no].into_iter().for_each(|part| self.round(part)),
            _ => return,
        }
        *expression = Expr::FunCall(FunIdentifier::Identifier("fp16".into()), vec![expression.clone()]);
    }
}

impl VisitorMut for Rounder {
    fn visit_init_declarator_list(&mut self, list: &mut InitDeclaratorList) -> Visit {
        let names = list.head.name.iter().chain(list.tail.iter().map(|more| &more.ident.ident));
        for qualifier in list.head.ty.qualifier.iter().flat_map(|qualifier| &qualifier.qualifiers) {
            let known = match qualifier {
                TypeQualifierSpec::Storage(StorageQualifier::Varying) => &mut self.varyings,
                TypeQualifierSpec::Storage(_) => &mut self.uniforms_and_constants,
                _ => continue,
            };
            known.extend(names.map(|name| name.0.clone()));
            // A constant's definition may not call a function.
            return Visit::Parent;
        }
        Visit::Children
    }

    fn visit_array_specifier(&mut self, _: &mut ArraySpecifier) -> Visit {
        Visit::Parent
    }

    fn visit_expr(&mut self, expression: &mut Expr) -> Visit {
        self.round(expression);
        Visit::Parent
    }
}
