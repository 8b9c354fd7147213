//! A connector, as it was at one moment.

use std::sync::Arc;

use drm::control::connector::{self, Interface, State};

use super::Mode;
use super::card::Card;
use super::request::Properties;

/// Whether a screen is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plug {
    /// One is.
    Connected,
    /// The hardware cannot tell, as with a composite socket.
    Unknown,
    /// None is, or it offers no mode.
    Empty,
}

impl From<&connector::Info> for Plug {
    fn from(info: &connector::Info) -> Self {
        match info.state() {
            _ if info.modes().is_empty() => Self::Empty,
            State::Connected => Self::Connected,
            State::Unknown => Self::Unknown,
            State::Disconnected => Self::Empty,
        }
    }
}

/// A socket or a built-in panel, on a card of which placard is the master.
#[derive(Clone, Debug)]
pub struct Socket {
    /// Such as `HDMI-A-1`. No two cards use the same name.
    pub name: String,
    /// Whether a screen is there.
    pub plug: Plug,
    /// What the screen offers.
    pub modes: Vec<Mode>,
    /// Whether the screen should have described itself and has not, so that `modes` are the kernel's guess.
    pub lacks_edid: bool,
    pub(super) card: Arc<Card>,
    pub(super) info: connector::Info,
}

/// Two are equal if they are the same connector, of the same opening of its card.
impl PartialEq for Socket {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.card, &other.card) && self.info.handle() == other.info.handle()
    }
}

impl Socket {
    pub(super) fn new(card: &Arc<Card>, info: connector::Info) -> Self {
        use Interface::{DVIA, DVID, DVII, DisplayPort, HDMIA, HDMIB, VGA, Virtual};
        let plug = Plug::from(&info);
        let has_cable = matches!(info.interface(), HDMIA | HDMIB | DisplayPort | DVIA | DVID | DVII | VGA | Virtual);
        let edid = || Properties::of(card, info.handle()).ok()?.optional("EDID");
        Self {
            name: info.to_string(),
            plug,
            modes: info.modes().iter().map(|&mode| mode.into()).collect(),
            lacks_edid: plug == Plug::Connected && has_cable && edid().is_some_and(|edid| edid.found == 0),
            card: Arc::clone(card),
            info,
        }
    }
}
