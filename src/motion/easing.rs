/// A CSS easing function.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Easing {
    /// Even speed.
    #[default]
    Linear,
    /// `cubic-bezier()`.
    Bezier(Bezier),
    /// `steps()`. The count is at least 1, or 2 with [`StepPosition::None`].
    Steps(u32, StepPosition),
}

/// The control points of `cubic-bezier(x1, y1, x2, y2)`. Both x lie between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bezier(pub [f32; 4]);

/// Which ends of `steps()` have a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepPosition {
    /// `jump-start`
    Start,
    /// `jump-end`
    End,
    /// `jump-none`
    None,
    /// `jump-both`
    Both,
}

impl StepPosition {
    /// The jumps already made at the very start, and the number of jumps in all.
    pub fn jumps(self, steps: u32) -> (f64, f64) {
        let steps = f64::from(steps);
        match self {
            Self::Start => (1.0, steps),
            Self::End => (0.0, steps),
            Self::None => (0.0, (steps - 1.0).max(1.0)),
            Self::Both => (1.0, steps + 1.0),
        }
    }
}

impl Easing {
    /// `ease`
    pub const EASE: Self = Self::Bezier(Bezier([0.25, 0.1, 0.25, 1.0]));
    /// `ease-in`
    pub const EASE_IN: Self = Self::Bezier(Bezier([0.42, 0.0, 1.0, 1.0]));
    /// `ease-out`
    pub const EASE_OUT: Self = Self::Bezier(Bezier([0.0, 0.0, 0.58, 1.0]));
    /// `ease-in-out`
    pub const EASE_IN_OUT: Self = Self::Bezier(Bezier([0.42, 0.0, 0.58, 1.0]));

    /// The eased value of `progress`, which runs from 0 to 1.
    pub fn apply(self, progress: f64) -> f64 {
        match self {
            Self::Linear => progress,
            Self::Bezier(bezier) => bezier.y_at(progress),
            Self::Steps(steps, position) => {
                let (first, jumps) = position.jumps(steps);
                (((progress * f64::from(steps)).floor() + first) / jumps).clamp(0.0, 1.0)
            }
        }
    }

    /// The least and greatest values that it gives. A Bézier curve can overshoot.
    pub fn range(self) -> (f32, f32) {
        let Self::Bezier(bezier) = self else { return (0.0, 1.0) };
        let [a, b, c] = bezier.y_polynomial();
        // The roots of the derivative, in the form that also holds when `a` is zero.
        let root = (b * b - 3.0 * a * c).sqrt();
        let q = -(b + root.copysign(b));
        [q / (3.0 * a), c / q]
            .into_iter()
            .filter(|t| (0.0..1.0).contains(t))
            .map(|t| cubic([a, b, c], t) as f32)
            .fold((0.0, 1.0), |(low, high), y| (y.min(low), y.max(high)))
    }
}

impl Bezier {
    /// The coefficients of t³, t² and t in x(t).
    pub fn x_polynomial(self) -> [f64; 3] {
        polynomial(self.0[0], self.0[2])
    }

    /// The coefficients of t³, t² and t in y(t).
    pub fn y_polynomial(self) -> [f64; 3] {
        polynomial(self.0[1], self.0[3])
    }

    /// x(t).
    pub fn x(self, t: f64) -> f64 {
        cubic(self.x_polynomial(), t)
    }

    fn y_at(self, x: f64) -> f64 {
        if x <= 0.0 || x >= 1.0 {
            return x.clamp(0.0, 1.0);
        }
        // Bisection, because Newton's method stalls where the curve stands upright.
        let x_polynomial = self.x_polynomial();
        let (mut t, mut step) = (0.5, 0.25);
        for _ in 0..32 {
            t += if cubic(x_polynomial, t) < x { step } else { -step };
            step /= 2.0;
        }
        cubic(self.y_polynomial(), t)
    }
}

fn polynomial(first: f32, second: f32) -> [f64; 3] {
    let (first, second) = (3.0 * f64::from(first), 3.0 * f64::from(second));
    [1.0 + first - second, second - 2.0 * first, first]
}

fn cubic([a, b, c]: [f64; 3], t: f64) -> f64 {
    ((a * t + b) * t + c) * t
}
