//! Screens' descriptions of themselves, built here and read by the guest's real kernel.

use crate::guest::Guest;
use crate::heads::connector;

/// CTA-861's codes for television formats.
pub(super) mod format {
    pub(crate) const HD_60: u8 = 4;
    pub(crate) const HD_50: u8 = 19;
    pub(crate) const FULL_HD_INTERLACED_60: u8 = 5;
    pub(crate) const FULL_HD_60: u8 = 16;
    pub(crate) const FULL_HD_50: u8 = 31;
    pub(crate) const FULL_HD_24: u8 = 32;
    pub(crate) const ULTRA_HD_30: u8 = 95;
}

const BLOCK: usize = 128;
const FIRST_TIMING: usize = 54;
const INTERLACED: u8 = 0x80;

pub(super) struct Edid(pub(super) Vec<u8>);

impl Edid {
    /// A screen that prefers `size` at `rate`, and also takes the television `formats`.
    pub(super) fn new(size: (u32, u32), rate: u32, formats: &[u8]) -> Self {
        Self::with_timing(timing(size, rate), formats)
    }

    /// A TV that prefers 1080i.
    pub(super) fn interlaced(formats: &[u8]) -> Self {
        let mut field = timing((1920, 540), 60);
        field[17] |= INTERLACED;
        Self::with_timing(field, formats)
    }

    fn with_timing(preferred: [u8; 18], formats: &[u8]) -> Self {
        let mut bytes = vec![0; 2 * BLOCK];
        bytes[1..7].fill(0xff);
        // Version 1.3, digital, 80 by 45 cm, and the first timing is the preferred one.
        bytes[18..25].copy_from_slice(&[1, 3, 0x80, 80, 45, 120, 0x0a]);
        // No standard timings.
        bytes[38..FIRST_TIMING].fill(1);
        bytes[FIRST_TIMING..][..18].copy_from_slice(&preferred);
        // One CTA extension, which holds a list of formats.
        bytes[126] = 1;
        let count = formats.len() as u8;
        bytes[BLOCK..][..5 + formats.len()].copy_from_slice(&[&[2, 3, 5 + count, 0, 0x40 | count], formats].concat());
        for block in bytes.chunks_mut(BLOCK) {
            block[BLOCK - 1] = block.iter().fold(0, |sum: u8, byte| sum.wrapping_sub(*byte));
        }
        Self(bytes)
    }

    fn preferred_size(&self) -> (u32, u32) {
        let timing = &self.0[FIRST_TIMING..];
        let side = |low: usize| u32::from(timing[low]) | u32::from(timing[low + 2] >> 4) << 8;
        (side(2), side(5) * if timing[17] & INTERLACED == 0 { 1 } else { 2 })
    }

    /// Plugs this screen in. The head's size must change, or QEMU tells the guest nothing.
    pub(super) fn plug(&self, guest: &mut Guest, head: usize) {
        let (connector, escaped) = (connector(head), self.0.iter().map(|byte| format!("\\x{byte:02x}")));
        // The driver takes the EDID just before the connection, and a probe between the two would lose it for good.
        guest.run(&format!(
            "printf '{}' >/run/edid
             cat /run/edid >/sys/kernel/debug/dri/0/{connector}/edid_override
             systemctl kill --signal=STOP placard || true",
            escaped.collect::<String>()
        ));
        // The driver drops a preferred mode that is not the head's size.
        guest.plug(head, self.preferred_size());
        guest.wait_until(&format!("cmp /run/edid /sys/class/drm/card0-{connector}/edid"));
        guest.run("systemctl kill --signal=CONT placard || true");
    }
}

/// A detailed timing descriptor, with 160 pixels and 40 lines of blanking.
fn timing((width, height): (u32, u32), rate: u32) -> [u8; 18] {
    let [clock_low, clock_high, ..] = ((width + 160) * (height + 40) * rate / 10_000).to_le_bytes();
    let side = |pixels: u32, blanking| [pixels as u8, blanking, (pixels >> 8 << 4) as u8];
    let sync_and_flags = [48, 32, 0x35, 0, 0, 0, 0, 0, 0, 0x1e];
    [&[clock_low, clock_high][..], &side(width, 160), &side(height, 40), &sync_and_flags].concat().try_into().unwrap()
}
