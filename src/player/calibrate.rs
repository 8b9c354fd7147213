//! Finds a touch panel's calibration, from taps on targets.

use std::sync::Arc;

use super::{Output, Settings, Start};
use crate::input::Calibration;
use crate::media::{Align, TextStyle};
use crate::runtime::{self, Supervisor, TouchPanel, Update, Updates};
use crate::scene::items::{Border, Fill, Group, Rectangle, Text};
use crate::scene::{
    Anchor, Content, Detail, Framing, Interaction, Item, Length, Message, Pressed, Signal, Style, Trigger,
};
use crate::units::{Color, UVec2, Vec2};

/// In fractions of the upright picture. Three would do; the others tell a slip from a crooked panel.
const TARGETS: [[f32; 2]; 5] = [[0.125, 0.125], [0.875, 0.125], [0.875, 0.875], [0.125, 0.875], [0.5, 0.5]];
/// In fractions of the panel: how far a tap may miss once it is calibrated, and how near to the last it is a bounce.
const MOST_ERROR: f32 = 0.04;
const BOUNCE: f32 = 0.03;
const RING: f32 = 72.0;

/// What [`calibrate`] has found.
#[derive(Clone, Copy, Debug)]
pub struct Calibrated {
    /// For the settings' `touch`. It holds at any rotation.
    pub calibration: Calibration,
    /// How far from its target that puts the worst tap, in fractions of the panel.
    pub error: f32,
}

struct Examiner {
    framing: Framing,
    size: UVec2,
    updates: Updates,
    /// Where each tap was and should have been, in fractions of the panel.
    pairs: Vec<(Vec2, Vec2)>,
    found: Option<Calibrated>,
}

/// Shows the targets on `output`, until they have all been tapped well. None if it is stopped before.
pub fn calibrate(settings: &Settings, output: &Output, start: Start) -> Result<Option<Calibrated>, runtime::Error> {
    // The whole panel, with no correction, so that every touch arrives as the device has it.
    let touch = TouchPanel { calibration: Some(Calibration::default()), ..output.touch.clone() };
    let output = Output { framing: output.framing.rotation.into(), touch, ..output.clone() };
    let (framing, size, updates) = (output.framing, UVec2::ONE, Updates::default());
    let mut examiner = Examiner { framing, size, updates: updates.clone(), pairs: Vec::new(), found: None };
    let sign = start.sign(&output, content(0, false), false);
    runtime::play(vec![sign], start.into_options(settings, updates), &mut examiner)?;
    Ok(examiner.found)
}

impl Supervisor for Examiner {
    fn screen_opened(&mut self, _: usize, size: UVec2) {
        self.size = size;
    }

    fn hear(&mut self, _: usize, signal: Signal) {
        let (Detail::At(at), Some(&target)) = (signal.detail, TARGETS.get(self.pairs.len())) else { return };
        let (design, to_screen) = self.framing.fit(self.size, None);
        let [tapped, wanted] = [at, Vec2::from(target) * design].map(|it| to_screen.point(it) / self.size.as_vec2());
        if self.pairs.last().is_some_and(|(last, _)| last.distance(tapped) < BOUNCE) {
            return;
        }
        self.pairs.push((tapped, wanted));
        let is_over = self.pairs.len() == TARGETS.len();
        if is_over {
            let fit = Calibration::fit(&std::mem::take(&mut self.pairs)).filter(|&(_, error)| error <= MOST_ERROR);
            self.found = fit.map(|(calibration, error)| Calibrated { calibration, error });
        }
        let content = content(self.pairs.len(), is_over && self.found.is_none());
        self.updates.send(0, Update { content: Some(content), ..Update::default() });
    }

    fn wants_to_stop(&mut self) -> bool {
        self.found.is_some()
    }
}

fn content(target: usize, has_slipped: bool) -> Content {
    let disc = |side: f32, color, border| {
        let (side, radius) = (Some(Length::Units(side)), side / 2.0);
        let [x, y] = TARGETS[target].map(|share| Length::Percent(100.0 * (share - 0.5)));
        let style =
            Style { x, y, width: side, height: side, anchor: Some(Anchor(Vec2::splat(0.5))), ..Style::default() };
        Item { style, ..Item::new(Rectangle { fill: Fill::Color(color), radius, border }) }
    };
    let ring = disc(RING, Color([0.0; 4]), Some(Border { width: RING / 12.0, color: Color::WHITE }));
    let apology = if has_slipped { "One of those missed, so once more.\n" } else { "" };
    let text = format!("{apology}Tap the middle of the ring\n{} of {}", target + 1, TARGETS.len()).into();
    let style = TextStyle { align: Align::Center, ..TextStyle::default() };
    let mut words = Item::new(Text { text, style, color: Color::WHITE, vertical_align: 0.0 });
    words.style = Style { y: Length::Percent(25.0), width: Some(Length::Percent(100.0)), ..words.style };

    let handlers = vec![(Trigger::Tap, Message::new(()))];
    let interaction = Some(Arc::new(Interaction { handlers, pressed: Pressed::SAME, ..Interaction::default() }));
    let children = vec![ring, disc(RING / 6.0, Color([1.0, 0.3, 0.2, 1.0]), None), words];
    let all = Item { children, style: Style { interaction, ..Style::default() }, ..Item::new(Group::default()) };
    Content { size: None, background: Color([0.06, 0.07, 0.09, 1.0]), items: vec![all] }
}
