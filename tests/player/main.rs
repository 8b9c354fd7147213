//! Shows, played and rendered as a user would, against pictures worked out by other means.

mod changes;
mod clock;
mod commands;
mod costs;
mod decoder;
mod estimates;
mod examples;
mod fonts;
mod items;
mod memory;
mod order;
mod own_kind;
mod pictures;
mod playlist;
mod playlist_edits;
mod qr;
mod rota;
mod schedules;
mod sign;
mod text;
mod ticker;
mod tiles;
mod timetable;
mod transitions;
mod viewer;
