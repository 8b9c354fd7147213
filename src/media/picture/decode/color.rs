//! Converts the colours of a picture that has an ICC profile to sRGB. A profile that cannot be used is ignored.

use std::array;
use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// The pixels that are converted at a time.
const BATCH: usize = 1024;

#[derive(Default)]
pub(super) enum ToSrgb {
    #[default]
    Already,
    /// What each level becomes.
    Grey(Box<[[u8; 3]; 256]>),
    Rgb(Arc<Transform8BitExecutor>),
    Cmyk(Arc<Transform8BitExecutor>),
}

impl ToSrgb {
    /// For pixels that come as RGBA, and were grey or RGB in the file.
    pub(super) fn new(icc: Option<&[u8]>, is_grey: bool) -> Self {
        match parse(icc) {
            Some(profile) if profile.color_space == DataColorSpace::Rgb => Self::rgb(&profile),
            Some(profile) if profile.color_space == DataColorSpace::Gray && is_grey => {
                let (levels, mut colors): ([u8; 256], _) = (array::from_fn(|level| level as u8), [[0; 3]; 256]);
                let transform = to_srgb(&profile, Layout::Gray, Layout::Rgb);
                let done = transform.and_then(|it| it.transform(&levels, colors.as_flattened_mut()).ok());
                done.map_or(Self::Already, |()| Self::Grey(Box::new(colors)))
            }
            _ => Self::Already,
        }
    }

    pub(super) fn rgb(profile: &ColorProfile) -> Self {
        let conversion = to_srgb(profile, Layout::Rgba, Layout::Rgba).map_or(Self::Already, Self::Rgb);
        // Most profiles are some maker's sRGB, which would only cost time and add rounding.
        let level = |index: usize| [0, 24, 128, 200, 255][index % 5];
        let samples: [_; 125] = array::from_fn(|index| [level(index), level(index / 5), level(index / 25), u8::MAX]);
        let mut converted = samples;
        conversion.apply(converted.as_flattened_mut());
        let is_same = samples.as_flattened().iter().zip(converted.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2);
        if is_same { Self::Already } else { conversion }
    }

    /// For pixels that come as CMYK, with 0 for full ink as in a JPEG. None without a profile for that.
    pub(super) fn cmyk(icc: Option<&[u8]>) -> Option<Self> {
        let profile = parse(icc).filter(|profile| profile.color_space == DataColorSpace::Cmyk)?;
        to_srgb(&profile, Layout::Rgba, Layout::Rgba).map(Self::Cmyk)
    }

    /// Leaves RGBA. Alpha must not have been multiplied in.
    pub(super) fn apply(&self, pixels: &mut [u8]) {
        match self {
            Self::Already => {}
            Self::Grey(colors) => {
                for [color @ .., _] in pixels.as_chunks_mut::<4>().0 {
                    *color = colors[usize::from(color[0])];
                }
            }
            Self::Rgb(transform) => in_place(&**transform, pixels),
            Self::Cmyk(transform) => {
                pixels.iter_mut().for_each(|ink| *ink = !*ink);
                in_place(&**transform, pixels);
                pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
        }
    }
}

fn parse(icc: Option<&[u8]>) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(icc?).ok()
}

fn to_srgb(profile: &ColorProfile, from: Layout, to: Layout) -> Option<Arc<Transform8BitExecutor>> {
    profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default()).ok()
}

fn in_place(transform: &Transform8BitExecutor, pixels: &mut [u8]) {
    let mut copy = [0; 4 * BATCH];
    for batch in pixels.chunks_mut(4 * BATCH) {
        let copy = &mut copy[..batch.len()];
        copy.copy_from_slice(batch);
        transform.transform(copy, batch).expect("both hold the same number of whole pixels");
    }
}
