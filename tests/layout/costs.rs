//! How often items are measured and painted, as counted by a kind that keeps a tally.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use placard::scene::{Content, Context, Item, ItemKind, Painter, Room, Unready};
use placard::units::{Time, Vec2};

use crate::boxes::*;

#[derive(Debug, Default)]
struct Tally {
    measured: AtomicUsize,
    painted: AtomicUsize,
}

impl Tally {
    fn take(&self) -> [usize; 2] {
        [self.measured.swap(0, Relaxed), self.painted.swap(0, Relaxed)]
    }
}

/// Like a text of 30 by 10 that can wrap to a third of that width.
#[derive(Debug)]
struct Probe(Arc<Tally>);

impl PartialEq for Probe {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl ItemKind for Probe {
    fn name(&self) -> &'static str {
        "probe"
    }

    fn content_size(&self, _: &mut Context<'_>, known: [Option<f32>; 2], room: Room) -> Result<Option<Vec2>, Unready> {
        self.0.measured.fetch_add(1, Relaxed);
        let room = match room {
            Room::Least => 10.0,
            Room::Most => 30.0,
            Room::Width(room) => room.clamp(10.0, 30.0),
        };
        let width = known[0].unwrap_or(room);
        Ok(Some(Vec2::new(width, 10.0 * (30.0 / width.max(10.0)).ceil())))
    }

    fn paint(&self, _: &mut Painter<'_>) -> Result<(), Unready> {
        self.0.painted.fetch_add(1, Relaxed);
        Ok(())
    }
}

/// With a probe in place of each rect that has no children.
fn probed(items: &str, tally: &Arc<Tally>) -> Content {
    fn probe(item: &mut Item, tally: &Arc<Tally>) {
        if item.kind.name() == "rect" && item.children.is_empty() {
            item.kind = Arc::new(Probe(tally.clone()));
        }
        item.children.iter_mut().for_each(|child| probe(child, tally));
    }
    let mut content = sign(items).content();
    content.items.iter_mut().for_each(|item| probe(item, tally));
    content
}

#[test]
fn depth_does_not_multiply_the_work() {
    let flows =
        ["row", "column", "grid, columns: auto 1fr", "row, align_items: baseline", "column, align_items: start"];
    for kinds in [&flows[..2], &flows[2..3], &flows[3..4], &flows] {
        let nested = (0..62).fold("<grow: 1>".to_owned(), |inner, level| {
            format!("<layout: {}, padding: 1, grow: 1, items: [<x: 0>, {inner}]>", kinds[level % kinds.len()])
        });
        let tally = Arc::default();
        Boxes::of(probed(&group("layout: column, width: 3000", &nested), &tally)).at(0.0);
        let [measured, painted] = tally.take();
        assert!(painted == 63 && measured < 63 * 20, "{kinds:?}: measured {measured} times, painted {painted}");
    }
}

#[test]
fn a_clock_disturbs_its_neighbours_only_when_its_size_changes() {
    let clock = "{ type: clock, font: DejaVu Sans Mono, font_size: 19.93, format: '%-S' }";
    let tally = Arc::default();
    let row = format!("<layout: row, items: [<x: 0>, {clock}, <x: 0>]>, <x: 0>");
    let mut boxes = Boxes::of(probed(&group("layout: column", &row), &tally));
    assert_eq!(boxes.at(8.0)[3][0], 42.0);
    tally.take();
    assert_eq!((boxes.at(9.0)[3][0], tally.take()), (42.0, [0, 0]));
    assert_eq!(boxes.at(10.0)[3][0], 54.0);
    assert_eq!(tally.take()[0], 0, "what has not changed is not measured again");
}

#[test]
fn rows_that_are_off_the_page_are_not_painted_and_not_measured_again() {
    let (tally, rows) = (Arc::default(), "<layout: row, items: [<x: 0>]>, ".repeat(2000));
    let mut boxes =
        Boxes::of(probed(&group("layout: column, pages: { duration: 5s, transition: none }", &rows), &tally));
    assert_eq!(boxes.at(0.0).len(), 2 * 20);
    let [measured, painted] = tally.take();
    assert!(painted == 20 && measured < 2000 * 10, "measured {measured} times, painted {painted}");
    assert_eq!(boxes.0.next_wake(), Time::from_secs(4.0));
    boxes.at(5.0);
    let [measured, painted] = tally.take();
    assert!(painted == 20 && measured < 20 * 20, "measured {measured} times, painted {painted}");
}

#[test]
fn rows_with_a_height_are_not_measured_for_their_pages() {
    let tally = Arc::default();
    Boxes::of(probed(&group("layout: column, pages: 5s", &"<height: 10>, ".repeat(500)), &tally)).at(0.0);
    assert_eq!(tally.take(), [0, 20]);
}
