//! Outlines, shadows and lines, against the geometry of a rectangle: DejaVu Sans's I.

use std::cmp::Reverse;
use std::f32::consts::PI;

use glam::Vec2;
use placard::media::{Decoration, Layer, TextOutline, TextRequest, TextShadow};
use placard::units::Color;

use crate::page::*;

/// In font units.
const STEM: Vec2 = Vec2::new(202.0, CAP_HEIGHT);

#[test]
fn an_outline_holds_all_points_within_its_width() {
    for (width, hollow) in [(40.0, false), (40.0, true), (300.0, false)] {
        let text = set(styled("I", |style| style.outline = Some(TextOutline { width, color: Color::BLACK, hollow })));
        let [outline, letter] = [Layer::Outline, Layer::Letters].map(|it| layer(&text, it).remove(0));
        let area =
            2.0 * STEM.element_sum() * width + PI * width * width + if hollow { 0.0 } else { STEM.element_product() };
        assert_near(outline.ink() * 64.0 / area, 1.0, 0.01);
        assert_near(outline.centre().distance(letter.centre()), 0.0, 0.2);
    }
}

#[test]
fn a_wide_outline_has_no_holes() {
    let outline = Some(TextOutline { width: 1000.0, color: Color::BLACK, hollow: false });
    for glyph in
        layer(&set(TextRequest { scale: 0.03, ..styled("i.8", |style| style.outline = outline) }), Layer::Outline)
    {
        for row in glyph.bitmap.pixels.chunks(glyph.bitmap.size.x as usize) {
            assert!(row.chunk_by(|a, b| (*a > 127) == (*b > 127)).filter(|run| run[0] > 127).count() <= 1);
        }
    }
}

#[test]
fn a_shadow_is_the_letter_moved_and_blurred_by_half_its_radius() {
    for blur in [0.0, 32.0, 400.0] {
        let offset = Vec2::new(80.0, -160.0);
        let text = set(styled("I", |style| {
            style.shadows = [TextShadow { offset, blur, spread: 0.0, color: Color::BLACK }].into()
        }));
        let [shadow, letter] = [Layer::Shadow(Reverse(0)), Layer::Letters].map(|it| layer(&text, it).remove(0));
        let (middle, texel) = (shadow.centre(), shadow.scale.recip());
        let variance =
            shadow.coverage().map(|(at, alpha)| (at.x - middle.x).powi(2) * alpha).sum::<f32>() / shadow.ink();
        assert_near(shadow.ink() * texel * texel / STEM.element_product(), 1.0, 0.03);
        assert_near(variance.sqrt() * texel / (STEM.x.powi(2) / 12.0 + (blur / 2.0).powi(2)).sqrt(), 1.0, 0.04);
        assert_near((middle * texel - offset).distance(letter.centre() * 8.0), 0.0, texel);
    }
}

#[test]
fn the_widest_outline_and_shadow_fit_the_smallest_texture() {
    let request = styled("I", |style| {
        style.outline = Some(TextOutline { width: 5000.0, color: Color::BLACK, hollow: false });
        style.shadows = [TextShadow { offset: Vec2::ZERO, blur: 100.0, spread: 0.0, color: Color::BLACK }].into();
    });
    let text = set(TextRequest { max_side: 300, ..request });
    assert_eq!(
        text.marks.iter().map(|mark| mark.layer).collect::<Vec<_>>(),
        [Layer::Shadow(Reverse(0)), Layer::Outline, Layer::Letters]
    );
}

#[test]
fn lines_lie_where_the_font_puts_them() {
    // From the post and OS/2 tables.
    for (decoration, rise, thickness) in [(Decoration::Underline, -40.0, 90.0), (Decoration::LineThrough, 530.0, 102.0)]
    {
        let text = set(styled("H", |style| style.lettering.decoration = decoration));
        let rule = text.marks.iter().find(|mark| mark.layer == Layer::Rules).unwrap().rect;
        assert_near(rule.min.y, ASCENT - rise, 4.0);
        assert!(rule.size().abs_diff_eq(Vec2::new(H_ADVANCE, thickness), 4.1), "{rule}");
    }
}
