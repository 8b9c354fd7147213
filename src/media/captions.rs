//! Reads subtitles in WebVTT, and SubRip's, which differ only in trifles.

use std::sync::Arc;

use html5gum::{Token, Tokenizer};

use crate::units::Time;

/// Words that show from one time of a video until another.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// When they come.
    pub start: Time,
    /// When they go.
    pub end: Time,
    /// With no markup.
    pub text: Arc<str>,
}

/// The captions of a file, in order. Where cues overlap they are shown together. An error is the number of its line.
pub fn read_captions(text: &str) -> Result<Vec<Caption>, usize> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut lines, mut cues) = (text.lines().zip(1_usize..).peekable(), Vec::new());
    while let Some((line, number)) = lines.next() {
        let Some((start, rest)) = line.split_once("-->") else { continue };
        let (start, end) = time(start).zip(rest.split_whitespace().next().and_then(time)).ok_or(number)?;
        let words = std::iter::from_fn(|| lines.next_if(|(line, _)| !line.trim().is_empty() && !line.contains("-->")));
        let text = plain(&words.map(|(line, _)| line.trim()).collect::<Vec<_>>().join("\n"));
        cues.extend((start < end && !text.trim().is_empty()).then(|| Caption { start, end, text: text.into() }));
    }
    Ok(without_overlaps(cues))
}

/// `01:02.500`, or with hours before.
fn time(text: &str) -> Option<Time> {
    let parts =
        text.trim().split(':').map(|part| part.replace(',', ".").parse::<f64>().ok().filter(|part| *part >= 0.0));
    let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| (2..=3).contains(&parts.len()))?;
    Some(Time::from_secs(parts.into_iter().fold(0.0, |seconds, part| 60.0 * seconds + part)))
}

fn plain(marked_up: &str) -> String {
    // A time within a cue is a tag here, though HTML would take it for text.
    let pieces = marked_up.split('<').enumerate().map(|(index, piece)| match piece.split_once('>') {
        Some((_, after)) if index > 0 => after,
        _ => piece,
    });
    let text = |token| {
        if let Ok(Token::String(text)) = token { String::from_utf8_lossy(&text).into_owned() } else { String::new() }
    };
    Tokenizer::new(&pieces.collect::<String>()).map(text).collect()
}

fn without_overlaps(mut cues: Vec<Caption>) -> Vec<Caption> {
    const MOST_AT_ONCE: usize = 4;
    cues.sort_by_key(|cue| cue.start);
    let mut edges: Vec<_> = cues.iter().flat_map(|cue| [cue.start, cue.end]).collect();
    edges.sort_unstable();
    edges.dedup();
    let (mut coming, mut up) = (cues.iter().peekable(), Vec::<&Caption>::new());
    let stretch = |&[start, end]: &[Time; 2]| {
        up.retain(|cue| cue.end > start);
        up.extend(std::iter::from_fn(|| coming.next_if(|cue| cue.start <= start)));
        up.drain(..up.len().saturating_sub(MOST_AT_ONCE));
        let lines: Vec<&str> = up.iter().map(|cue| &*cue.text).collect();
        (!lines.is_empty()).then(|| Caption { start, end, text: lines.join("\n").into() })
    };
    edges.array_windows().filter_map(stretch).collect()
}
