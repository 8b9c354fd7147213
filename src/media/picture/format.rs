//! What a file holds, by its first bytes or by its name.

use std::path::Path;

use super::error::PictureError;

const PICTURE_EXTENSIONS: &[&str] = &[
    "apng", "avif", "bmp", "gif", "heic", "heif", "hif", "jfif", "jpe", "jpeg", "jpg", "pdf", "pjpeg", "png", "svg",
    "svgz", "tif", "tiff", "webp",
];
const VIDEO: &str = "this kind of video is not played; convert it to MP4, and name it so";
const DOCUMENT: &str = "an office document is not read; export it as PDF, and each page becomes a slide";
const RAW: &str = "a camera's raw file is not read; export it as JPEG or PNG";
const VIDEO_EXTENSIONS: &[&str] = &["m4v", "mkv", "mov", "mp4", "webm"];
const RAW_EXTENSIONS: &[&str] = &["arw", "cr2", "cr3", "dng", "nef", "orf", "pef", "raf", "rw2"];
/// What people expect to see, and what to tell them.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["pot", "potx", "pps", "ppsm", "ppsx", "ppt", "pptm", "pptx"],
        "a PowerPoint file is not read; export it as PDF (File > Export), and each page becomes a slide",
    ),
    (&["doc", "docx", "key", "odg", "odp", "odt", "pages"], DOCUMENT),
    (&["3gp", "avi", "mpeg", "mpg", "mts", "ogv", "ts", "wmv"], VIDEO),
    (RAW_EXTENSIONS, RAW),
    (&["emf", "eps", "indd", "jp2", "jxl", "psd", "wmf", "xcf"], "this format is not read; export it as JPEG or PNG"),
];

const START_OF_SCAN: u8 = 0xda;
const HUFFMAN_TABLES: u8 = 0xc4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Jpeg,
    Png,
    Gif,
    WebP,
    Bmp,
    Tiff,
    /// HEIC or AVIF.
    Heif,
    Svg,
    Pdf,
}

impl Format {
    /// The content decides, wherever it can.
    pub(super) fn of(start: &[u8], path: &Path) -> Result<Self, PictureError> {
        let unsupported = |advice: &str| Err(PictureError::Unsupported(advice.to_owned()));
        Ok(match start {
            [] => return Err(PictureError::Empty),
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12..=124, 0, 0, 0, ..] => Self::Bmp,
            // Most raw files are TIFF inside, and hold a thumbnail where the picture would be.
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] if !has_extension(path, RAW_EXTENSIONS) => {
                Self::Tiff
            }
            [_, _, _, _, b'f', b't', b'y', b'p', a, b, c, ..] if matches!(&[*a, *b, *c], b"hei" | b"mif" | b"avi") => {
                Self::Heif
            }
            [b'%', b'P', b'D', b'F', b'-', ..] => Self::Pdf,
            _ if is_svg(start) => Self::Svg,
            // Space that a copy has set aside and not yet filled.
            _ if start.iter().all(|&byte| byte == 0) => return Err(PictureError::Truncated),
            // These may be compressed, or start with anything.
            _ if has_extension(path, &["svg", "svgz"]) => Self::Svg,
            _ if has_extension(path, &["pdf"]) && contains(start, b"%PDF-") => Self::Pdf,
            _ => {
                return match (export_advice(path), start) {
                    (Some(advice), _) => unsupported(advice),
                    (_, [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0x1a, 0x45, 0xdf, 0xa3, ..]) => unsupported(VIDEO),
                    (_, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..]) => unsupported(DOCUMENT),
                    _ => Err(PictureError::Unrecognised),
                };
            }
        })
    }

    /// Whether a file of `length` bytes with those two ends may stop before its picture does.
    pub(super) fn looks_cut(self, start: &[u8], end: &[u8], length: u64) -> bool {
        let number_at = |at: usize| start.get(at..).and_then(<[u8]>::first_chunk).copied();
        let says_more = |at, read: fn([u8; 4]) -> u32| number_at(at).is_none_or(|it| u64::from(read(it)) > length);
        match self {
            // Phones append all sorts after the end marker, so it is only asked whether a scan is still going on.
            Self::Jpeg => {
                let last_marker = end.array_windows().rfind(|pair| matches!(pair, [0xff, 1..=0xcf | 0xd8..=0xfe]));
                matches!(last_marker, None | Some([_, START_OF_SCAN | HUFFMAN_TABLES]))
            }
            Self::Png => !contains(end, b"IEND"),
            Self::Gif => !end.ends_with(b"\0;"),
            Self::WebP => says_more(4, |size| u32::from_le_bytes(size).saturating_add(8)),
            Self::Bmp => says_more(2, u32::from_le_bytes),
            Self::Tiff => says_more(4, if start[0] == b'I' { u32::from_le_bytes } else { u32::from_be_bytes }),
            Self::Heif => end_of_boxes(start) > length,
            Self::Svg => !contains(end, b"</svg>"),
            Self::Pdf => !contains(end, b"%%EOF"),
        }
    }
}

/// Whether a file is named like a picture or a PDF.
pub fn is_picture_name(path: &Path) -> bool {
    has_extension(path, PICTURE_EXTENSIONS)
}

/// Whether a file is named like a video that can be played.
pub fn is_video_name(path: &Path) -> bool {
    has_extension(path, VIDEO_EXTENSIONS)
}

/// If a file is named like something that is meant to be shown but cannot be: why not, and what to do.
pub fn export_advice(path: &Path) -> Option<&'static str> {
    ADVICE.iter().find(|(extensions, _)| has_extension(path, extensions)).map(|&(_, advice)| advice)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Whether the first element is `svg`. A web page may hold one further in.
fn is_svg(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let mut tags = text.split(|&byte| byte == b'<').skip(1);
    text.starts_with(b"<")
        && tags.find(|tag| !matches!(tag, [b'?' | b'!', ..])).is_some_and(|it| it.starts_with(b"svg"))
}

/// Where the last box that begins in `start` says that it ends.
fn end_of_boxes(start: &[u8]) -> u64 {
    let mut end = 0_u64;
    while let Some(&[a, b, c, d, _, _, _, _, long @ ..]) = start.get(end as usize..).and_then(<[u8]>::first_chunk::<16>)
    {
        end = end.saturating_add(match u32::from_be_bytes([a, b, c, d]) {
            // It runs to the end of the file.
            0 => break,
            1 => u64::from_be_bytes(long).max(1),
            size => size.into(),
        });
    }
    end
}

fn contains(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}
