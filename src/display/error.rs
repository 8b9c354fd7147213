use std::io;
use std::path::PathBuf;

use super::Mode;
use crate::egl;
use crate::units::Time;

/// Why there is no screen to draw on. Each message says what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No card has a connector.
    #[error(
        "no display: no card in /dev/dri can drive a screen. Load the board's KMS driver (on a Raspberry Pi, \
         `dtoverlay=vc4-kms-v3d`), or use `placard play --headless` or `placard render`"
    )]
    NoDisplay,
    /// There are connectors, named here, but nothing is plugged into them.
    #[error(
        "no screen is connected to {}. Plug one in and switch it on, or force a connector on with a kernel option \
         such as `video=HDMI-A-1:1920x1080@60e`", .0.join(" or ")
    )]
    NotConnected(Vec<String>),
    /// The settings name a connector that is not among these.
    #[error("the output in the settings does not exist. This machine has {}", .0.join(" and "))]
    NoSuchConnector(Vec<String>),
    /// This user may not open the card.
    #[error(
        "no permission to open {0}. Join the groups that own it with `sudo usermod -aG video,render $USER`, \
         then log in again"
    )]
    NoPermission(PathBuf),
    /// Another program is the card's DRM master.
    #[error(
        "another program holds the display on {0}. Stop it (`sudo systemctl stop display-manager` for a desktop, \
         `sudo systemctl stop placard` for the service), or run from a text console (Ctrl+Alt+F3)"
    )]
    Held(PathBuf),
    /// The card's driver refused something.
    #[error("cannot {action} on {card}: {cause}. The kernel's log (`sudo dmesg`) may say why")]
    Driver {
        /// What was asked of it.
        action: &'static str,
        /// Its device file.
        card: PathBuf,
        /// Its answer.
        cause: io::Error,
    },
    /// The driver offered a mode, and then would not show a picture of this size in it.
    #[error("{1} refused to show the picture in the mode {0}")]
    Refused(Mode, PathBuf),
    /// A page flip did not complete in this time.
    #[error("the display did not show a frame within {0}; see the kernel's log")]
    Stuck(Time),
    /// There is no working GL context.
    #[error(transparent)]
    Egl(#[from] egl::Error),
}
