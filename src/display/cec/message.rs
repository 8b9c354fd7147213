//! What a playback device says on the bus. A message is its sender and addressee in one byte, an opcode, and operands.

pub(super) const TV: u8 = 0;
/// As a sender it stands for a device with no logical address.
pub(super) const EVERYONE: u8 = 15;

const FEATURE_ABORT: u8 = 0x00;
pub(super) const IMAGE_VIEW_ON: u8 = 0x04;
const GIVE_DECK_STATUS: u8 = 0x1a;
const DECK_STATUS: u8 = 0x1b;
pub(super) const STANDBY: u8 = 0x36;
const KEY_PRESSED: u8 = 0x44;
const KEY_RELEASED: u8 = 0x45;
const ROUTING_CHANGE: u8 = 0x80;
const ROUTING_INFORMATION: u8 = 0x81;
const ACTIVE_SOURCE: u8 = 0x82;
const REQUEST_ACTIVE_SOURCE: u8 = 0x85;
const SET_STREAM_PATH: u8 = 0x86;
pub(super) const GIVE_POWER_STATUS: u8 = 0x8f;
pub(super) const REPORT_POWER_STATUS: u8 = 0x90;

const UNRECOGNISED: u8 = 0;
const DECK_PLAYS: u8 = 0x11;
const DECK_STOPPED: u8 = 0x1a;
const STOP_REPORTING: u8 = 2;

pub(super) fn header(from: u8, to: u8) -> u8 {
    from << 4 | to
}

pub(super) fn power_status(on: bool) -> u8 {
    u8::from(!on)
}

/// This device, while it has both addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Device {
    pub(super) physical: u16,
    pub(super) logical: u8,
}

impl Device {
    /// Asks the TV to show this input.
    pub(super) fn active_source(self) -> Vec<u8> {
        let [high, low] = self.physical.to_be_bytes();
        vec![header(self.logical, EVERYONE), ACTIVE_SOURCE, high, low]
    }

    /// The reply to `heard`, if it needs one. `is_shown` follows whether the TV shows this input.
    pub(super) fn answer(self, heard: &[u8], on: bool, is_shown: &mut bool) -> Option<Vec<u8>> {
        let (&[addresses, opcode], operands) = heard.split_first_chunk()?;
        let (from, to) = (addresses >> 4, addresses & 0xf);
        if to == EVERYONE {
            match (opcode, operands) {
                (SET_STREAM_PATH | ROUTING_INFORMATION, &[high, low]) | (ROUTING_CHANGE, &[_, _, high, low]) => {
                    *is_shown = u16::from_be_bytes([high, low]) == self.physical;
                }
                (ACTIVE_SOURCE, _) => *is_shown = false,
                (REQUEST_ACTIVE_SOURCE, _) => {}
                _ => return None,
            }
            return (on && *is_shown).then(|| self.active_source());
        }
        let back = header(self.logical, from);
        match (opcode, operands) {
            _ if from == EVERYONE => None,
            (FEATURE_ABORT | STANDBY | KEY_PRESSED | KEY_RELEASED | REPORT_POWER_STATUS, _) => None,
            (GIVE_POWER_STATUS, _) => Some(vec![back, REPORT_POWER_STATUS, power_status(on)]),
            (GIVE_DECK_STATUS, [STOP_REPORTING]) => None,
            (GIVE_DECK_STATUS, _) => Some(vec![back, DECK_STATUS, if on { DECK_PLAYS } else { DECK_STOPPED }]),
            _ => Some(vec![back, FEATURE_ABORT, opcode, UNRECOGNISED]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAYER: Device = Device { physical: 0x2100, logical: 4 };
    const CLAIMS_THE_SCREEN: Option<&[u8]> = Some(&[0x4f, 0x82, 0x21, 0x00]);

    #[test]
    fn it_claims_the_screen_only_while_it_is_the_chosen_input() {
        let mut is_shown = true;
        let mut hear = |heard: &[u8], reply: Option<&[u8]>| {
            assert_eq!(PLAYER.answer(heard, true, &mut is_shown).as_deref(), reply, "{heard:02x?}");
        };
        hear(&[0x0f, 0x85], CLAIMS_THE_SCREEN);
        hear(&[0x8f, 0x82, 0x30, 0x00], None);
        hear(&[0x0f, 0x85], None);
        hear(&[0x0f, 0x86, 0x21, 0x00], CLAIMS_THE_SCREEN);
        hear(&[0x0f, 0x80, 0x21, 0x00, 0x10, 0x00], None);
        hear(&[0x0f, 0x85], None);
        hear(&[0x0f, 0x80, 0x10, 0x00, 0x21, 0x00], CLAIMS_THE_SCREEN);
        assert_eq!(PLAYER.answer(&[0x0f, 0x85], false, &mut true), None, "that would wake the TV at night");
    }

    #[test]
    fn it_gives_its_power_status_and_refuses_what_it_does_not_know() {
        let answer = |heard: &[u8], on| PLAYER.answer(heard, on, &mut true);
        assert_eq!(answer(&[0x04, 0x8f], true), Some(vec![0x40, 0x90, 0]));
        assert_eq!(answer(&[0x54, 0x8f], false), Some(vec![0x45, 0x90, 1]));
        assert_eq!(answer(&[0x04, 0x89, 1], true), Some(vec![0x40, 0x00, 0x89, 0]));
        for needs_none in [&[0x04][..], &[0x04, 0x00, 0x04, 0], &[0x0f, 0x87, 0, 0, 1], &[0xf4, 0x8f], &[0x04, 0x36]] {
            assert_eq!(answer(needs_none, true), None, "{needs_none:02x?}");
        }
    }
}
