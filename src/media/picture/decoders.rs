//! Keeps the helper processes, and shares the machine's memory among them.

use std::num::NonZero;
use std::path::{self, Path};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::helper::Helper;
pub use super::helper::wire::DecodeLimits;
use super::{Picture, PictureError, PictureFile, PictureRequest};
use crate::media::process::bytes_in;

const MOST_HELPERS: usize = 4;
/// There is a further helper only if each gets this much.
const AMPLE_MEMORY: usize = 512 << 20;
const MOST_MEMORY: usize = 1 << 30;
const TIME: Duration = Duration::from_secs(30);
/// A file that took too long is not tried again for this long, or it would hold up each pass of its playlist.
const GRUDGE: Duration = Duration::from_secs(3600);

/// Processes that decode pictures. They start when first needed, and end when this is dropped or the program ends.
pub struct Decoders {
    limits: DecodeLimits,
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    /// A place for each helper that is not at work. It is empty until one has been started.
    idle: Vec<Option<Helper>>,
    /// Each file, with when it was written.
    too_slow: FxHashMap<(PictureFile, SystemTime), Instant>,
}

impl Decoders {
    /// Up to `count` processes, each within `limits`.
    pub fn new(count: NonZero<usize>, limits: DecodeLimits) -> Self {
        let state = State { idle: (0..count.get()).map(|_| None).collect(), too_slow: FxHashMap::default() };
        Self { limits, state: Mutex::new(state), freed: Condvar::new() }
    }

    /// As suits a machine with `memory` bytes, of which they may take a third together.
    pub fn for_machine(memory: usize) -> Self {
        let (allowance, cores) = (memory / 3, thread::available_parallelism().map_or(1, NonZero::get));
        let count =
            NonZero::new((allowance / AMPLE_MEMORY).min(cores).min(MOST_HELPERS)).unwrap_or(NonZero::<usize>::MIN);
        Self::new(count, DecodeLimits { memory: (allowance / count).min(MOST_MEMORY), time: TIME })
    }

    /// Those that every scene in this program uses.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Decoders> = LazyLock::new(|| Decoders::for_machine(real_memory()));
        &SHARED
    }

    /// What one picture may take.
    pub fn limits(&self) -> DecodeLimits {
        self.limits
    }

    /// Reads, decodes, crops and shrinks a picture, and turns it upright. Waits for a helper to be free.
    pub fn load(&self, request: &PictureRequest) -> Result<Picture, PictureError> {
        self.with_file(&request.file, |helper, file| helper.load(PictureRequest { file, ..*request }))
    }

    pub(super) fn measure(&self, file: &PictureFile) -> Result<Vec2, PictureError> {
        self.with_file(file, Helper::measure)
    }

    pub(super) fn count_pages(&self, pdf: &PictureFile) -> Result<u32, PictureError> {
        self.with_file(pdf, Helper::count_pages)
    }

    pub(super) fn can_decode_heic(&self) -> Result<(), PictureError> {
        self.with_helper(Helper::can_decode_heic)
    }

    fn with_file<T>(
        &self,
        file: &PictureFile,
        work: impl FnOnce(&mut Helper, PictureFile) -> Result<T, PictureError>,
    ) -> Result<T, PictureError> {
        // The program may have changed its folder since the helper started.
        let file = PictureFile { path: path::absolute(&file.path)?.into(), ..*file };
        let attempt = (file.clone(), file.path.metadata()?.modified()?);
        self.state().too_slow.retain(|_, when| when.elapsed() < GRUDGE);
        if self.state().too_slow.contains_key(&attempt) {
            return Err(PictureError::TooSlow(self.limits.time.as_secs()));
        }
        let result = self.with_helper(|helper| work(helper, file));
        if let Err(PictureError::TooSlow(_)) = result {
            self.state().too_slow.insert(attempt, Instant::now());
        }
        result
    }

    fn with_helper<T>(&self, work: impl FnOnce(&mut Helper) -> Result<T, PictureError>) -> Result<T, PictureError> {
        let free = self.freed.wait_while(self.state(), |state| state.idle.is_empty());
        let mut place = free.unwrap_or_else(PoisonError::into_inner).idle.pop().flatten();
        let result = match place.take().filter(Helper::is_waiting).map_or_else(|| Helper::start(self.limits), Ok) {
            Ok(helper) => work(place.insert(helper)),
            Err(error) => Err(PictureError::NoHelper(error.to_string())),
        };
        self.state().idle.push(place);
        self.freed.notify_one();
        result
    }

    fn state(&self) -> MutexGuard<'_, State> {
        crate::sync::lock(&self.state)
    }
}

/// The machine's, or the limit of a container or service if that is lower.
fn real_memory() -> usize {
    const SMALLEST_BOARD: usize = 512 << 20;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = Path::new(groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default());
    let limit = |group| fs::read_to_string(Path::new("/sys/fs/cgroup").join(group).join("memory.max")).ok();
    let limits = group.ancestors().filter_map(|group| limit(group)?.trim().parse().ok());
    limits.fold(bytes_in("/proc/meminfo", "MemTotal:").unwrap_or(SMALLEST_BOARD), usize::min)
}
