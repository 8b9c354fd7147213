//! The devices of this machine, as they come and go.

mod device;
mod folder;
mod node;

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::event::epoll;
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create, timerfd_settime,
};

use super::{Report, Role};
use crate::units::Time;
use device::Device;
use folder::Watch;
use node::Node;

const FOLDER: &str = "/dev/input";

/// How long udev is given to set a new device's permissions, links and properties.
const SETTLING: Time = Time::from_millis(1000);

const JOIN_GROUP: &str = "Join the `input` group with `sudo usermod -aG input $USER`, then log in again";

/// An event file that has been opened once, and is not opened again.
struct Known {
    /// A name may pass to another device between two looks.
    inode: u64,
    /// None if it is left alone.
    device: Option<Device>,
}

/// All input devices, behind one file descriptor that is readable while [`read`](Self::read) has work to do.
pub struct Devices {
    epoll: OwnedFd,
    timer: OwnedFd,
    is_active: bool,
    watch: Option<Watch>,
    known: BTreeMap<PathBuf, Known>,
    /// When to look again, after a change.
    settled: Option<Time>,
    /// The causes of failure that have been logged.
    warned: Vec<io::ErrorKind>,
    reports: Vec<Report>,
}

impl Devices {
    /// Opens no device yet.
    pub fn new() -> io::Result<Self> {
        let epoll = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        let timer = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK)?;
        let (known, warned, reports) = Default::default();
        let devices = Self { epoll, timer, is_active: false, watch: None, known, settled: None, warned, reports };
        devices.listen(&devices.timer)?;
        Ok(devices)
    }

    /// Opens and grabs every usable device, now and as more come; or closes them all, and cancels what was under way.
    pub fn set_active(&mut self, on: bool) {
        if on == std::mem::replace(&mut self.is_active, on) {
            return;
        }
        if on {
            self.watch = Watch::new(Path::new(FOLDER))
                .and_then(|watch| self.listen(&watch).map(|()| watch))
                .inspect_err(|error| tracing::warn!("input devices plugged in from now on will be missed: {error}"))
                .ok();
            self.look(false);
        } else {
            if let Some(watch) = self.watch.take() {
                self.stop_listening(&watch);
            }
            let known = std::mem::take(&mut self.known);
            known.into_values().filter_map(|known| known.device).for_each(|device| self.close(device));
            self.settled = None;
        }
        self.set_timer();
    }

    /// What has happened since the last call, oldest first. Never waits for an event.
    pub fn read(&mut self) -> Vec<Report> {
        // Before the reading, so that all that happened until then is in hand.
        let now = Time::monotonic();
        let mut gone = Vec::new();
        for (path, known) in &mut self.known {
            if known.device.as_mut().is_some_and(|device| device.read(now, &mut self.reports).is_err()) {
                gone.push(path.clone());
            }
        }
        gone.iter().for_each(|path| self.forget(path));
        if self.watch.as_mut().is_some_and(Watch::drain) {
            self.look(false);
        } else if self.settled.is_some_and(|settled| settled <= now) {
            self.look(true);
        }
        let mut reports = std::mem::take(&mut self.reports);
        reports.sort_by_key(|report| report.time);
        self.set_timer();
        reports
    }

    /// Brings `known` into line with the folder.
    fn look(&mut self, is_settled: bool) {
        self.settled = (!is_settled).then(|| Time::monotonic() + SETTLING);
        let files = folder::event_files(Path::new(FOLDER));
        let is_there = |path: &Path, inode| files.iter().any(|file| file.0 == path && file.1 == inode);
        let gone = self.known.iter().filter(|(path, known)| !is_there(path, known.inode));
        gone.map(|(path, _)| path.clone()).collect::<Vec<_>>().iter().for_each(|path| self.forget(path));

        for (path, inode) in files {
            if let Some(known) = self.known.get_mut(&path) {
                known.device.iter_mut().for_each(Device::identify);
                continue;
            }
            match self.open(&path) {
                Ok(device) => drop(self.known.insert(path, Known { inode, device })),
                // One warning does for all devices: most often it is a keyboard that nobody means to use.
                Err(error) if is_settled && !self.warned.contains(&error.kind()) => {
                    self.warned.push(error.kind());
                    tracing::warn!("input device {}: {}", path.display(), excuse(&error));
                }
                Err(_) => {}
            }
        }
    }

    fn open(&self, path: &Path) -> io::Result<Option<Device>> {
        let device = Device::open(path)?;
        if let Some(device) = &device {
            self.listen(device)?;
            tracing::info!("using {device} as {}", device.role());
        }
        Ok(device)
    }

    fn forget(&mut self, path: &Path) {
        if let Some(device) = self.known.remove(path).and_then(|known| known.device) {
            tracing::info!("{device} has gone");
            self.close(device);
        }
    }

    fn close(&mut self, device: Device) {
        self.stop_listening(&device);
        device.close(&mut self.reports);
    }

    fn listen(&self, source: impl AsFd) -> io::Result<()> {
        Ok(epoll::add(&self.epoll, source, epoll::EventData::new_u64(0), epoll::EventFlags::IN)?)
    }

    /// Closing is not enough while a child process that is starting has a copy.
    fn stop_listening(&self, source: impl AsFd) {
        epoll::delete(&self.epoll, source).ok();
    }

    /// This also clears a timer that has run out.
    fn set_timer(&self) {
        let deadlines = self.known.values().filter_map(|known| known.device.as_ref()?.deadline());
        // Zero would stop the timer.
        let at_once = (!self.reports.is_empty()).then_some(Time(1));
        let due = deadlines.chain(self.settled).chain(at_once).min().unwrap_or(Time::ZERO);
        let never = Timespec::default();
        let times = Itimerspec { it_interval: never, it_value: due.duration().try_into().unwrap_or(never) };
        // It fails only for a time that is not valid.
        timerfd_settime(&self.timer, TimerfdTimerFlags::ABSTIME, &times).ok();
    }
}

impl AsFd for Devices {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.epoll.as_fd()
    }
}

/// A line for each input device: its file, its name, and what it is taken for. Grabs none.
pub fn list_devices() -> Vec<String> {
    let line = |(path, _): (PathBuf, u64)| {
        let (name, verdict) = match Node::open(&path).and_then(|node| Ok((node.description()?, node))) {
            Ok((description, node)) => {
                let role = Role::of(&description);
                (node.name().to_owned(), role.map_or_else(|why| format!("left alone: {why}"), |role| role.to_string()))
            }
            Err(error) => (folder::public_name(&path), excuse(&error)),
        };
        format!("{} ({name}): {verdict}", path.display())
    };
    folder::event_files(Path::new(FOLDER)).into_iter().map(line).collect()
}

fn excuse(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::PermissionDenied => format!("no permission to open it. {JOIN_GROUP}"),
        _ => format!("cannot open it: {error}"),
    }
}
