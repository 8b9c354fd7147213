//! Questions for a helper that need no playing.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::helper::{Helper, PATIENCE};
use super::wire::{Order, Report};
use super::{ClipInfo, ReelRequest, VideoError, VideoSource};
use crate::media::PictureFile;
use crate::sync::lock;
use crate::units::Time;

const MOST_REMEMBERED: usize = 2048;

/// The newest is last.
static KNOWN: Mutex<VecDeque<(PictureFile, Result<ClipInfo, VideoError>)>> = Mutex::new(VecDeque::new());

/// What a file holds. Its first frame is decoded to find out, and the answer is kept for this version of the file.
pub fn probe_clip(file: &PictureFile) -> Result<ClipInfo, VideoError> {
    if let Some((_, answer)) = lock(&KNOWN).iter().find(|(known, _)| known == file) {
        return answer.clone();
    }
    let source = VideoSource::File(file.clone());
    let order = Order::Play(ReelRequest { source, loops: false, from: Time::ZERO, has_sound: false });
    let answer = ask(&order, |report| if let Report::Info(info) = report { Some(info) } else { None });
    // Other faults can pass with no change to the file.
    if matches!(answer, Ok(_) | Err(VideoError::NotVideo | VideoError::Damaged(_) | VideoError::TooLarge)) {
        let mut known = lock(&KNOWN);
        if known.len() == MOST_REMEMBERED {
            known.pop_front();
        }
        known.push_back((file.clone(), answer.clone()));
    }
    answer
}

/// For each codec that can be played: its name, the element that decodes it, and whether that is hardware.
pub fn video_decoders() -> Result<Vec<(String, String, bool)>, VideoError> {
    ask(&Order::ListDecoders, |report| if let Report::Decoders(list) = report { Some(list) } else { None })
}

fn ask<T>(order: &Order, read: impl Fn(Report) -> Option<T>) -> Result<T, VideoError> {
    let helper = Helper::take()?;
    helper.send(order)?;
    let deadline = Time::monotonic() + PATIENCE * 2;
    let answer = loop {
        match helper.receive_by(deadline)? {
            Report::Busy => {}
            Report::Failed(error) => break Err(error),
            report => break Ok(read(report).ok_or(VideoError::Crashed)?),
        }
    };
    helper.give_back();
    answer
}
