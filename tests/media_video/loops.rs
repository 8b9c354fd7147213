//! Looping, and starting part of the way in.

use placard::media::ReelRequest;
use placard::units::Time;
use tempfile::tempdir;

use crate::clips::{H264, VP9, numbered};
use crate::{FRAME, expected, ready, request, timed_numbers};

#[test]
fn a_hundred_loops_miss_no_frame() {
    let folder = tempdir().unwrap();
    for (name, length, options) in [("a.mp4", 7, H264), ("b.webm", 1, VP9)] {
        let clip = numbered(&folder.path().join(name), length, options);
        let (reel, _) = ready(ReelRequest { loops: true, ..request(&clip) });
        let length = i64::from(length);
        assert_eq!(timed_numbers(&reel, 100 * length as usize), expected(0..100 * length, length), "{name}");
    }
}

#[test]
fn it_starts_with_the_frame_that_is_due() {
    let folder = tempdir().unwrap();
    let (live, late) = (&*format!("{H264} -live 1"), &*format!("{H264} -output_ts_offset 3"));
    let three_days = 3 * 24 * 3600 * 25;
    for (name, options) in [("a.mp4", H264), ("a.mkv", H264), ("b.mkv", live), ("c.mkv", late), ("d.mp4", late)] {
        let clip = numbered(&folder.path().join(name), 210, options);
        for first in [0, 1, 24, 25, 100, 137, 209, 210, three_days + 150] {
            for within in [Time::ZERO, FRAME - Time(1)] {
                let (reel, _) = ready(ReelRequest { loops: true, from: FRAME * first + within, ..request(&clip) });
                assert_eq!(timed_numbers(&reel, 3), expected(first..first + 3, 210), "{name} {within}");
            }
        }
        let (reel, _) = ready(ReelRequest { from: FRAME * three_days, ..request(&clip) });
        assert_eq!(timed_numbers(&reel, 3), expected(209..210, 210), "{name}");
    }
}
