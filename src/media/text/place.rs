//! Gives each glyph of some lines its position, in design units.

use std::hash::BuildHasher;
use std::ops::Range;

use parley::Cluster;
use rustc_hash::FxBuildHasher;

use super::glyph::Face;
use super::lines::{Brush, Lines};
use super::{Decoration, MissingCharacters};
use crate::units::Color;

/// Writing without spaces is cut into words of this many characters.
const LONGEST_WORD: usize = 24;

/// A stretch of a line, after which another text could take over.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// Where it ends, with the space after it: in design units from the side where the line starts.
    pub end: f64,
    /// The same for the same characters.
    pub spelling: u64,
}

pub(super) struct PlacedGlyph {
    /// An index into the faces.
    pub(super) face: usize,
    pub(super) id: u16,
    /// Its origin on the baseline.
    pub(super) x: f64,
    pub(super) y: f32,
    /// The middle of its character.
    pub(super) middle: f64,
    pub(super) color: Option<Color>,
}

/// The part of a line under or through the text that goes with one character.
pub(super) struct Rule {
    pub(super) across: Range<f64>,
    pub(super) top: f32,
    pub(super) thickness: f32,
    pub(super) color: Option<Color>,
}

#[derive(Default)]
pub(super) struct Placed {
    pub(super) faces: Vec<Face>,
    pub(super) glyphs: Vec<PlacedGlyph>,
    pub(super) rules: Vec<Rule>,
    pub(super) words: Vec<Word>,
    pub(super) missing: MissingCharacters,
}

/// `lines` are those of `text`.
pub(super) fn place(text: &str, lines: &Lines) -> Placed {
    let (mut placed, shrinkage) = (Placed::default(), lines.shrinkage());
    let is_one_line = lines.iter().nth(1).is_none();
    let mut characters = Vec::new();
    for line in lines.iter() {
        let (left, is_stray) = line.left_and_strays(text);
        let mut pen = f64::from(left * shrinkage);
        let baseline = line.baseline() * shrinkage;
        for run in line.glyphs.runs() {
            let face = placed.face(Face::of(&run, shrinkage));
            for cluster in run.visual_clusters().filter(|cluster| !is_stray(cluster)) {
                let character = &text[line.in_text(cluster.text_range())];
                let advance = placed.add(&cluster, face, pen, baseline, shrinkage);
                if cluster.glyphs().any(|glyph| glyph.id == 0) && !character.trim().is_empty() {
                    placed.missing.note(character);
                }
                if is_one_line {
                    characters.push((character, advance));
                }
                pen += advance;
            }
        }
    }
    if lines.is_right_to_left() {
        characters.reverse();
    }
    placed.words = words(&characters);
    placed
}

impl Placed {
    fn face(&mut self, face: Face) -> usize {
        self.faces.iter().rposition(|known| *known == face).unwrap_or_else(|| {
            self.faces.push(face);
            self.faces.len() - 1
        })
    }

    /// Adds a character that starts at `left`, and returns its advance.
    fn add(&mut self, cluster: &Cluster<Brush>, face: usize, left: f64, baseline: f32, shrinkage: f32) -> f64 {
        let Brush { color, decoration } = cluster.style().brush;
        let advance: f64 = cluster.glyphs().map(|glyph| f64::from(glyph.advance * shrinkage)).sum();
        let (mut pen, middle) = (left, left + advance / 2.0);
        for glyph in cluster.glyphs() {
            let (x, y) = (pen + f64::from(glyph.x * shrinkage), baseline + glyph.y * shrinkage);
            self.glyphs.push(PlacedGlyph { face, id: glyph.id as u16, x, y, middle, color });
            pen += f64::from(glyph.advance * shrinkage);
        }
        let metrics = cluster.run().font_metrics();
        let (rise, thickness) = match decoration {
            Decoration::None => return advance,
            Decoration::Underline => (metrics.underline_offset, metrics.underline_size),
            Decoration::LineThrough => (metrics.strikethrough_offset, metrics.strikethrough_size),
        };
        let (top, thickness) = (baseline - rise * shrinkage, thickness * shrinkage);
        self.rules.push(Rule { across: left..pen, top, thickness, color });
        advance
    }
}

/// `characters` have their advances, and are in the order of reading.
fn words(characters: &[(&str, f64)]) -> Vec<Word> {
    let ends_word =
        |(character, _): &(&str, f64)| character.contains(|it: char| it.is_whitespace() || "、。，".contains(it));
    let mut end = 0.0;
    let words = characters.split_inclusive(ends_word).flat_map(|word| word.chunks(LONGEST_WORD)).map(|word| {
        end += word.iter().map(|(_, advance)| advance).sum::<f64>();
        Word { end, spelling: FxBuildHasher.hash_one(word.iter().map(|(it, _)| *it).collect::<String>()) }
    });
    words.collect()
}
