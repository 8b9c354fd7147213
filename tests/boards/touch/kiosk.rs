//! What `kiosk.yaml` looks like in each state, painted without placard.

use image::{Rgb, RgbImage};

use crate::guest::Guest;
use crate::player::Player;

/// The design is a square, so it has bars beside it, and is not scaled at any rotation.
pub(super) const SCREEN: (u32, u32) = (400, 300);
const SIDE: u32 = 300;
const BAR: u32 = (SCREEN.0 - SIDE) / 2;

/// A pixel of the screen. It is so near the button's edge that a touch would miss if the bars were overlooked.
pub(super) const BUTTON: (u32, u32) = (BAR + 90, 50);
/// The middle of the list, across the screen.
pub(super) const LIST: u32 = BAR + 250;

pub(super) const ROWS: [[u8; 3]; 3] = [[128, 0, 0], [0, 128, 0], [128, 0, 128]];
pub(super) const AFTER_A: [u8; 3] = [255, 128, 0];
pub(super) const AFTER_ENTER: [u8; 3] = [255, 0, 0];
pub(super) const AFTER_SCAN: [u8; 3] = [0, 255, 255];

#[derive(Clone, Copy)]
pub(super) struct Kiosk {
    pub(super) is_pressed: bool,
    pub(super) taps: u32,
    pub(super) top_row: usize,
    pub(super) lamp: [u8; 3],
    /// By 90 degrees, clockwise.
    pub(super) is_turned: bool,
}

pub(super) const FRESH: Kiosk = Kiosk { is_pressed: false, taps: 0, top_row: 0, lamp: [128; 3], is_turned: false };

impl Kiosk {
    pub(super) fn play(guest: &mut Guest, settings: &str) -> Player {
        // At full quality, so that a slow guest is not taken for a slow GPU.
        Player::start(guest, "kiosk.yaml", &format!("quality: full\n{settings}"))
    }

    pub(super) fn pressed(self) -> Self {
        Self { is_pressed: true, ..self }
    }

    pub(super) fn tapped(self) -> Self {
        Self { taps: self.taps + 1, ..self }
    }

    pub(super) fn picture(self) -> RgbImage {
        let squares = [
            (0, 0, 100, if self.is_pressed { [255, 255, 0] } else { [0, 0, 255] }),
            (0, 150, 50, self.lamp),
            (20 * self.taps, 280, 20, [255; 3]),
            (200, 0, 100, ROWS[self.top_row]),
            (200, 100, 100, ROWS[self.top_row + 1]),
        ];
        let mut screen = RgbImage::from_pixel(SCREEN.0, SCREEN.1, Rgb([32; 3]));
        for (left, top, side, color) in squares {
            for (x, y) in (left..left + side).flat_map(|x| (top..top + side).map(move |y| (x, y))) {
                let (x, y) = if self.is_turned { (SIDE - 1 - y, x) } else { (x, y) };
                screen[(BAR + x, y)] = Rgb(color);
            }
        }
        screen
    }
}
