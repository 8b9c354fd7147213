//! The real unit on screens that come and go, change, fail and sleep.

mod edid;
mod framing;
mod hotplug;
mod hours;
mod modes;
mod outputs;
mod recovery;
