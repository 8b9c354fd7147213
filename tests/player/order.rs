//! Shuffling, nesting and fallbacks.

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;
use placard::media::{Fit, PictureFile};
use placard::scene::Item;
use placard::scene::items::{Entry, Image, Playlist, Programme, Transition};
use placard::units::Time;

use crate::sign::Sign;
use crate::viewer::*;

const NOON: &str = "2027-06-01T10:00:00Z";

fn list(keys: &str, entries: impl IntoIterator<Item = String>) -> String {
    format!("{{ type: playlist, transition: none, items: [{}], {keys} }}", Vec::from_iter(entries).join(","))
}

fn plain(numbers: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = String> {
    numbers.map(|number| numbered(number, ""))
}

/// What shows in each of that many turns of 10 s.
fn turns(viewer: &mut Viewer, count: usize) -> Vec<u32> {
    (0..count).flat_map(|turn| viewer.play(10.0 * turn as f64 + 5.0)).collect()
}

#[test]
fn a_shuffle_plays_each_entry_once_a_pass_and_none_twice_running() {
    let never = || numbered(60, "when: { dates: 2026-01-01 }");
    for count in 2..=6 {
        let sign = Sign::new(&show(&list(
            "shuffle: true",
            plain(1..=count).chain([never(), "{ type: image, source: bad.png }".into()]),
        )));
        let sign = sign.with_numbered("bad.png", 50);
        let content = sign.content();
        std::fs::write(sign.path("bad.png"), "no picture").unwrap();
        let seen = turns(&mut Viewer::new(&content, NOON, true), 60 * count as usize);
        assert!(seen.array_windows().all(|[a, b]| a != b), "{seen:?}");
        let mut passes: Vec<_> = seen.chunks(count as usize).collect();
        assert!(passes.iter().all(|pass| (1..=count).all(|number| pass.contains(&number))), "{seen:?}");
        passes.sort_unstable();
        passes.dedup();
        assert!(passes.len() >= [1, 5, 15, 35, 50][count as usize - 2], "{passes:?}");
        for turn in [1, 17, 53, 118] {
            assert_eq!(Viewer::new(&content, NOON, false).jump(10.0 * turn as f64 + 5.0), [seen[turn]]);
        }
    }
}

#[test]
fn any_nest_of_shuffles_is_the_same_after_a_jump_as_when_played() {
    fn nest(random: &mut Rng, depth: u32, count: &mut u32) -> String {
        let when = if depth > 0 && random.u8(..4) == 0 {
            format!("when: '12:00-12:{}',", random.u8(10..50))
        } else {
            String::new()
        };
        if depth == 3 || depth > 0 && random.bool() {
            *count += 1;
            return numbered(*count, &format!("{when} duration: {}", random.u8(1..4) * 5));
        }
        let entries: Vec<_> = (0..random.u8(1..4)).map(|_| nest(random, depth + 1, count)).collect();
        list(&format!("{when} shuffle: {}", random.u8(..4) > 0), entries)
    }
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let content = content(&nest(&mut random, 0, &mut 0));
        let mut played = Viewer::new(&content, NOON, true);
        for seconds in (1..12).map(|step| f64::from(step * 400 + random.u32(..400))) {
            assert_eq!(
                Viewer::new(&content, NOON, false).jump(seconds),
                played.play(seconds),
                "seed {seed} at {seconds}"
            );
        }
    }
}

#[test]
fn a_nested_playlist_stays_together_and_shuffles_unless_told_not_to() {
    let entries = [list("shuffle: false", plain(1..=3)), list("", plain(4..=6)), list("visible: false", plain(8..=9))];
    let content = content(&list("shuffle: true", entries.into_iter().chain(plain(7..=7))));
    let seen = turns(&mut Viewer::new(&content, NOON, false), 7 * 20);
    let inner = |pass: &[u32]| pass.windows(3).find(|three| three.iter().all(|it| (4..=6).contains(it))).unwrap()[0];
    assert!(seen.chunks(7).all(|pass| pass.windows(3).any(|three| three == [1, 2, 3]) && pass.contains(&7)));
    assert!((4..=6).all(|first| seen.chunks(7).any(|pass| inner(pass) == first)));
}

#[test]
fn a_shuffled_folder_has_one_order_wherever_it_is_kept_and_another_in_each_zone() {
    let orders = [(); 2].map(|()| {
        let sign = Sign::new(&show(&"{ type: folder, source: ., shuffle: true, transition: none },".repeat(2)));
        let sign = (1..=8).fold(sign, |sign, number| sign.with_numbered(&format!("{number}.png"), number));
        turns(&mut Viewer::new(&sign.content(), NOON, false), 8)
    });
    assert_eq!(orders[0], orders[1]);
    assert!(orders[0].chunks(2).any(|zones| zones[0] != zones[1]));
}

#[test]
fn a_shuffle_keeps_the_pages_of_a_document_in_order() {
    let entry = |(name, page): (&str, u32)| {
        let source = PictureFile { page, ..PictureFile::from(Path::new(name)) };
        let item = Item::new(Image { source, fit: Fit::Contain, radius: 0.0 });
        Entry { item, duration: Time::from_secs(1.0), transition: Transition::CUT, pan_zoom: None }
    };
    let entries = [("a.png", 0), ("b.pdf", 0), ("b.pdf", 1), ("b.pdf", 2), ("c.png", 0)].map(entry);
    let places = (0..20).map(|seed| {
        let list = Playlist::new(Programme::shuffled(entries.clone().map(Programme::from), seed));
        let pass = list.first_pass(NOON.parse().unwrap());
        pass.windows(3).position(|three| three.iter().copied().eq(&entries[1..4])).unwrap()
    });
    assert_eq!(BTreeSet::from_iter(places), [0, 1, 2].into());
}

#[test]
fn a_fallback_takes_the_place_of_a_list_in_which_nothing_plays() {
    let fallback = format!("fallback: [{}]", Vec::from_iter(plain(2..=3)).join(","));
    let inner = list(&fallback, ["{ type: image, source: a.png }".into()]);
    let sign = Sign::new(&show(&list("", plain(1..=1).chain([inner])))).with_numbered("a.png", 9);
    let mut viewer = Viewer::new(&sign.content(), NOON, true);
    std::fs::rename(sign.path("a.png"), sign.path("away")).unwrap();
    assert_eq!(turns(&mut viewer, 15), [1, 2, 3].repeat(5));

    std::fs::rename(sign.path("away"), sign.path("a.png")).unwrap();
    let later = [205.0, 215.0, 225.0, 235.0].map(|seconds| viewer.play(seconds)[0]);
    assert!(later == [1, 9, 1, 9] || later == [9, 1, 9, 1], "{later:?}");
}

#[test]
fn a_far_moment_in_a_large_scheduled_folder_takes_few_loads() {
    let sign = Sign::new(&show(&list("", ["{ type: folder, source: ., when: '12:00-13:00' }".into()])));
    let sign = (0..1000).fold(sign, |sign, at| sign.with_numbered(&format!("{at}.png"), 1 + at % 60));
    let mut viewer = Viewer::new(&sign.content(), NOON, false);
    // After each pause the folder starts over, and 400 days on it is summer again.
    assert_eq!(viewer.jump(400.0 * 86_400.0 + 755.0), [1 + 75 % 60]);
    assert!(viewer.loads < 30, "{}", viewer.loads);
}
