//! A reel's thread: it passes frames one way and orders the other, and notices a helper that hangs.

use std::mem;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::Ordering;

use rustix::event::{EventfdFlags, eventfd};

use super::{ReelRequest, ReelState, Shared};
use crate::media::video::frames::Frames;
use crate::media::video::helper::{Helper, LONG_PATIENCE, PATIENCE};
use crate::media::video::wire::{self, Order, Outline, Report, SLOTS, Sound};
use crate::media::{ClipInfo, VideoError};
use crate::sync::lock;
use crate::units::Time;

struct Run<'a> {
    shared: &'a Shared,
    wake: &'a dyn Fn(),
    helper: &'a Helper,
    frames: Frames,
    /// It waits here for the first frame.
    info: Option<ClipInfo>,
    sound: Sound,
    lent: usize,
    has_ended: bool,
    /// For the helper's next word, and for its first frame.
    deadline: Time,
    loading_deadline: Time,
}

pub(super) fn run(request: ReelRequest, shared: &Shared, wake: &dyn Fn()) {
    let (outcome, helper) = match Helper::take() {
        Ok(helper) => (Run::new(shared, wake, &helper).play(request), Some(helper)),
        Err(error) => (Err(error), None),
    };
    shared.feed.end();
    let is_broken = matches!(outcome, Err(VideoError::Hung | VideoError::Crashed));
    if let Err(error) = outcome {
        shared.set(ReelState::Failed(error));
        wake();
    }
    if let Some(helper) = helper.filter(|_| !is_broken) {
        helper.give_back();
    }
}

impl<'a> Run<'a> {
    fn new(shared: &'a Shared, wake: &'a dyn Fn(), helper: &'a Helper) -> Self {
        let now = Time::monotonic();
        Self {
            shared,
            wake,
            helper,
            frames: Frames::default(),
            info: None,
            sound: Sound::default(),
            lent: 0,
            has_ended: false,
            deadline: now + PATIENCE,
            loading_deadline: now + LONG_PATIENCE,
        }
    }

    /// Until the reel is dropped or fails. The last frame comes early, and the sound has to go on after it.
    fn play(mut self, request: ReelRequest) -> Result<(), VideoError> {
        let bell = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK);
        let bell = bell.map_err(|error| VideoError::CannotStart(error.to_string()))?;
        let bell = self.shared.mailbox.bell.get_or_init(|| bell);
        let has_sound = request.has_sound;
        self.helper.send(&Order::Play(request))?;
        while self.forward_mail()? && (has_sound || !self.has_ended) {
            let owes_frame = self.lent < SLOTS && !self.has_ended;
            let deadline = if owes_frame { self.deadline.min(self.loading_deadline) } else { Time::NEVER };
            let [has_report, has_mail] = wire::wait([self.helper.socket(), bell.as_fd()], deadline);
            if has_mail {
                _ = rustix::io::read(bell, &mut [0; 8]);
            }
            let now = Time::monotonic();
            if now >= self.loading_deadline || (now >= deadline && !has_report) {
                return Err(VideoError::Hung);
            }
            if has_report || !owes_frame {
                self.deadline = now + PATIENCE;
            }
            if has_report {
                match self.hear() {
                    Err(_) if self.has_ended => return Ok(()),
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }

    /// Says whether the reel is still wanted.
    fn forward_mail(&mut self) -> Result<bool, VideoError> {
        let mut mail = lock(&self.shared.mailbox.mail);
        let (released, sound, is_dropped) = (mem::take(&mut mail.released), mail.sound, mail.is_dropped);
        drop(mail);
        if is_dropped {
            return Ok(false);
        }
        for time in released {
            self.lent -= 1;
            self.helper.send(&Order::Release(time))?;
        }
        if mem::replace(&mut self.sound, sound) != sound {
            self.helper.send(&Order::Sound(sound))?;
        }
        Ok(true)
    }

    fn hear(&mut self) -> Result<(), VideoError> {
        let is_loading = self.loading_deadline < Time::NEVER;
        match self.helper.receive()? {
            (Report::Busy, _) => {}
            (Report::Info(info), _) if is_loading => self.info = Some(info),
            (Report::Frame(outline), file) if self.lent < SLOTS && (self.info.is_some() || !is_loading) => {
                self.push(outline, file)?;
            }
            (Report::Ended, _) if !is_loading => {
                self.has_ended = true;
                self.shared.feed.end();
            }
            (Report::Failed(error), _) => return Err(error),
            _ => return Err(VideoError::Crashed),
        }
        Ok(())
    }

    fn push(&mut self, outline: Outline, file: Option<OwnedFd>) -> Result<(), VideoError> {
        let (mailbox, time) = (self.shared.mailbox.clone(), outline.time);
        self.shared.copied_bytes.fetch_add(outline.copied_bytes, Ordering::Relaxed);
        let release = move || mailbox.post(|mail| mail.released.push(time));
        self.shared.feed.push(self.frames.accept(outline, file, release).ok_or(VideoError::Crashed)?);
        self.lent += 1;
        if let Some(info) = self.info.take() {
            self.loading_deadline = Time::NEVER;
            self.shared.set(ReelState::Ready(info));
            (self.wake)();
        }
        Ok(())
    }
}
