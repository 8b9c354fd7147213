//! The threads that decode and typeset, so that neither the main nor the render thread reads a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use crate::media::{
    Picture, PictureError, PictureFile, PictureRequest, ShapedText, TextExtent, TextRequest, TextStyle, Timetable,
    Typesetter, load_picture, measure_picture,
};
use crate::resource::{Bitmap, Tiles};
use crate::units::{Rect, UVec2, Vec2};

/// Each hands its jobs to a helper process, and cuts what comes back into tiles.
const MOST_DECODERS: usize = 2;
const DECODER_NICENESS: i32 = 10;

/// A picture to decode and cut into tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PictureJob {
    pub(super) request: PictureRequest,
    /// The corners of the part of its box that can be seen, if that is not all.
    pub(super) seen: Option<[UVec2; 2]>,
    pub(super) max_side: u32,
}

/// What a decoder is asked for.
pub(super) enum PictureTask {
    /// With the bytes that the picture may take this time.
    Load(PictureJob, usize),
    Measure(PictureFile),
}

impl PictureTask {
    fn run(self) -> Done {
        match self {
            Self::Load(job, most_bytes) => Done::Picture(job.clone(), guarded(|| job.run(most_bytes))),
            Self::Measure(file) => Done::PictureSize(file.clone(), guarded(|| measure_picture(&file))),
        }
    }
}

/// A [`Picture`] in tiles.
pub(super) struct CutPicture {
    pub(super) frames: Vec<Tiles<Bitmap>>,
    pub(super) timetable: Option<Timetable>,
    pub(super) shown: UVec2,
    pub(super) natural: Vec2,
    pub(super) crop: Rect,
    pub(super) reduced: bool,
}

impl PictureJob {
    fn run(&self, most_bytes: usize) -> Result<CutPicture, PictureError> {
        /// In pixels and again in texels: for rounding, and for what the filter reads.
        const REACH: f32 = 2.0;
        let request = PictureRequest { most_bytes, ..self.request.clone() };
        let Picture { frames, timetable, shown, natural, crop, reduced } = load_picture(&request)?;
        let frame = UVec2::new(request.width.unwrap_or(shown.x), request.height.unwrap_or(shown.y));
        let margin = (frame.as_vec2() - shown.as_vec2()) / 2.0;
        let texel = |pixel: Vec2| crop.min + (pixel - margin) * crop.size() / shown.as_vec2();
        let wanted = self.seen.map_or(Rect::EVERYTHING, |[min, max]| Rect {
            min: texel(min.as_vec2() - REACH) - REACH,
            max: texel(max.as_vec2() + REACH) + REACH,
        });
        let frames = frames.into_iter().map(|frame| Tiles::cut(frame, wanted, self.max_side)).collect();
        Ok(CutPicture { frames, timetable, shown, natural, crop, reduced })
    }
}

/// A text to draw, or only to measure.
pub(super) enum TextJob {
    Set(TextRequest),
    Measure((Arc<str>, TextStyle)),
}

/// A finished job. An error is its message.
pub(super) enum Done {
    Picture(PictureJob, Result<CutPicture, String>),
    PictureSize(PictureFile, Result<Vec2, String>),
    /// The reel of that number has its first frame, has failed, or has gone.
    Reel(u64),
    Text(TextRequest, Result<ShapedText, String>),
    Extent((Arc<str>, TextStyle), Result<Box<TextExtent>, String>),
}

/// The threads end when this is dropped.
pub(super) struct Workers {
    pub(super) pictures: Sender<PictureTask>,
    /// Text has its own thread, so that a clock never waits behind a photo.
    pub(super) texts: Sender<TextJob>,
    pub(super) done: Receiver<Done>,
    /// Makes what another thread reports with.
    pub(super) reporter: Box<dyn Fn() -> Box<dyn Fn(Done) -> bool + Send>>,
}

impl Workers {
    /// `wake` is called on a worker after each job.
    pub(super) fn start(wake: impl Fn() + Clone + Send + 'static) -> io::Result<Self> {
        let (finished, done) = mpsc::channel();
        let report = move |result| finished.send(result).map(|()| wake()).is_ok();
        let (pictures, picture_jobs) = mpsc::channel::<PictureTask>();
        let picture_jobs = Arc::new(Mutex::new(picture_jobs));
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_DECODERS) {
            let (jobs, report) = (picture_jobs.clone(), report.clone());
            thread::Builder::new().name("decode".into()).spawn(move || {
                // On Linux this lowers only the one thread.
                _ = rustix::process::nice(DECODER_NICENESS);
                while let Some(task) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                    if !report(task.run()) {
                        break;
                    }
                }
            })?;
        }
        let for_others = report.clone();
        let reporter = Box::new(move || Box::new(for_others.clone()) as _);
        let (texts, text_jobs) = mpsc::channel::<TextJob>();
        thread::Builder::new().name("typeset".into()).spawn(move || {
            // Made at the first job, so that a show without text never lists the system's fonts.
            let mut typesetter = None;
            for job in text_jobs {
                let typesetter = typesetter.get_or_insert_with(Typesetter::new);
                let done = match job {
                    TextJob::Set(request) => Done::Text(request.clone(), guarded(|| typesetter.set(&request))),
                    TextJob::Measure(it) => {
                        Done::Extent(it.clone(), guarded(|| typesetter.measure(&it.0, &it.1).map(Box::new)))
                    }
                };
                if !report(done) {
                    break;
                }
            }
        })?;
        Ok(Self { pictures, texts, done, reporter })
    }
}

/// A job that panics fails like any other, or its item would wait for ever.
fn guarded<T, E: ToString>(job: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|_| "reading it crashed".to_owned())?.map_err(|error| error.to_string())
}
