//! `placard check --board`, against arithmetic and against what the GPU then does.

use placard::board::{Board, Quality};
use placard::gpu::Style;
use placard::runtime::{self, Conditions, Estimate, Need};

use crate::sign::*;

fn pi3() -> Conditions {
    Conditions { board: Some(Board::find("pi3").unwrap()), ..Conditions::default() }
}

fn estimate(sign: &Sign, panel: [u32; 2]) -> Estimate {
    runtime::estimate(&sign.content(), panel.into(), pi3()).unwrap()
}

fn costliest(need: &Need) -> (&str, Option<u32>) {
    let (label, _) = need.costliest.as_ref().unwrap();
    (label.name.split(' ').next().unwrap(), label.line)
}

fn veils(count: usize) -> String {
    let veil = "  - { type: rect, color: '#fff8', animate: [{ property: opacity, to: 0.5, duration: 9s }] }\n";
    format!("items:\n{}", veil.repeat(count))
}

#[test]
fn a_slideshow_needs_the_screen_and_its_two_largest_neighbours() {
    let sign = [("a", [700, 1080]), ("b", [1920, 1080]), ("c", [1440, 1080]), ("d", [1080, 1080])]
        .into_iter()
        .fold(Sign::empty(), |sign, (name, size)| sign.with_picture(&format!("{name}.png"), size, |_, _| RED));
    let Estimate { wanted, played, cut_short_at } = estimate(&sign, [1920, 1080]);
    let by_hand = 4.0 * 1088.0 * (3.0 * 1920.0 + 1920.0 + 1440.0);
    assert!((0.0..100e3).contains(&(wanted.memory.peak - by_hand)), "{wanted:?}");
    assert!(wanted.memory.costliest.unwrap().0.name.ends_with("b.png"));
    // The widest photo, with the next and its bars fading in over it.
    assert!((wanted.fill.peak / (2.0 * 1920.0 * 1080.0) - 1.0).abs() < 0.01, "{:?}", wanted.fill);
    assert_eq!((wanted.fill.at.secs(), played.quality, cut_short_at), (20.5, Quality::Full, None));
}

#[test]
fn the_estimates_agree_with_what_the_gpu_does() {
    let turns = "animate: [{ property: rotation, from: 20, to: 21, duration: 90s }]";
    let mixed = Sign::new(&format!(
        "items:
  - {{ type: image, source: a.png }}
  - {{ type: rect, color: navy, x: 300, y: 200, width: 900, height: 500, radius: 40 }}
  - {{ type: rect, color: '#f008', anchor: center, width: 2600, height: 1000, {turns} }}
  - {{ type: rect, color: green, y: 900, height: 180 }}
  - {{ type: text, text: Soup of the day, font_size: 200 }}"
    ));
    let mixed = mixed.with_picture("a.png", [960, 540], |_, _| BLUE);
    for sign in [&mixed, &Sign::new(&veils(3))] {
        let needs = estimate(sign, [960, 540]).wanted;
        let mut player = sign.player_in([960, 540], pi3());
        player.0.renderer.set_style(Style::Overdraw).unwrap();
        let shaded: f64 = player.at(needs.fill.at.secs()).pixels().map(|pixel| f64::from(pixel[0])).sum();
        assert!((needs.fill.peak / shaded - 1.0).abs() < 0.03, "{:?} and {shaded}", needs.fill);
        let gpu = player.0.renderer.gpu();
        assert_eq!(needs.geometry.peak, gpu.counts().vertices as f64);
        let held = (gpu.memory() + 4 * 960 * 540) as f64;
        assert!((held..held * 1.02).contains(&needs.memory.peak), "{:?} and {held}", needs.memory);
    }
}

#[test]
fn a_ticker_costs_its_strip_and_a_layer_counts_too() {
    let ticker = "{ items: [{ type: rect, color: navy }, { type: ticker, text: Fresh soup, font_size: 40 }] }";
    let fill = estimate(&Sign::new(ticker), [1920, 1080]).wanted.fill.peak;
    assert!((1920.0 * 30.0..1920.0 * 100.0).contains(&fill), "{fill}");
    let fades = "animate: [{ property: opacity, to: 0.5, duration: 9s }]";
    let layer = format!("{{ items: [{{ type: group, radius: 99, clip: true, items: [{{ type: rect, {fades} }}] }}] }}");
    let needs = estimate(&Sign::new(&layer), [1920, 1080]).wanted;
    assert!((needs.fill.peak / (2.0 * 1920.0 * 1080.0) - 1.0).abs() < 0.01, "{:?}", needs.fill);
    assert_eq!((costliest(&needs.memory).0, (needs.memory.peak / (4.0 * 1920.0 * 1088.0)) as u32), ("group", 4));
}

#[test]
fn each_need_names_its_own_costliest_item_even_one_that_comes_late() {
    let sign = Sign::new(
        "items:
  - type: playlist
    duration: 1h
    items:
      - { type: text, text: Hello }
      - { type: image, source: a.png, width: 900, height: 900 }
      - type: group
        items:
          - { type: qr, text: 'https://example.org/menu', width: 200 }
          - { type: rect, color: '#0008', animate: [{ property: opacity, to: 0, duration: 1h }] }",
    );
    let needs = estimate(&sign.with_picture("a.png", [900, 900], |_, _| RED), [1920, 1080]).wanted;
    assert_eq!(costliest(&needs.geometry), ("qr", Some(9)));
    assert_eq!(costliest(&needs.memory), ("playlist", Some(2)), "the layers of a cross-fade are its playlist's");
    assert!(needs.fill.at.secs() >= 7200.0, "{:?}", needs.fill);
}

#[test]
fn too_much_fill_gives_way_in_order() {
    // The board shades 6 million pixels a frame. A veil has 2.07 million, and 0.92 at 720p.
    for (count, quality, is_slow) in [
        (2, Quality::Full, false),
        (4, Quality::Scaled, false),
        (9, Quality::HalfRate, false),
        (20, Quality::HalfRate, true),
    ] {
        let played = estimate(&Sign::new(&veils(count)), [1920, 1080]).played;
        assert_eq!((played.quality, played.is_slow()), (quality, is_slow), "{count}");
    }
    let still = format!("items:\n{}", "  - { type: rect, color: '#fff8' }\n".repeat(20));
    assert_eq!(estimate(&Sign::new(&still), [1920, 1080]).played.quality, Quality::Full);
}

#[test]
fn a_huge_folder_is_walked_only_so_far() {
    let sign = Sign::empty().with_picture("0.png", [8, 8], |_, _| RED);
    (1..3000).for_each(|at| std::fs::hard_link(sign.path("0.png"), sign.path(&format!("{at}.png"))).unwrap());
    assert_eq!(estimate(&sign, [640, 360]).cut_short_at.map(|end| end.secs()), Some(1000.0));
}

#[test]
fn check_reports_with_no_gl_and_render_shows_the_same_step() {
    let sign = Sign::new("items:\n  - { type: text, text: Hi }\n  - { type: image, source: a.png, height: 1080 }\n");
    let sign = sign.with_picture("a.png", [6000, 1080], |x, _| if x < 960 { RED } else { BLUE });
    let checked = sign.command("check . --board pi3").env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").output().unwrap();
    let report = String::from_utf8(checked.stdout).unwrap();
    assert!(checked.status.success(), "{report}");
    for part in ["estimates for pi3", "of 42.0 MiB", "over budget", "a.png on line 3", "play it with 16-bit photos."] {
        assert!(report.contains(part), "{report}");
    }
    assert!(!sign.stdout("check .").contains("estimates"));
    let rendered = sign.run("render . -o .out.png --board pi3");
    assert!(String::from_utf8_lossy(&rendered.stderr).contains("pi3 shows this with 16-bit photos\n"));

    let scaled = sign.with_file("small.yml", "quality: 720p\nboard: pi3").render("--config small.yml");
    assert_eq!((scaled.dimensions(), scaled[(955, 900)].0, scaled[(965, 900)].0), ((1920, 1080), RED, BLUE));
}

#[test]
fn the_turning_of_pages_is_seen() {
    let sign = Sign::new(
        "items: [{ type: group, layout: column, pages: 4s, items: [{ type: rect, for_each: [1, 2], height: 1080 }] }]",
    );
    let needs = estimate(&sign, [1920, 1080]).wanted;
    assert!(needs.moves && needs.fill.peak >= 1920.0 * 1080.0, "{}", needs.fill.peak);
}

#[test]
fn a_panel_that_the_board_cannot_draw_is_refused() {
    let sign = Sign::new("{ items: [{ type: rect }] }");
    for command in ["render . -o .out.png", "check .", "play . --headless --for 1s"] {
        let output = sign.run(&format!("{command} --board pi3 --size 3840x2160"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("too large for pi3"), "{command}: {message}");
    }
}
