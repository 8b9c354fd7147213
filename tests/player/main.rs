//! Shows, played and rendered as a user would, against pictures worked out by other means.

mod commands;
mod costs;
mod estimates;
mod items;
mod memory;
mod own_kind;
mod playlist;
mod qr;
mod sign;
mod tiles;
mod timetable;
