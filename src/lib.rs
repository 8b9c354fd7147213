//! A signage and kiosk renderer for embedded Linux.
//!
//! The picture is a function of time. A [`show`] becomes a [`scene`] of items, which paints a [`graph`],
//! which [`batch`] compiles into a plan that already holds every animation. The [`render`] thread draws
//! that plan until the [`runtime`] has a new one. `docs/design.md` has the whole of it.

pub mod batch;
pub mod board;
pub mod data;
pub mod display;
pub mod document;
pub mod egl;
pub mod gpu;
pub mod graph;
pub mod input;
pub mod locale;
pub mod media;
pub mod motion;
pub mod player;
pub mod render;
pub mod resource;
pub mod runtime;
pub mod scene;
pub mod schedule;
pub mod show;
pub mod store;
mod sync;
pub mod template;
pub mod units;
