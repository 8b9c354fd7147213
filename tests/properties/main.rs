//! Seeded properties of the renderer, on real pixels where they concern pixels.
//!
//! `PLACARD_ROUNDS=20` runs twenty times as many seeds, and `PLACARD_SEED=7` runs that one alone.

mod batches;
mod damage;
mod motion;
mod pictures;
mod random;
mod reference;
mod regressions;
mod screen;
mod shader_motion;
mod shrink;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use placard::units::Time;

/// One run of a property.
struct Round {
    seed: u64,
    random: Rng,
    /// A renderer's clock cannot go back, so each round has a later stretch of time than the one before.
    start: Time,
}

/// No round's clock runs for longer.
const ROUND_LENGTH: Time = Time::from_millis(50_000);

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// Runs `property` with `count` seeds, and names those that fail.
fn rounds(count: u64, mut property: impl FnMut(&mut Round)) {
    const MOST_FAILURES: usize = 4;
    let seeds = setting("PLACARD_SEED").map_or(0..count * setting("PLACARD_ROUNDS").unwrap_or(1), |one| one..one + 1);
    let fails = |&seed: &u64| {
        let mut round = Round { seed, random: Rng::with_seed(seed), start: ROUND_LENGTH * seed.cast_signed() };
        catch_unwind(AssertUnwindSafe(|| property(&mut round))).inspect_err(|_| eprintln!("in seed {seed}")).is_err()
    };
    let failed: Vec<u64> = seeds.filter(fails).take(MOST_FAILURES).collect();
    assert!(failed.is_empty(), "seeds {failed:?} fail; run one alone with PLACARD_SEED");
}

/// Fails if so few cases were of the kind that `what` names that the property proves little.
fn assert_common(what: &str, cases: usize, total: usize, share: f64) {
    let is_whole_run = setting("PLACARD_SEED").is_none();
    assert!(!is_whole_run || cases as f64 > share * total as f64, "only {cases} of {total} {what}");
}

const fn ms(milliseconds: i64) -> Time {
    Time::from_millis(milliseconds)
}
