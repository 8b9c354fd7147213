//! How something moves once a finger has let go of it. Lengths are in pixels, and speeds in pixels a second.

use crate::units::Time;

/// The rates, a second, at which a fling loses its speed and a spring its stretch.
const FRICTION: f64 = 2.5;
const SPRING: f64 = 12.0;
const STIFFEST_SPRING: f64 = 30.0;
/// This near to its target it has arrived.
const NEAR: f64 = 0.25;

/// A position at every moment: still, or slowing down, and perhaps springing back from a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coast {
    legs: [Leg; 2],
    end: Time,
}

/// `target + (offset + drift t) e^(-rate t)`: a critically damped spring, or with no drift plain friction.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Leg {
    start: Time,
    target: f64,
    offset: f64,
    drift: f64,
    rate: f64,
}

impl Leg {
    fn new(start: Time, position: f64, speed: f64, target: f64, rate: f64) -> Self {
        let offset = position - target;
        Self { start, target, offset, drift: speed + rate * offset, rate }
    }

    fn position_and_speed(&self, time: Time) -> (f64, f64) {
        let elapsed = (time - self.start).secs().max(0.0);
        let (stretch, decay) = (self.offset + self.drift * elapsed, (-self.rate * elapsed).exp());
        (self.target + stretch * decay, (self.drift - self.rate * stretch) * decay)
    }

    /// The stretch grows so much more slowly than it decays that a few rounds find the moment.
    fn end(&self) -> Time {
        let lasts = |seconds: f64| ((self.offset.abs() + self.drift.abs() * seconds) / NEAR).max(1.0).ln() / self.rate;
        self.start + Time::from_secs((0..4).fold(1.0, |seconds, _| lasts(seconds)))
    }
}

impl Coast {
    /// At rest.
    pub fn still(position: f64) -> Self {
        Self { legs: [Leg::new(Time::ZERO, position, 0.0, position, SPRING); 2], end: Time(i64::MIN) }
    }

    /// Where friction alone would stop it.
    pub fn reach(position: f64, speed: f64) -> f64 {
        position + speed / FRICTION
    }

    /// Comes to rest at `target`, with no jump in speed.
    pub fn toward(start: Time, position: f64, speed: f64, target: f64) -> Self {
        let by_friction = speed / (target - position);
        let rate = if by_friction >= FRICTION / 2.0 { by_friction.min(STIFFEST_SPRING) } else { SPRING };
        let leg = Leg::new(start, position, speed, target, rate);
        Self { legs: [leg; 2], end: leg.end() }
    }

    /// Slows down by friction. Beyond `least` or `most`, a spring brings it back.
    pub fn fling(start: Time, position: f64, speed: f64, [least, most]: [f64; 2]) -> Self {
        let reach = Self::reach(position, speed);
        let free = Leg::new(start, position, speed, reach, FRICTION);
        let bound = reach.clamp(least, most);
        if bound == reach {
            return Self { legs: [free; 2], end: free.end() };
        }
        // The share of its speed that it has left at the bound, if it gets there.
        let left = Some((bound - reach) / (position - reach)).filter(|left| *left > 0.0 && *left < 1.0);
        let spring = match left {
            Some(left) => Leg::new(start + Time::from_secs(-left.ln() / FRICTION), bound, speed * left, bound, SPRING),
            None => Leg::new(start, position, speed, bound, SPRING),
        };
        Self { legs: [free, spring], end: spring.end() }
    }

    /// The position at `time`.
    pub fn at(&self, time: Time) -> f64 {
        self.position_and_speed(time).0
    }

    /// The position and the speed at `time`.
    pub fn position_and_speed(&self, time: Time) -> (f64, f64) {
        if time >= self.end {
            return (self.target(), 0.0);
        }
        self.legs[usize::from(time >= self.legs[1].start)].position_and_speed(time)
    }

    /// Where it comes to rest.
    pub fn target(&self) -> f64 {
        self.legs[1].target
    }

    /// When it comes to rest.
    pub fn end(&self) -> Time {
        self.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same by small steps: friction within the bounds, and a damped spring once it has left them for good.
    fn simulated(mut position: f64, mut speed: f64, bounds: [f64; 2], seconds: f64) -> f64 {
        const STEP: f64 = 1e-5;
        let mut anchor = None;
        for _ in 0..(seconds / STEP) as usize {
            anchor = anchor.or(Some(position.clamp(bounds[0], bounds[1])).filter(|&bound| bound != position));
            let pull = |bound| -SPRING * SPRING * (position - bound) - 2.0 * SPRING * speed;
            speed += STEP * anchor.map_or(-FRICTION * speed, pull);
            position += STEP * speed;
        }
        position
    }

    #[test]
    fn a_fling_follows_friction_and_then_a_spring() {
        let bounds = [0.0, 1000.0];
        for (position, speed) in [(100.0, 1500.0), (100.0, 4000.0), (300.0, -3000.0), (-80.0, 0.0), (1050.0, 900.0)] {
            let coast = Coast::fling(Time::from_secs(7.0), position, speed, bounds);
            for seconds in [0.0, 0.05, 0.2, 0.4, 1.0, 4.0] {
                let expected = simulated(position, speed, bounds, seconds);
                let got = coast.at(Time::from_secs(7.0 + seconds));
                assert!((got - expected).abs() < 0.5, "{position} at {speed}: {got}, not {expected}, after {seconds}");
            }
            assert!(coast.end() < Time::from_secs(11.0));
        }
    }

    #[test]
    fn it_arrives_at_a_target_without_a_jump() {
        for (speed, target) in [(0.0, 300.0), (2000.0, 300.0), (-900.0, 300.0), (5000.0, 0.0), (0.0, 0.0)] {
            let coast = Coast::toward(Time::ZERO, 0.0, speed, target);
            let (position, at_first) = coast.position_and_speed(Time::ZERO);
            assert!(position.abs() < 1e-9 && (at_first - speed).abs() < 1e-9);
            assert!((coast.at(coast.end() - Time(1)) - target).abs() < 0.3);
            assert_eq!(coast.at(coast.end()), target);
        }
    }
}
