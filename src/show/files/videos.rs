//! The clips, streams and subtitles that a show names.

use std::path::Path;
use std::sync::Arc;

use super::{Files, spelling, unreachable};
use crate::document::{Fault, Field, quoted_path};
use crate::media::{self, Caption, ClipInfo, PictureFile, VideoSource};
use crate::show::disk::Found;
use crate::show::verify::cannot_show;

const STREAM_SCHEMES: [&str; 4] = ["rtsp", "rtsps", "http", "https"];
const MAX_SUBTITLE_BYTES: u64 = 4 << 20;

impl<'a> Files<'a> {
    /// The video that `source` names, with what a file holds. A stream is not tried until it plays.
    pub(in crate::show) fn video(&mut self, source: Field<'a>) -> Option<(VideoSource, Option<ClipInfo>)> {
        let text = spelling(source)?.trim();
        if let Some((scheme, _)) = text.split_once("://") {
            if url::Url::parse(text).is_err() || !STREAM_SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme))
            {
                return source.fail(Fault::new(
                    "this is not the address of a stream",
                    "write one for RTSP or HLS, such as `rtsp://camera/live`",
                ));
            }
            return Some((VideoSource::Stream(text.into()), None));
        }
        let file = self.file(source)?;
        let info =
            self.clip(&file).map_err(|cause| self.unusable(Some(source), cannot_show(&file.path, &cause))).ok()?;
        Some((VideoSource::File(file), Some(info)))
    }

    pub(in crate::show) fn clip(&mut self, file: &PictureFile) -> Result<ClipInfo, String> {
        self.disk.clip(file)
    }

    /// The video plays on without them if they cannot be read.
    pub(in crate::show) fn captions(&mut self, source: Field<'a>) -> Option<Arc<[Caption]>> {
        let file = self.file(source)?;
        let fault = |cause| Fault::bare(format!("cannot use the subtitles {}: {cause}", quoted_path(&file.path)));
        self.disk.captions(&file, read_captions).map_err(|cause| self.unusable(Some(source), fault(cause))).ok()
    }

    fn file(&mut self, source: Field<'a>) -> Option<PictureFile> {
        let path = self.resolve(source)?;
        let fault = match self.disk.find(&path) {
            Found::File(version) => return Some(PictureFile { path: path.into(), version, page: 0 }),
            Found::Unfinished => return None,
            Found::Nothing(error) => unreachable(&path, error, Some(source)),
            Found::Folder | Found::Other => {
                Fault::new(format!("{} is not a file", quoted_path(&path)), "name one; `type: folder` plays a folder")
            }
        };
        self.unusable(Some(source), fault);
        None
    }
}

fn read_captions(path: &Path) -> Result<Arc<[Caption]>, String> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SUBTITLE_BYTES) {
        return Err(format!("the file is larger than {} MiB", MAX_SUBTITLE_BYTES >> 20));
    }
    let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    match media::read_captions(&text) {
        _ if is_garbled => Err("it is not in UTF-8; save it again as that".into()),
        Err(line) => Err(format!("line {line} should have times such as `00:01.000 --> 00:04.000`")),
        Ok(captions) if captions.is_empty() => Err("it has no cues; export it as WebVTT".into()),
        Ok(captions) => Ok(captions.into()),
    }
}
