use std::io;
use std::path::PathBuf;

use crate::egl;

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
    /// There is no working GL context.
    #[error(transparent)]
    Egl(#[from] egl::Error),
}
