//! Raw events in, contacts, keys and barcodes out.
//!
//! `PLACARD_ROUNDS=20` runs twenty times as many random streams, and `PLACARD_SEED=7` runs that one alone.

mod bench;
mod calibration;
mod corpus;
mod keys;
mod multitouch;
mod pointers;
mod random;
mod recordings;
mod roles;
