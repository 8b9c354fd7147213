//! What `check` and `bench` say of a show's videos.

use std::any::Any;
use std::io::{self, Write};
use std::path::Path;

use placard::board::Board;
use placard::media::{ClipInfo, VideoSource};
use placard::scene::Item;
use placard::scene::items::{Playlist, Video};

/// Each file among `items`, once.
pub(super) fn clips(items: &[Item]) -> Vec<(&Path, &ClipInfo)> {
    let (mut found, mut pending): (Vec<(&Path, &ClipInfo)>, Vec<_>) = (Vec::new(), items.iter().collect());
    while let Some(item) = pending.pop() {
        let kind = &*item.kind as &dyn Any;
        if let Some(Video { source: VideoSource::File(file), info: Some(info), .. }) = kind.downcast_ref() {
            found.push((&file.path, info));
        }
        pending.extend(kind.downcast_ref().map_or(&[][..], Playlist::entries).iter().map(|entry| &entry.item));
        pending.extend(item.contents());
    }
    found.sort_by_key(|&(path, _)| path);
    found.dedup_by_key(|&mut (path, _)| path);
    found
}

/// Names those that `board` cannot decode in hardware, each with the command that converts it.
pub(super) fn warn(items: &[Item], board: &Board, out: &mut impl Write) -> io::Result<()> {
    let Some(decoders) = &board.decoders else { return Ok(()) };
    let encoder = if decoders.contains(&"hevc") && !decoders.contains(&"h264") { "libx265" } else { "libx264" };
    for (path, ClipInfo { codec, bit_depth, size, .. }) in clips(items) {
        // Every H.264 decoder on these boards takes 8 bits, and a Pi's no more than 1080p.
        let is_beyond =
            codec == "h264" && (*bit_depth > 8 || board.name.starts_with("pi") && size.max_element() > 1920);
        if decoders.contains(&codec.as_str()) && !is_beyond && size.max_element() <= board.max_texture_side {
            continue;
        }
        let (name, copy) = (path.display(), path.with_extension(format!("{}.mp4", board.name)));
        writeln!(
            out,
            "warning: {} cannot decode {name} in hardware ({codec}, {}x{}, {bit_depth} bits). Convert it:",
            board.name, size.x, size.y
        )?;
        let scale = "scale='min(1920,iw)':'min(1920,ih)':force_original_aspect_ratio=decrease:force_divisible_by=2";
        writeln!(
            out,
            "  ffmpeg -i {} -vf \"{scale}\" -pix_fmt yuv420p -c:v {encoder} -c:a aac {}",
            in_shell(path),
            in_shell(&copy)
        )?;
    }
    Ok(())
}

/// As one word, which ffmpeg takes for a file whatever it starts with.
fn in_shell(path: &Path) -> String {
    format!("'{}'", Path::new(".").join(path).components().as_path().display().to_string().replace('\'', r"'\''"))
}
