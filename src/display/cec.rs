//! Switches TVs on and off by HDMI-CEC, a slow bus on one wire of the cable.
//!
//! A device has a *physical address*, which says which socket of the TV it is behind and comes with the EDID, and
//! claims a *logical address*, which says what it is. Sending waits for the bus, so all of this has its own thread.

mod adapter;
mod message;
mod search;
mod television;

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub use search::Adapters;

use crate::units::Time;
use search::Search;
use television::Television;

/// How often to look for adapters that have come since.
const SEARCH_PERIOD: Time = Time::from_millis(5000);

/// A remote control for every TV on the wanted adapters. Dropping it leaves them as they are.
pub struct Remote(UnixStream);

impl Remote {
    /// Starts to switch the TVs, which list this device as `name`. To have no adapter is no error.
    pub fn start(adapters: Adapters, name: String, on: bool) -> io::Result<Self> {
        let (remote, orders) = UnixStream::pair()?;
        remote.set_nonblocking(true)?;
        thread::Builder::new().name("cec".into()).spawn(move || serve(orders, Search::new(adapters), &name, on))?;
        Ok(Self(remote))
    }

    /// Wakes the TVs and selects this input, or puts them in standby. It does not wait for them.
    pub fn switch(&mut self, on: bool) -> io::Result<()> {
        self.0.write_all(&[u8::from(on)])
    }
}

fn serve(mut orders: UnixStream, mut search: Search, name: &str, mut on: bool) {
    let (mut televisions, mut next_search) = (Vec::<Television>::new(), Time::ZERO);
    loop {
        if Time::monotonic() >= next_search {
            let found = search.find(|path| televisions.iter().any(|television| television.adapter.path == path));
            televisions.extend(found.into_iter().map(|adapter| Television::new(adapter, name, on)));
            next_search = Time::monotonic() + SEARCH_PERIOD;
        }
        televisions.iter_mut().for_each(Television::attempt_if_due);

        let wake = televisions.iter().map(Television::next_attempt).fold(next_search, Time::min);
        let (has_order, news) = wait(&orders, &televisions, wake);
        let mut news = news.into_iter();
        televisions.retain_mut(|television| {
            let heard = television.listen(news.next().unwrap_or(PollFlags::empty()));
            heard.inspect_err(|error| tracing::warn!("lost {}: {error}", television.adapter.path.display())).is_ok()
        });
        if has_order {
            let mut order = [0];
            let Ok(()) = orders.read_exact(&mut order) else { return };
            on = order != [0];
            televisions.iter_mut().for_each(|television| television.switch(on));
        }
    }
}

/// Whether an order has come, and what each adapter has to tell.
fn wait(orders: &UnixStream, televisions: &[Television], until: Time) -> (bool, Vec<PollFlags>) {
    let adapters = televisions.iter().map(|tv| PollFd::new(&tv.adapter, PollFlags::IN | PollFlags::PRI));
    let mut files: Vec<_> = adapters.chain([PollFd::new(orders, PollFlags::IN)]).collect();
    // An interrupted wait reports nothing, and the loop comes round again.
    _ = poll(&mut files, Timespec::try_from((until - Time::monotonic()).duration()).ok().as_ref());
    let has_order = files.pop().is_some_and(|orders| !orders.revents().is_empty());
    (has_order, files.iter().map(PollFd::revents).collect())
}
