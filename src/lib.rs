//! A signage and kiosk renderer for embedded Linux.

pub mod display;
pub mod egl;
pub mod media;
pub mod motion;
pub mod scene;
pub mod show;
pub mod units;
