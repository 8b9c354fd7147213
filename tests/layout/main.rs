//! Rows, columns, grids, pages, shadows, animated sizes and glides, against values worked out from CSS by hand.

mod boxes;
mod costs;
mod flow;
mod glide;
mod mistakes;
mod pages;
mod pictures;
mod resizing;
#[path = "../player/sign.rs"]
#[expect(dead_code, reason = "the player's tests use the rest")]
mod sign;
