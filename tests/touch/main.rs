//! Touch kiosks, through the command alone.

mod actions;
mod calibration;
mod corpus;
mod fields;
mod gestures;
mod hits;
mod idle;
mod keys;
mod kiosk;
mod lists;
mod mistakes;
mod order_kiosk;
mod pages;
mod recording;
mod rows;
#[path = "../player/sign.rs"]
#[expect(dead_code, reason = "the player's tests use the rest")]
mod sign;
mod sliders;
mod webhooks;
mod zoom;
