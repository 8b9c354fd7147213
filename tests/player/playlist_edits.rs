//! A playlist takes a new description without starting over.

use std::sync::Arc;

use placard::media::{Fit, PictureFile};
use placard::scene::items::{Entry, Image, Playlist, Programme, Transition};
use placard::scene::{Content, Item};
use placard::units::Time;

use crate::sign::Sign;
use crate::viewer::*;

const NOON: &str = "2027-06-01T10:00:00Z";

/// Animated entries of 10 s, which fade.
fn list(numbers: &[u32]) -> Content {
    let entries: Vec<_> =
        numbers.iter().map(|&it| numbered(it, "animate: [{ property: y, to: 9, duration: 1 }]")).collect();
    content(&format!("{{ type: playlist, items: [{}] }}", entries.join(",")))
}

/// The pictures `1.png` and so on, each in that version.
fn slides(sign: &Sign, files: &[(u32, u64)]) -> Content {
    let entry = |&(number, version): &(u32, u64)| {
        let source = PictureFile { version, ..PictureFile::from(&*sign.path(&format!("{number}.png"))) };
        let item = Item::new(Image { source, fit: Fit::Contain, radius: 0.0 });
        let transition = Transition::fade(Time::from_secs(1.0));
        Entry { item, duration: Time::from_secs(10.0), transition, pan_zoom: None }.into()
    };
    let mut content = list(&[1]);
    content.items[0].kind = Arc::new(Playlist::new(Programme::sequence(files.iter().map(entry))));
    content
}

fn pictures() -> Sign {
    (1..=4).fold(Sign::empty(), |sign, number| sign.with_numbered(&format!("{number}.png"), number))
}

#[test]
fn the_entry_on_screen_keeps_its_time_whatever_happens_around_it() {
    for (new, current, then) in [
        (&[4, 1, 2, 3][..], 2, [3, 4]),
        (&[1, 2, 4, 3], 2, [4, 3]),
        (&[2, 3], 2, [3, 2]),
        (&[1, 2], 2, [1, 2]),
        (&[3, 2, 1], 2, [1, 3]),
        (&[1, 5, 3], 5, [3, 1]),
    ] {
        for live in [false, true] {
            let mut viewer = Viewer::new(&list(&[1, 2, 3]), NOON, live);
            assert_eq!((viewer.edit(15.0, list(new)), viewer.starts(15.0)), (vec![current], vec![10.0]), "{new:?}");
            let seen = [19.9, 20.0, 25.0, 35.0].map(|seconds| viewer.play(seconds));
            assert_eq!(seen, [vec![current], vec![current, then[0]], vec![then[0]], vec![then[1]]], "{new:?}");
        }
    }
}

#[test]
fn edits_many_times_a_second_do_not_move_the_timetable() {
    let mut viewer = Viewer::new(&list(&[1, 2, 3]), NOON, true);
    let versions = [list(&[1, 2, 3, 4]), list(&[1, 2, 3, 5])];
    (1..250).for_each(|step| _ = viewer.edit(step as f64 / 10.0, versions[step % 2].clone()));
    assert_eq!((viewer.play(25.0), viewer.starts(25.0)), (vec![3], vec![20.0]));
}

#[test]
fn a_removed_entry_gives_way_by_a_transition_once_the_next_has_loaded() {
    let sign = pictures();
    let mut viewer = Viewer::new(&slides(&sign, &[(1, 0), (2, 0), (3, 0)]), NOON, true);
    viewer.play(15.0);
    let moment = viewer.moment(Time::from_secs(15.0));
    viewer.scene.set_content(slides(&sign, &[(1, 0), (4, 0), (3, 0)]), moment);
    viewer.scene.update(moment);
    assert_eq!(viewer.shown(17.0), [2], "it stays while the next loads");
    viewer.jump(15.1);
    assert_eq!([15.5, 16.5, 24.9, 26.5].map(|seconds| viewer.play(seconds)), [vec![2, 4], vec![4], vec![4], vec![3]]);
}

#[test]
fn a_changed_file_is_shown_or_tried_again_at_once() {
    let sign = pictures().with_file("2.png", "no picture");
    let mut viewer = Viewer::new(&slides(&sign, &[(1, 0), (2, 0)]), NOON, true);
    assert_eq!(viewer.play(15.0), [1]);
    let sign = sign.with_numbered("2.png", 2);
    viewer.edit(20.0, slides(&sign, &[(1, 0), (2, 1)]));
    assert_eq!(viewer.play(22.0), [2]);

    let sign = sign.with_numbered("2.png", 22);
    assert_eq!(viewer.edit(23.0, slides(&sign, &[(1, 0), (2, 2)])), [22]);
    assert_eq!([29.9, 31.5, 41.5].map(|seconds| viewer.play(seconds)), [[22], [1], [22]]);

    let sign = sign.with_file("2.png", "no picture");
    viewer.edit(42.0, slides(&sign, &[(1, 0), (2, 3)]));
    assert_eq!(viewer.play(42.5), [1], "one that breaks on screen gives up its turn");
}

#[test]
fn an_empty_playlist_starts_when_it_gets_entries_and_empties_again() {
    let sign = pictures();
    let mut viewer = Viewer::new(&slides(&sign, &[]), NOON, true);
    assert_eq!(viewer.edit(33.0, slides(&sign, &[(1, 0), (2, 0)])), [1]);
    assert_eq!([42.9, 44.0].map(|seconds| viewer.play(seconds)), [[1], [2]]);
    assert!(viewer.edit(45.0, slides(&sign, &[])).is_empty());
}

#[test]
fn a_screen_that_joins_after_edits_agrees_with_the_first() {
    let mut first = Viewer::new(&list(&[1, 2, 3]), NOON, true);
    first.edit(13.0, list(&[3, 4, 5, 1]));
    let same_again = list(&[3, 4, 5, 1]);
    first.edit(27.0, same_again.clone());
    let mut second = Viewer::new(&same_again, NOON, true);
    assert_eq!(second.jump(28.0), first.play(28.0));
    for seconds in (29..80).map(f64::from) {
        assert_eq!(second.play(seconds), first.play(seconds), "at {seconds}");
    }
}

#[test]
fn a_new_file_does_not_disturb_a_shuffled_pass() {
    let sign = Sign::new(&show("{ type: folder, source: ., shuffle: true, transition: none }"));
    let sign = (1..=9).fold(sign, |sign, number| sign.with_numbered(&format!("{number}.png"), number));
    let mut viewer = Viewer::new(&sign.content(), NOON, true);
    let mut seen: Vec<u32> = [5.0, 15.0, 25.0, 35.0].into_iter().flat_map(|seconds| viewer.play(seconds)).collect();
    let sign = sign.with_numbered("0.png", 10);
    viewer.edit(36.0, sign.content());
    seen.extend(
        (4..10).flat_map(|turn| viewer.play(10.0 * f64::from(turn) + 5.0)).filter(|&number| number != 10).take(5),
    );
    seen.sort_unstable();
    assert_eq!(seen, Vec::from_iter(1..=9));
}
