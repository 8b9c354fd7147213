//! Prepares a `cubic-bezier()` easing for the vertex shader's short solver.

use glam::{DVec3, Vec4};

use crate::motion::{Bezier, Easing};

/// Under a third of a pixel, in a move across a 1080p screen.
const TOLERANCE: f32 = 1.5e-4;

/// The coefficients of x(t) and y(t), then the knots and slopes of a first guess at t.
/// None for a curve so steep that the solver would miss.
pub(super) fn uniforms(curve: Bezier) -> Option<[Vec4; 4]> {
    let coefficients = |polynomial| DVec3::from(polynomial).as_vec3().extend(0.0);
    let knots = |ts: [f64; 4]| Vec4::from(ts.map(|t| curve.x(t) as f32));
    let (starts, ends) = (knots([0.0, 0.25, 0.5, 0.75]), knots([0.25, 0.5, 0.75, 1.0]));
    let uniforms =
        [coefficients(curve.x_polynomial()), coefficients(curve.y_polynomial()), starts, (ends - starts).recip()];
    // Even steps of t crowd together where the curve is steep.
    let mut samples = (0..=256).map(|step| curve.x(f64::from(step) / 256.0) as f32);
    let close = |x: f32| (solve(&uniforms, x) - Easing::Bezier(curve).apply(x.into()) as f32).abs() <= TOLERANCE;
    samples.all(close).then_some(uniforms)
}

/// The steps of `bezier` in `shaders-gles2/tracks.glsl`, to learn how near they come.
fn solve(&[x_of, y_of, starts, rates]: &[Vec4; 4], x: f32) -> f32 {
    let value = |k: Vec4, t: f32| ((k.x * t + k.y) * t + k.z) * t;
    let slope = |k: Vec4, t: f32| (3.0 * k.x * t + 2.0 * k.y) * t + k.z;
    let guess = ((x - starts) * rates).clamp(Vec4::ZERO, Vec4::ONE).element_sum() / 4.0;
    let mut t = guess.clamp(0.001, 0.999);
    for _ in 0..2 {
        t = (t + (x - value(x_of, t)) / slope(x_of, t)).clamp(0.001, 0.999);
    }
    value(y_of, t) + (x - value(x_of, t)) * slope(y_of, t) / slope(x_of, t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_easings_fit_the_shader_and_an_upright_curve_does_not() {
        for easing in [Easing::EASE, Easing::EASE_IN, Easing::EASE_OUT, Easing::EASE_IN_OUT] {
            let Easing::Bezier(curve) = easing else { unreachable!() };
            assert!(uniforms(curve).is_some(), "{curve:?}");
        }
        assert!(uniforms(Bezier([0.4, 0.0, 0.2, 1.0])).is_some());
        assert!(uniforms(Bezier([0.34, 1.56, 0.64, 1.0])).is_some());
        assert!(uniforms(Bezier([1.0, 0.0, 0.0, 1.0])).is_none());
    }
}
