//! Playlists, and the folders and playlists inside them.

use placard::media::Fit;
use placard::motion::Easing;
use placard::scene::Length;
use placard::scene::items::{Effect, Image, Mount, Playlist, Rectangle, Text, Transition};
use placard::show::Severity::Error;
use placard::units::{Time, Vec2};

use crate::{Site, item, kind, only, refusal, seconds};

fn paces(flow: &str) -> Vec<(Time, Transition)> {
    kind::<Playlist>(&item(flow)).entries().iter().map(|entry| (entry.duration, entry.transition)).collect()
}

#[test]
fn an_entry_has_its_own_pace_or_else_the_playlists() {
    assert_eq!(paces("{ type: playlist, items: [{ type: rect }] }"), [(seconds(10.0), Transition::fade(seconds(1.0)))]);
    let found = paces(
        "{ type: playlist, duration: 8s, transition: { type: fade, duration: 2s }, items: [
            { type: rect },
            { type: rect, duration: 3s, transition: none },
            { type: rect, transition: { type: none } },
            { type: rect, transition: { duration: 500ms } },
            { type: rect, transition: { duration: 0 } },
            { type: rect, duration: 1s } ] }",
    );
    let fade = |length| Transition::fade(seconds(length));
    let expected = [
        (8.0, fade(2.0)),
        (3.0, Transition::CUT),
        (8.0, Transition::CUT),
        (8.0, fade(0.5)),
        (8.0, Transition::CUT),
        (1.0, fade(1.0)),
    ];
    assert_eq!(found, expected.map(|(duration, transition)| (seconds(duration), transition)));
}

#[test]
fn a_nested_playlist_plays_one_whole_pass() {
    let found = paces(
        "{ type: playlist, duration: 8, transition: none, items: [
            { type: playlist, duration: 2, items: [{ type: rect }, { type: rect, duration: 3, transition: fade }] },
            { type: playlist, items: [{ type: rect }] } ] }",
    );
    assert_eq!(
        found,
        [
            (seconds(2.0), Transition::CUT),
            (seconds(3.0), Transition::fade(seconds(1.0))),
            (seconds(8.0), Transition::CUT)
        ]
    );
}

#[test]
fn invisible_entries_take_no_turn() {
    let found = paces(
        "{ type: playlist, items: [{ type: rect, visible: false }, { type: rect, duration: 4 },
            { type: playlist, visible: false, items: [{ type: rect }] }] }",
    );
    assert_eq!(found, [(seconds(4.0), Transition::fade(seconds(1.0)))]);
    let unseen = item("{ type: playlist, items: [{ type: rect, visible: false }] }");
    assert!(kind::<Playlist>(&unseen).entries().is_empty());
}

#[test]
fn a_nested_playlists_placement_frames_each_of_its_entries() {
    let playlist = item(
        "{ type: playlist, items: [{ type: playlist, width: 50%, animate: [{ property: x, to: 9, duration: 1 }],
            items: [{ type: rect, x: 1 }, { type: rect, x: 2 }] }] }",
    );
    let entries = kind::<Playlist>(&playlist).entries();
    assert_eq!(entries.len(), 2);
    for (entry, x) in entries.iter().zip([1.0, 2.0]) {
        kind::<Mount>(&entry.item);
        assert_eq!((entry.item.style.width, entry.item.animations.len()), (Some(Length::Percent(50.0)), 1));
        assert_eq!(entry.item.children[0].style.x, Length::Units(x));
    }
}

#[test]
fn a_folder_is_a_playlist_or_part_of_one() {
    let site = Site::with_pictures(&["ads/1.png", "ads/2.png"]);
    let show = site.load(
        "items:
  - { type: folder, source: ads, fit: cover, duration: 3s, transition: none, width: 10 }
  - type: playlist
    duration: 5s
    items: [{ type: rect }, { type: folder, source: ads/ }, { type: folder, source: ads, items: [{ type: text, text: a }] }]",
    );
    let items = show.unwrap().content.items;
    let [first, second] = kind::<Playlist>(&items[0]).entries() else { panic!("{items:?}") };
    assert_eq!(
        (first.duration, first.transition, items[0].style.width),
        (seconds(3.0), Transition::CUT, Some(Length::Units(10.0)))
    );
    assert!(matches!(kind(&second.item), Image { source, fit: Fit::Cover, .. } if source.path.ends_with("ads/2.png")));

    let entries = kind::<Playlist>(&items[1]).entries();
    assert_eq!(entries.iter().map(|entry| entry.duration).collect::<Vec<_>>(), [seconds(5.0); 5]);
    kind::<Rectangle>(&entries[0].item);
    assert!(kind::<Image>(&entries[1].item).source.path.ends_with("ads/1.png"));
    assert!(kind::<Image>(&entries[4].item.children[0]).source.path.ends_with("ads/2.png"));
    kind::<Text>(&entries[4].item.children[1]);
}

#[test]
fn a_type_of_transition_brings_its_own_direction_and_easing() {
    let found = paces(
        "{ type: playlist, transition: { type: push, direction: up, easing: linear, duration: 2 }, items: [
            { type: rect, transition: { duration: 3 } },
            { type: rect, transition: wipe },
            { type: rect, transition: { type: zoom, direction: out } } ] }",
    );
    let expected = [
        (Effect::Push(Vec2::NEG_Y), 3.0, Easing::Linear),
        (Effect::Wipe(Vec2::NEG_X), 2.0, Easing::EASE_IN_OUT),
        (Effect::ZoomOut, 2.0, Easing::EASE_IN_OUT),
    ];
    let transition = |(effect, length, easing)| (seconds(10.0), Transition { effect, length: seconds(length), easing });
    assert_eq!(found, expected.map(transition));
}

#[test]
fn a_mistake_in_a_playlist_names_its_remedy() {
    for (keys, words) in [
        ("transition: slid", "did you mean `slide`?"),
        ("transition: { direction: left }", "a fade has no `direction`"),
        ("transition: { type: zoom, direction: left }", "in, out"),
        ("transition: { type: push, direction: rihgt }", "did you mean `right`?"),
        ("when: { day: mon }", "did you mean `days`?"),
        ("fallback: logo.png", "needs keys and values"),
    ] {
        only(&refusal(format!("items: [{{ type: playlist, items: [{{ type: rect }}], {keys} }}]")), Error, &[words]);
    }
    only(&refusal("items: [{ type: rect, pan_zoom: true }]"), Error, &["only for a playlist and its entries"]);
}
