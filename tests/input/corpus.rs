//! Recordings of real panels. The answers were read off the raw events, without the decoder.

use std::fs;
use std::path::Path;

use placard::input::{Event, Phase, parse_recording};
use placard::units::Vec2;

/// The millisecond, x and y at which a contact came down, then those at which it lifted.
type Stroke = [i64; 6];

/// `size` is the number of values on each axis.
fn check(panel: &str, size: [f32; 2], recordings: &[(&str, &[Stroke])]) {
    let Some(corpus) = std::env::var_os("PLACARD_CORPUS") else {
        return eprintln!("skipped: PLACARD_CORPUS does not name a folder of sample files");
    };
    let read = |end: &str| fs::read_to_string(Path::new(&corpus).join(format!("touch/{panel}.{end}"))).unwrap();
    for (name, expected) in recordings {
        let mut strokes: Vec<(u64, Vec<i64>)> = Vec::new();
        for report in parse_recording(&(read("desc") + &read(name))).unwrap() {
            let Event::Contact { id, phase, at } = report.event else { panic!("{name}: {report:?}") };
            let at = (at * Vec2::from(size)).round();
            let point = [report.time.0 / 1_000_000, at.x as i64, at.y as i64];
            match phase {
                Phase::Down => strokes.push((id, point.into())),
                Phase::Up => strokes.iter_mut().find(|stroke| stroke.0 == id).unwrap().1.extend(point),
                Phase::Move | Phase::Cancel => {}
            }
        }
        assert_eq!(strokes.into_iter().map(|stroke| stroke.1).collect::<Vec<_>>(), *expected, "{name}");
    }
}

#[test]
fn atmel() {
    let taps = [
        [0, 340, 242, 95, 340, 242],
        [233, 354, 228, 316, 354, 228],
        [469, 357, 239, 551, 357, 239],
        [690, 364, 255, 772, 364, 255],
        [911, 364, 251, 994, 364, 251],
        [1132, 345, 251, 1214, 345, 251],
        [1367, 349, 250, 1449, 349, 250],
        [1574, 349, 264, 1685, 349, 264],
        [1823, 373, 252, 1934, 373, 252],
    ];
    let four = [
        [0, 415, 107, 566, 421, 287],
        [27, 133, 245, 539, 142, 418],
        [27, 258, 115, 566, 264, 295],
        [111, 639, 207, 566, 647, 346],
    ];
    check(
        "Atmel-maXTouch-Touchscreen",
        [800.0, 480.0],
        &[
            ("1-finger-drag-up-down.events", &[[0, 361, 379, 2199, 382, 393]]),
            ("1-finger-fast-taps.events", &taps),
            ("2-fingers-touch-release.events", &[[0, 539, 167, 824, 538, 176], [54, 222, 306, 810, 224, 312]]),
            ("4-finger-drag-down.events", &four),
        ],
    );
}

/// It uses protocol A, lists a second finger before the first, and ends with no `SYN_MT_REPORT`.
#[test]
fn n_trig() {
    let two = [[0, 1588, 6097, 1927, 1577, 6090], [1273, 7197, 2070, 2993, 7164, 2197]];
    check(
        "N-Trig-MultiTouch",
        [9601.0, 7201.0],
        &[("1-finger-drag-NW-SE.events", &[[0, 205, 183, 1567, 9369, 6967]]), ("2-fingers-touch-release.events", &two)],
    );
}

/// Its `touch-hover` has no distance or pressure, only what any touch has, so that is a contact.
#[test]
fn quanta() {
    let all = [
        [0, 513, 320, 823, 618, 494],
        [1071, 636, 534, 2544, 633, 761],
        [2888, 1051, 588, 3168, 1051, 588],
        [3720, 663, 609, 5208, 664, 741],
        [5608, 1156, 152, 6495, 1112, 325],
        [7088, 561, 384, 7839, 535, 424],
        [8296, 127, 444, 9224, 116, 504],
        [10160, 431, 684, 12024, 723, 691],
        [12472, 1041, 448, 13888, 1146, 448],
    ];
    check(
        "QUANTA-OpticalTouchScreen",
        [1921.0, 1081.0],
        &[
            ("events", &all),
            ("touch-hover.events", &[[0, 1041, 448, 1416, 1146, 448]]),
            ("touch-on-left.events", &[[0, 127, 444, 927, 116, 504]]),
        ],
    );
}
