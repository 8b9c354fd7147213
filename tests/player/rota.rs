//! Random schedules, and what they mean minute by minute, worked out with no calendar library.

use fastrand::Rng;

const DAY: i64 = 24 * 60;
const DAYS: [&str; 7] = ["fri", "sat", "sun", "mon", "tue", "wed", "thu"];
const MONTHS: [i64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/// Days of 2027, from 0, a little before Berlin's two changes of the clock.
pub(crate) const BEFORE_CHANGES: [i64; 2] = [84, 301];

/// Minutes count from the start of 2027 in UTC, which was a Friday.
pub(crate) struct Rota(Vec<Window>);

struct Window {
    /// One bit for each of [`DAYS`].
    days: u8,
    /// The first minute of the day, and how many.
    hours: (i64, i64),
    /// The first and the last day of the year.
    dates: Option<(i64, i64)>,
}

impl Rota {
    /// With dates in the days after `day`, and hours that often lie in those that a change of the clock touches.
    pub(crate) fn random(random: &mut Rng, day: i64) -> Self {
        let count = random.u8(1..3);
        let window = |_| {
            let mut minute = || if random.bool() { random.i64(90..200) } else { random.i64(0..DAY / 7) * 7 };
            let (start, end, first) = (minute(), minute(), day + random.i64(-1..3));
            Window {
                days: if random.bool() { 127 } else { random.u8(1..128) },
                hours: if start == end || random.u8(..6) == 0 {
                    (0, DAY)
                } else {
                    (start, (end - start).rem_euclid(DAY))
                },
                dates: (random.u8(..3) == 0).then(|| (first, first + random.i64(0..3))),
            }
        };
        Self((0..count).map(window).collect())
    }

    /// As the value of `when`.
    pub(crate) fn written(&self) -> String {
        let clock = |minute: i64| format!("{:02}:{:02}", minute / 60, minute % 60);
        let window = |&Window { days, hours: (start, length), dates }: &Window| {
            let days: Vec<_> = (0..7).filter(|day| days >> day & 1 == 1).map(|day| DAYS[day]).collect();
            let end = if start + length > DAY { start + length - DAY } else { start + length };
            let dates = dates.map(|(first, last)| format!("dates: {}..{}", date(first), date(last)));
            format!(
                "{{ days: [{}], hours: '{}-{}', {} }}",
                days.join(","),
                clock(start),
                clock(end),
                dates.unwrap_or_default()
            )
        };
        format!("[{}]", self.0.iter().map(window).collect::<Vec<_>>().join(","))
    }

    pub(crate) fn holds(&self, minute: i64) -> bool {
        let is_summer = (86 * DAY + 60..303 * DAY + 60).contains(&minute);
        let local = minute + if is_summer { 120 } else { 60 };
        self.0.iter().any(|&Window { days, hours: (start, length), dates }| {
            let (day, into) = ((local - start) / DAY, (local - start) % DAY);
            into < length
                && days >> (day % 7) & 1 == 1
                && dates.is_none_or(|(first, last)| (first..=last).contains(&day))
        })
    }
}

/// Of a day of 2027.
pub(crate) fn date(mut day: i64) -> String {
    let mut month = 0;
    while day >= MONTHS[month] {
        (day, month) = (day - MONTHS[month], month + 1);
    }
    format!("2027-{:02}-{:02}", month + 1, day + 1)
}
