//! The threads that decode and typeset, so that neither the main nor the render thread reads a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use crate::media::{Picture, PictureRequest, ShapedText, TextRequest, Typesetter, load_picture};

/// Each holds a whole decoded photo, so more would strain a small board's memory.
const MOST_DECODERS: usize = 2;
const DECODER_NICENESS: i32 = 10;

/// A finished job. An error is its message.
pub(super) enum Done {
    Picture(PictureRequest, Result<Picture, String>),
    Text(TextRequest, Result<ShapedText, String>),
}

/// The threads end when this is dropped.
pub(super) struct Workers {
    pub(super) pictures: Sender<PictureRequest>,
    /// Text has its own thread, so that a clock never waits behind a photo.
    pub(super) texts: Sender<TextRequest>,
    pub(super) done: Receiver<Done>,
}

impl Workers {
    /// `wake` is called on a worker after each job.
    pub(super) fn start(wake: impl Fn() + Clone + Send + 'static) -> io::Result<Self> {
        let (finished, done) = mpsc::channel();
        let report = move |result| finished.send(result).map(|()| wake()).is_ok();
        let (pictures, picture_jobs) = mpsc::channel::<PictureRequest>();
        let picture_jobs = Arc::new(Mutex::new(picture_jobs));
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_DECODERS) {
            let (jobs, report) = (picture_jobs.clone(), report.clone());
            thread::Builder::new().name("decode".into()).spawn(move || {
                // On Linux this lowers only the one thread.
                _ = rustix::process::nice(DECODER_NICENESS);
                while let Some(request) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                    let picture = guarded(|| load_picture(&request));
                    if !report(Done::Picture(request, picture)) {
                        break;
                    }
                }
            })?;
        }
        let (texts, text_jobs) = mpsc::channel::<TextRequest>();
        thread::Builder::new().name("typeset".into()).spawn(move || {
            // Made at the first job, so that a show without text never lists the system's fonts.
            let mut typesetter = None;
            for request in text_jobs {
                let text = guarded(|| typesetter.get_or_insert_with(Typesetter::new).set(&request));
                if !report(Done::Text(request, text)) {
                    break;
                }
            }
        })?;
        Ok(Self { pictures, texts, done })
    }
}

/// A job that panics fails like any other, or its item would wait for ever.
fn guarded<T, E: ToString>(job: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|_| "reading it crashed".to_owned())?.map_err(|error| error.to_string())
}
