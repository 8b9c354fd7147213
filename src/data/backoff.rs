//! How long to wait after a fetch has failed.

use std::time::Duration;

use super::http::Cause;

const SECOND: Duration = Duration::from_secs(1);
/// About two minutes' worth.
const QUICK_TRIES: u32 = 40;
const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(6);

/// The wait after `failures` in a row, for something that is fetched every `refresh`.
pub(super) fn delay(failures: u32, cause: Cause, refresh: Duration) -> Duration {
    // Signs that failed together should not all come back together.
    steady_delay(failures, cause, refresh).mul_f64(1.0 + fastrand::f64() / 10.0)
}

fn steady_delay(failures: u32, cause: Cause, refresh: Duration) -> Duration {
    let doubling = |first: Duration| first * (1 << failures.saturating_sub(1).min(16));
    // No server is burdened by these, and at boot the network or the clock is only seconds away.
    if cause == Cause::Unreachable {
        return doubling(refresh.min(SECOND)).min(SECOND * if failures <= QUICK_TRIES { 3 } else { 30 });
    }
    let longest = refresh.clamp(SECOND * 300, SECOND * 900).min(refresh * 32);
    let own = doubling(refresh.min(SECOND * 5)).min(longest);
    match cause {
        Cause::Busy(asked) => own.max(asked.min(LONGEST_RETRY_AFTER)),
        _ => own,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(cause: Cause, refresh: u32, failures: &[u32]) -> Vec<u64> {
        failures.iter().map(|failures| steady_delay(*failures, cause, SECOND * refresh).as_secs()).collect()
    }

    #[test]
    fn a_failing_server_is_asked_less_and_less() {
        assert_eq!(seconds(Cause::Refused, 300, &[1, 2, 3, 6, 7, u32::MAX]), [5, 10, 20, 160, 300, 300]);
        assert_eq!(seconds(Cause::Refused, 86_400, &[1, 100]), [5, 900]);
        assert_eq!(seconds(Cause::Silent, 1, &[1, 2, 3, 100]), [1, 2, 4, 32]);
    }

    #[test]
    fn a_missing_network_is_tried_often() {
        assert_eq!(seconds(Cause::Unreachable, 86_400, &[1, 2, 3, 40, 41, u32::MAX]), [1, 2, 3, 3, 30, 30]);
    }

    #[test]
    fn a_server_may_ask_for_longer_but_not_for_ever() {
        assert_eq!(seconds(Cause::Busy(SECOND * 60), 300, &[1, 7]), [60, 300]);
        assert_eq!(seconds(Cause::Busy(Duration::MAX), 300, &[1]), [6 * 3600]);
    }
}
