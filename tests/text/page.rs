//! Ways to set a text and to look at it.

use std::cell::RefCell;
use std::process::Command;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use image::GrayImage;
use placard::media::{Bitmap, GlyphKey, Layer, Lettering, ShapedText, TextRequest, TextStyle, Typesetter};

// Of DejaVu Sans, in font units, from the head, hhea, hmtx and glyf tables.
pub(crate) const EM: f32 = 2048.0;
pub(crate) const ASCENT: f32 = 1901.0;
pub(crate) const LINE: f32 = ASCENT + 483.0;
pub(crate) const SPACE_ADVANCE: f32 = 651.0;
pub(crate) const H_ADVANCE: f32 = 1540.0;
pub(crate) const H_BEARING: f32 = 201.0;
pub(crate) const CAP_HEIGHT: f32 = 1493.0;

thread_local! {
    static TYPESETTER: RefCell<Typesetter> = RefCell::default();
}

/// A design unit is a font unit, and an em is 256 pixels.
pub(crate) fn request(text: &str) -> TextRequest {
    let lettering = Lettering { font: "DejaVu Sans".into(), size: EM, ..Lettering::default() };
    let style = TextStyle { lettering, ..TextStyle::default() };
    TextRequest { text: text.into(), style, width: None, height: None, scale: 0.125, zoom: 1.0, max_side: 2048 }
}

pub(crate) fn styled(text: &str, change: impl FnOnce(&mut TextStyle)) -> TextRequest {
    let mut request = request(text);
    change(&mut request.style);
    request
}

pub(crate) fn set(request: TextRequest) -> ShapedText {
    TYPESETTER.with_borrow_mut(|typesetter| typesetter.set(&request).unwrap())
}

/// Says that a test is skipped if the family is missing.
pub(crate) fn is_installed(family: &str) -> bool {
    let found = TYPESETTER.with_borrow_mut(|typesetter| typesetter.has_font(&family.into(), &Arc::default()));
    if !found {
        eprintln!("skipped: {family} is not installed");
    }
    found
}

/// What another program prints. None, with a notice, if it is not installed.
pub(crate) fn output_of(command: &mut Command) -> Option<Vec<u8>> {
    let output =
        command.output().inspect_err(|_| eprintln!("skipped: {:?} is not installed", command.get_program())).ok()?;
    assert!(output.status.success(), "{output:?}");
    Some(output.stdout)
}

/// A mark, in its own texels.
#[derive(Debug)]
pub(crate) struct Glyph {
    pub(crate) key: GlyphKey,
    pub(crate) position: IVec2,
    pub(crate) bitmap: Arc<Bitmap>,
    /// Texels to a design unit.
    pub(crate) scale: f32,
}

impl Glyph {
    /// The middle and the coverage of every texel.
    pub(crate) fn coverage(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let width = self.bitmap.size.x as i32;
        let place = move |at: i32| (self.position + IVec2::new(at % width, at / width)).as_vec2() + 0.5;
        (0..).zip(&self.bitmap.pixels).map(move |(at, &alpha)| (place(at), f32::from(alpha) / 255.0))
    }

    pub(crate) fn ink(&self) -> f32 {
        self.coverage().map(|(_, alpha)| alpha).sum()
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.coverage().map(|(at, alpha)| at * alpha).sum::<Vec2>() / self.ink()
    }
}

pub(crate) fn layer(text: &ShapedText, layer: Layer) -> Vec<Glyph> {
    let glyphs = text.marks.iter().filter(|mark| mark.layer == layer).map(|mark| {
        let (key, bitmap) = mark.glyph.clone().unwrap();
        let scale = bitmap.size.y as f32 / mark.rect.size().y;
        Glyph { key, position: ((mark.rect.min + Vec2::X * mark.x as f32) * scale).round().as_ivec2(), bitmap, scale }
    });
    glyphs.collect()
}

pub(crate) fn glyphs(request: TextRequest) -> Vec<Glyph> {
    layer(&set(request), Layer::Letters)
}

/// Line by line, from the left.
pub(crate) fn keys(request: TextRequest) -> Vec<GlyphKey> {
    glyphs(request).iter().map(|glyph| glyph.key).collect()
}

/// The glyphs, white on black, with the text's top left at `margin`.
pub(crate) fn picture(glyphs: &[Glyph], margin: u32, size: (u32, u32)) -> GrayImage {
    let mut picture = GrayImage::new(size.0, size.1);
    for (at, alpha) in glyphs.iter().flat_map(Glyph::coverage) {
        let at = (at + margin as f32).as_uvec2();
        let pixel = &mut picture[(at.x, at.y)][0];
        *pixel += (f32::from(255 - *pixel) * alpha).round() as u8;
    }
    picture
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
