//! Takes commits and draws frames, on whichever thread made it.

use std::collections::VecDeque;
use std::io;

use crate::batch::{Commit, Playhead, Program};
use crate::display::{self, Flip, Output, Route, Screen, Surface};
use crate::gpu::{self, Gpu, Style, Target};
use crate::resource::Bitmap;
use crate::units::{Rect, Region, Time, UVec2};

/// Buffers older than this are drawn whole.
const OLDEST_BUFFER: usize = 4;
/// These GPUs report no resets. While frames are drawn at all, everything is redrawn this often.
const REFRESH_PERIOD: Time = Time::from_millis(180_000);

/// Nothing more can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The display failed.
    #[error(transparent)]
    Display(#[from] display::Error),
    /// The GPU failed.
    #[error(transparent)]
    Gpu(#[from] gpu::Error),
    /// The thread could not start, or panicked.
    #[error("the render thread stopped unexpectedly")]
    Stopped,
}

impl Error {
    /// Whether the board lacked memory, or the bandwidth to scan the picture out. A lower quality may work.
    pub fn is_shortage(&self) -> bool {
        match self {
            Self::Gpu(error) => matches!(error, gpu::Error::OutOfMemory),
            Self::Display(display::Error::Egl(error)) => error.is_out_of_memory(),
            Self::Display(display::Error::Driver { cause, .. }) => {
                matches!(cause.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::StorageFull)
            }
            _ => false,
        }
    }

    /// Whether the driver would not take the mode, or the scaling. Another may work.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Display(display::Error::Refused(..)))
    }

    /// Whether the cause lies in the kernel or the screen, where a new process would meet it again.
    pub fn is_the_displays(&self) -> bool {
        matches!(self, Self::Display(error) if !matches!(error, display::Error::Egl(_)))
    }
}

/// Where frames go.
#[derive(Clone, Debug)]
pub enum Destination {
    /// A real screen.
    Display(Route),
    /// Nowhere.
    Headless {
        /// The panel's size.
        size: UVec2,
        /// How many buffers take turns, which is the age of each when it is drawn.
        buffers: usize,
    },
}

impl Destination {
    /// No screen, with two buffers as a display has.
    pub fn headless(size: UVec2) -> Self {
        Self::Headless { size, buffers: 2 }
    }
}

/// A GPU, an output, and the plan on it.
pub struct Renderer {
    gpu: Gpu,
    output: Box<dyn Output>,
    targets: Vec<Target>,
    frames: usize,
    waiting: VecDeque<Commit>,
    /// The place reached in the first waiting commit: an upload, and a row in it.
    progress: (usize, u32),
    playhead: Option<Playhead>,
    /// What has changed since the last frame.
    damage: Region,
    /// What changed in each recent frame, latest first.
    history: [Region; OLDEST_BUFFER],
    refresh_at: Time,
    /// The monotonic clock when the last frame's calls had been made.
    pub(super) drawn_at: Time,
    style: Style,
}

impl Renderer {
    /// Opens `destination`. The screen is not touched until the first frame.
    pub fn open(destination: Destination) -> Result<Self, Error> {
        let (output, buffers) = match destination {
            Destination::Display(route) => (display::open_kms(route)?, 1),
            Destination::Headless { size, buffers } => (display::open_headless(size)?, buffers),
        };
        let mut gpu = Gpu::new(|name| output.gl_function(name))?;
        let size = output.screen().size;
        let targets = match output.surface() {
            Surface::Window => vec![Target::window(size)],
            Surface::Offscreen => gpu.offscreen_targets(size, buffers)?,
        };
        Ok(Self {
            gpu,
            output,
            targets,
            frames: 0,
            waiting: VecDeque::new(),
            progress: (0, 0),
            playhead: None,
            damage: Rect::sized(size.as_vec2()).into(),
            history: Default::default(),
            refresh_at: Time::ZERO,
            drawn_at: Time::ZERO,
            style: Style::Normal,
        })
    }

    /// The screen.
    pub fn screen(&self) -> &Screen {
        self.output.screen()
    }

    /// The GPU.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The plan being drawn, at the moment of the last frame.
    pub fn playhead(&self) -> Option<&Playhead> {
        self.playhead.as_ref()
    }

    /// What changed in the last frame.
    pub fn last_damage(&self) -> &Region {
        &self.history[0]
    }

    /// Queues a commit. None is ever dropped.
    pub fn accept(&mut self, commit: Commit) {
        self.waiting.push_back(commit);
    }

    /// Whether a commit still has bytes to upload.
    pub fn is_behind(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Uploads about `share` bytes for each waiting commit, and moves on to each plan whose uploads are complete.
    ///
    /// With a fixed allowance, commits that came faster than it would pile up without end.
    /// No frame is in flight now, so no driver has to wait for one before it writes.
    pub fn catch_up(&mut self, share: usize) -> Result<(), Error> {
        let mut budget = share.saturating_mul(self.waiting.len());
        while let Some(commit) = self.waiting.front() {
            while let Some(upload) = commit.changes.uploads.get(self.progress.0) {
                if budget == 0 {
                    return Ok(());
                }
                if self.gpu.upload(upload, &mut self.progress.1, &mut budget)? {
                    self.progress = (self.progress.0 + 1, 0);
                }
            }
            self.progress = (0, 0);
            if let Some(Commit { plan, damage, changes }) = self.waiting.pop_front() {
                changes.releases.into_iter().for_each(|resource| self.gpu.release(resource));
                self.gpu.prepare(&plan, self.style)?;
                let before = self.playhead.as_ref();
                let on_screen = before.map_or(Time::ZERO, Playhead::time);
                let mut playhead = Playhead::new(plan, on_screen, before);
                // The new plan starts with its knobs as they are now, which the screen has yet to show.
                if let Some(before) = self.playhead.as_mut().filter(|before| before.is_turned()) {
                    self.damage.add_region(&before.advance(on_screen));
                    playhead.forget_layers();
                }
                self.playhead = Some(playhead);
                self.damage.add_region(&damage.at(on_screen));
                // Compiling must not wait for the motion that needs the shader.
                if self.gpu.has_rehearsals() && self.damage.is_empty() {
                    self.damage.add(Rect::sized(glam::Vec2::ONE));
                }
            }
        }
        Ok(())
    }

    /// Shows the picture at `time` and waits for its flip. Does nothing if the picture is the same as the last.
    pub fn frame(&mut self, time: Time) -> Result<Option<Flip>, Error> {
        self.frame_held_until(time, Time::ZERO)
    }

    /// The same, but no vblank shows it before the monotonic clock reads `not_before`.
    pub(super) fn frame_held_until(&mut self, time: Time, not_before: Time) -> Result<Option<Flip>, Error> {
        self.damage.add_region(&self.playhead.as_mut().map(|playhead| playhead.advance(time)).unwrap_or_default());
        if time >= self.refresh_at && !self.damage.is_empty() {
            self.refresh_at = time + REFRESH_PERIOD;
            self.redraw_everything();
        }
        // Also one that does not show yet, so that its first frame is there before its turn.
        self.gpu.show_frames(self.playhead.as_ref().map_or(&[], Playhead::videos))?;
        let Some(playhead) = self.playhead.as_mut().filter(|_| !self.damage.is_empty()) else { return Ok(None) };
        self.history.rotate_right(1);
        self.history[0] = std::mem::take(&mut self.damage);
        let age = match self.output.surface() {
            Surface::Window => self.output.buffer_age(),
            Surface::Offscreen if self.frames < self.targets.len() => 0,
            Surface::Offscreen => self.targets.len(),
        };
        let mut repair = Region::default();
        self.history.iter().take(age).for_each(|damage| repair.add_region(damage));
        let parts = playhead.parts_for(repair).filter(|_| (1..=OLDEST_BUFFER).contains(&age));
        if let Some(parts) = &parts {
            self.output.limit_drawing(parts.rects());
        }
        self.gpu.draw_layers(playhead);
        self.gpu.draw_screen(
            playhead,
            self.targets[self.frames % self.targets.len()],
            parts.as_ref().map(Region::rects),
        );
        (self.frames, self.drawn_at) = (self.frames + 1, Time::monotonic());
        Ok(Some(self.output.present(self.history[0].rects(), not_before)?))
    }

    /// The picture stays as it is until then, unless a commit comes.
    pub fn next_change(&self) -> Time {
        self.playhead.as_ref().map_or(Time::NEVER, Playhead::next_change)
    }

    /// The pixels of the last frame. It needs a headless destination.
    pub fn read(&mut self) -> Result<Bitmap, Error> {
        Ok(self.gpu.read(self.targets[self.frames.saturating_sub(1) % self.targets.len()])?)
    }

    /// Makes the next frame a whole one, with every layer drawn again.
    pub fn redraw_everything(&mut self) {
        self.damage = Rect::sized(self.screen().size.as_vec2()).into();
        self.playhead.iter_mut().for_each(Playhead::forget_layers);
    }

    /// Draws in `style` from now on.
    pub fn set_style(&mut self, style: Style) -> Result<(), Error> {
        self.style = style;
        Ok(self.playhead.as_ref().map_or(Ok(()), |playhead| self.gpu.prepare(playhead.plan(), style))?)
    }

    /// See [`Gpu::rehearse_still_shaders`].
    pub fn rehearse_still_shaders(&mut self) -> Result<(), Error> {
        Ok(self.gpu.rehearse_still_shaders()?)
    }

    /// See [`Gpu::try_program`].
    pub fn try_program(&mut self, program: &Program) -> Result<(), Error> {
        Ok(self.gpu.try_program(program)?)
    }
}
