//! Chooses a screen's mode and quality, and chooses again in the light of what has gone wrong.

use super::sign::{Place, Sign, assign};
use crate::board::{Board, Quality};
use crate::display::{self, CardReport, Mode, ModeLimit};
use crate::runtime::setup::Setup;
use crate::units::UVec2;

/// How to drive and draw a screen.
pub(super) struct Choice {
    /// None for an imaginary panel.
    pub(super) mode: Option<Mode>,
    pub(super) setup: Setup,
}

impl Choice {
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        (self.mode, self.setup.size, self.setup.quality) == (other.mode, other.setup.size, other.setup.quality)
    }
}

/// What has been learnt of a screen since it was plugged in.
#[derive(Default)]
pub(super) struct Lessons {
    /// Any better quality has proved too much.
    pub(super) ceiling: Quality,
    cannot_scale: bool,
    refused: Vec<Mode>,
    /// The last mode and drawn size that gave a picture.
    proven: Option<(Option<Mode>, UVec2)>,
}

impl Lessons {
    /// None only for a display that offers no mode.
    pub(super) fn choose(&self, sign: &Sign, modes: &[Mode], board: Board, pinned: Option<Quality>) -> Option<Choice> {
        let accepted: Vec<_> = modes.iter().copied().filter(|mode| !self.refused.contains(mode)).collect();
        let modes = if accepted.is_empty() { modes } else { &accepted };
        let mut mode = mode_for(&sign.place, modes, &board, board.largest_mode);
        let screen = if let Place::Headless(size) = sign.place { size } else { mode?.size };
        let mut setup = Setup::first(&sign.content, screen, sign.framing, board, pinned);
        setup.quality = setup.quality.max(self.ceiling);
        setup.size = setup.quality.drawn_size(screen);
        if mode.is_some() && setup.size != screen && (self.cannot_scale || setup.board.quirks.no_plane_scaling) {
            // The screen scales instead.
            mode = mode_for(&sign.place, modes, &setup.board, setup.size);
            setup.size = mode?.size;
            setup.pinned |= setup.leaner().is_some();
        }
        Some(Choice { mode, setup })
    }

    pub(super) fn worked(&mut self, choice: &Choice) {
        self.proven = Some((choice.mode, choice.setup.size));
    }

    /// Notes that the driver refused `choice`. Returns whether that teaches anything: what has worked will again.
    pub(super) fn was_refused(&mut self, choice: &Choice) -> bool {
        match choice.mode.filter(|_| self.proven != Some((choice.mode, choice.setup.size))) {
            Some(mode) if mode.size != choice.setup.size => self.cannot_scale = true,
            Some(mode) if !self.refused.contains(&mode) => self.refused.push(mode),
            _ => return false,
        }
        true
    }

    /// Forgets the refusals, which may have had another cause.
    pub(super) fn forgive(&mut self) {
        self.cannot_scale = false;
        self.refused.clear();
    }
}

fn mode_for(place: &Place, modes: &[Mode], board: &Board, largest: UVec2) -> Option<Mode> {
    let limit = ModeLimit { largest, longest_side: board.max_texture_side };
    place.wish().and_then(|wish| wish.find(modes)).or_else(|| Mode::best(modes, limit))
}

/// Every card, with the mode in which each screen would play one of `places` at full quality.
pub fn probe(places: &[Place], board: &Board) -> Vec<CardReport> {
    let mut cards = display::probe();
    let sockets: Vec<_> =
        cards.iter().flat_map(|card| &card.connectors).map(|it| (it.name.as_str(), it.plug)).collect();
    let assigned = assign(&places.iter().collect::<Vec<_>>(), &sockets);
    for (connector, place) in cards.iter_mut().flat_map(|card| &mut card.connectors).zip(assigned) {
        connector.chosen =
            place.and_then(|place| mode_for(&places[place], &connector.modes, board, board.largest_mode));
    }
    cards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::display::{ModeWish, test_modes};
    use crate::scene::{Content, Framing};
    use crate::units::Color;

    const TV: &str = "1920x1080@60* 1920x1080@50 1280x720@60";

    fn choose(lessons: &Lessons, offered: &str, mode: Option<ModeWish>) -> Choice {
        let content = Content { size: None, background: Color::BLACK, items: Vec::new() };
        let sign = Sign {
            touch: Default::default(),
            content,
            place: Place::Display { connector: None, mode },
            framing: Framing::default(),
            expects_more: false,
        };
        let board = Board { largest_mode: UVec2::new(1920, 1080), quirks: Default::default(), ..Board::detect(None) };
        lessons.choose(&sign, &test_modes(offered), board, None).unwrap()
    }

    fn described(choice: &Choice) -> String {
        format!("{}x{} in {}", choice.setup.size.x, choice.setup.size.y, choice.mode.unwrap())
    }

    #[test]
    fn the_plane_scales_720p_up_or_else_the_screen_does() {
        let mut lessons = Lessons { ceiling: Quality::Scaled, ..Lessons::default() };
        let scaled = choose(&lessons, TV, None);
        assert_eq!(described(&scaled), "1280x720 in 1920x1080 at 60.00 Hz");
        assert!(lessons.was_refused(&scaled));
        assert_eq!(described(&choose(&lessons, TV, None)), "1280x720 in 1280x720 at 60.00 Hz");

        let wish = ModeWish { size: UVec2::new(1920, 1080), rate: None, interlaced: false };
        for stuck in [choose(&lessons, TV, Some(wish)), choose(&lessons, "1920x1080@60*", None)] {
            assert_eq!(described(&stuck), "1920x1080 in 1920x1080 at 60.00 Hz");
            assert!(stuck.setup.leaner().is_none());
        }
    }

    #[test]
    fn a_refused_mode_gives_way_to_the_next_unless_it_has_worked() {
        let mut lessons = Lessons::default();
        assert!(lessons.was_refused(&choose(&lessons, TV, None)));
        let second = choose(&lessons, TV, None);
        assert_eq!(described(&second), "1920x1080 in 1920x1080 at 50.00 Hz");
        lessons.worked(&second);
        assert!(!lessons.was_refused(&second));
        assert!(choose(&lessons, TV, None).looks_like(&second));
    }
}
