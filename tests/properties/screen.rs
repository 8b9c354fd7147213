//! A renderer that serves round after round, since compiling its shaders costs more than drawing.

use std::path::PathBuf;

use placard::batch::{Batcher, Commit, MotionPath};
use placard::graph::Graph;
use placard::render::{Destination, Renderer};
use placard::resource::{Bitmap, Changes, Resource, Upload};
use placard::units::{Color, Time, UVec2};

use crate::world::World;

pub(crate) const PATHS: [MotionPath; 3] = [MotionPath::Cheapest, MotionPath::Shader, MotionPath::Groups];

pub(crate) fn batcher(size: UVec2, path: MotionPath) -> Batcher {
    Batcher::new(size, 2048).with_path(path)
}

pub(crate) struct Screen {
    pub(crate) renderer: Renderer,
    pub(crate) size: UVec2,
    made: Vec<Resource>,
}

/// What an upload makes, if it does more than fill.
pub(crate) fn made_by(upload: &Upload) -> Option<Resource> {
    match *upload {
        Upload::Texture { id, .. } => Some(Resource::Texture(id)),
        Upload::Buffer { id, .. } => Some(Resource::Buffer(id)),
        Upload::Texels { .. } | Upload::Evict(_) => None,
    }
}

impl Screen {
    /// A thread can have only one at a time.
    pub(crate) fn open(size: UVec2, buffers: usize) -> Self {
        Self { renderer: Renderer::open(Destination::Headless { size, buffers }).unwrap(), size, made: Vec::new() }
    }

    pub(crate) fn accept(&mut self, commit: Commit) {
        self.made.extend(commit.changes.uploads.iter().filter_map(made_by));
        self.renderer.accept(commit);
    }

    pub(crate) fn load(&mut self, commit: Commit) {
        self.accept(commit);
        self.renderer.catch_up(usize::MAX).unwrap();
    }

    /// Compiles `world` with a new batcher, and takes that plan.
    pub(crate) fn load_afresh(&mut self, world: &mut World, path: MotionPath, now: Time) {
        self.load(world.compile(&mut batcher(self.size, path), now));
        self.renderer.redraw_everything();
    }

    /// The picture at `time`, drawing only what has changed.
    pub(crate) fn picture(&mut self, time: Time) -> Bitmap {
        self.renderer.frame(time).unwrap();
        self.renderer.read().unwrap()
    }

    pub(crate) fn whole_picture(&mut self, time: Time) -> Bitmap {
        self.renderer.redraw_everything();
        self.picture(time)
    }

    /// Releases all that the last round left behind.
    pub(crate) fn clear(&mut self) {
        let changes = Changes { uploads: Vec::new(), releases: std::mem::take(&mut self.made) };
        self.load(batcher(self.size, MotionPath::Cheapest).compile(&Graph::new(Color::BLACK), Time::ZERO, changes));
        self.renderer.redraw_everything();
    }
}

/// Writes both pictures to the temporary folder, and says where.
pub(crate) fn keep(seed: u64, drawn: &Bitmap, expected: &Bitmap) -> String {
    let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
    let [drawn, expected] = [("drawn", drawn), ("expected", expected)].map(|(name, bitmap)| -> PathBuf {
        let path = std::env::temp_dir().join(format!("placard-{test}-{seed}-{name}.png"));
        image::save_buffer(&path, &bitmap.pixels, bitmap.size.x, bitmap.size.y, image::ColorType::Rgba8).unwrap();
        path
    });
    format!("see {} and {}", drawn.display(), expected.display())
}

/// The first pixel in which a colour channel differs by more than `levels`.
pub(crate) fn difference(drawn: &Bitmap, expected: &Bitmap, levels: u8) -> Option<String> {
    if drawn == expected {
        return None;
    }
    let pairs = drawn.pixels.as_chunks::<4>().0.iter().zip(expected.pixels.as_chunks::<4>().0);
    let (index, (got, wanted)) = (0..)
        .zip(pairs)
        .find(|(_, (got, wanted))| (0..3).any(|channel| got[channel].abs_diff(wanted[channel]) > levels))?;
    Some(format!("pixel {},{} is {got:?} and not {wanted:?}", index % drawn.size.x, index / drawn.size.x))
}
