//! What is to be shown where.

use crate::display::{ModeWish, Plug};
use crate::runtime::TouchPanel;
use crate::scene::{Content, Framing};
use crate::units::UVec2;

/// Something to show, and where.
#[derive(Clone, Debug)]
pub struct Sign {
    /// What to show. Clones of one content keep in step with each other.
    pub content: Content,
    /// Where.
    pub place: Place,
    /// How the picture lies on the panel.
    pub framing: Framing,
    /// Whether [`Updates`](super::Updates) may bring more, so that having nothing to show is no failure.
    pub expects_more: bool,
    /// The touch panel on it.
    pub touch: TouchPanel,
}

/// Where a sign is shown.
#[derive(Clone, Debug)]
pub enum Place {
    /// On real screens, whenever they are there.
    Display {
        /// Such as `HDMI-A-1`. Without one, it is mirrored on every screen that no other sign names.
        connector: Option<String>,
        /// Without one, the best for signage is taken.
        mode: Option<ModeWish>,
    },
    /// On an imaginary panel of this size.
    Headless(UVec2),
}

impl Place {
    /// Whether it could be on the connector of that name.
    pub(super) fn accepts(&self, name: &str) -> bool {
        self.names(name) || matches!(self, Self::Display { connector: None, .. })
    }

    fn names(&self, name: &str) -> bool {
        matches!(self, Self::Display { connector: Some(own), .. } if own.eq_ignore_ascii_case(name))
    }

    pub(super) fn wish(&self) -> Option<ModeWish> {
        if let Self::Display { mode, .. } = self { *mode } else { None }
    }
}

/// For each of `sockets`, the index of the place that it serves.
pub(super) fn assign(places: &[&Place], sockets: &[(&str, Plug)]) -> Vec<Option<usize>> {
    // A composite socket cannot tell whether anything is plugged in, so unless it is named it is the last resort.
    let is_alone = sockets.iter().all(|&(_, plug)| plug != Plug::Connected);
    let place_for = |&(name, plug): &(&str, Plug)| {
        let named = places.iter().position(|place| place.names(name));
        let any = places.iter().position(|place| place.accepts(name));
        named.or(any.filter(|_| plug == Plug::Connected || is_alone)).filter(|_| plug != Plug::Empty)
    };
    sockets.iter().map(place_for).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Plug::{Connected, Empty, Unknown};

    fn assigned(connectors: &[Option<&str>], plugs: [Plug; 3]) -> Vec<Option<usize>> {
        let places: Vec<_> =
            connectors.iter().map(|name| Place::Display { connector: name.map(Into::into), mode: None }).collect();
        let sockets: Vec<_> = ["HDMI-A-1", "HDMI-A-2", "Composite-1"].into_iter().zip(plugs).collect();
        assign(&places.iter().collect::<Vec<_>>(), &sockets)
    }

    #[test]
    fn a_sign_with_no_connector_takes_every_screen_that_is_left() {
        assert_eq!(assigned(&[None], [Connected, Connected, Unknown]), [Some(0), Some(0), None]);
        assert_eq!(assigned(&[None], [Empty, Empty, Unknown]), [None, None, Some(0)]);
        assert_eq!(assigned(&[None, Some("hdmi-a-1")], [Connected, Connected, Empty]), [Some(1), Some(0), None]);
    }

    #[test]
    fn a_sign_with_a_connector_takes_that_or_none() {
        assert_eq!(assigned(&[Some("HDMI-A-2")], [Connected, Empty, Unknown]), [None; 3]);
        assert_eq!(assigned(&[Some("Composite-1")], [Connected, Empty, Unknown]), [None, None, Some(0)]);
    }
}
