//! Pictures, against pixels that are known by construction, come with a public sample file, or come from another program.

mod animations;
mod documents;
mod formats;
mod limits;
mod stills;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use placard::media::{Fit, Picture, PictureError, PictureRequest, load_picture};
use tempfile::{NamedTempFile, TempDir};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn request(path: &Path, frame: [Option<u32>; 2], fit: Fit) -> PictureRequest {
    PictureRequest { fit, ..PictureRequest::new(path.into(), frame) }
}

/// The file has no extension, so every test also shows that content decides.
fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn load(bytes: &[u8], width: u32, height: u32, fit: Fit) -> Picture {
    load_picture(&request(file(bytes).path(), [Some(width), Some(height)], fit)).unwrap()
}

fn load_whole(bytes: &[u8]) -> Result<Picture, PictureError> {
    load_picture(&request(file(bytes).path(), [Some(4096); 2], Fit::Contain))
}

fn encode(image: impl Into<DynamicImage>, mut encoder: impl ImageEncoder, orientation: u8) {
    let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat();
    encoder.set_exif_metadata(exif).unwrap();
    image.into().write_with_encoder(encoder).unwrap();
}

fn png(image: impl Into<DynamicImage>, orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(image, PngEncoder::new(&mut bytes), orientation);
    bytes
}

fn jpeg(image: impl Into<DynamicImage>, orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(image, JpegEncoder::new_with_quality(&mut bytes, 95), orientation);
    bytes
}

/// Red and green above blue and white.
fn quarters(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        Rgba([RED, GREEN, BLUE, WHITE][(2 * x / width + 2 * y / height * 2) as usize])
    })
}

fn noise(width: u32, height: u32) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(width, height, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)]))
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.frames[0].pixels.as_chunks().0[(y * picture.frames[0].size.x + x) as usize]
}

fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

fn corpus(folder: &str) -> Option<PathBuf> {
    let root = std::env::var_os("PLACARD_CORPUS");
    if root.is_none() {
        eprintln!("skipped: PLACARD_CORPUS does not name a folder of sample files");
    }
    Some(Path::new(&root?).join(folder))
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!paths.is_empty());
    paths
}

/// A folder in which other programs make and read pictures.
struct Studio(TempDir);

impl Studio {
    /// With `scene.png`: smooth, in many colours, and different in each corner.
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        let wave = |x: u32, y: u32| (127.0 + 100.0 * (f64::from(x) / 23.0 + f64::from(y) / 41.0).sin()) as u8;
        let scene = RgbImage::from_fn(200, 120, |x, y| Rgb([30 + x as u8, (20 + 7 * y / 4) as u8, wave(x, y)]));
        scene.save(studio.path("scene.png")).unwrap();
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// What a command line prints.
    #[track_caller]
    fn run(&self, line: &str) -> Vec<u8> {
        let output = Command::new("sh").args(["-c", line]).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// The premultiplied pixels that ImageMagick makes of `arguments`.
    #[track_caller]
    fn magick(&self, arguments: &str) -> Vec<u8> {
        let pixels = self.run(&format!("convert {arguments} -depth 8 rgba:-"));
        let times = |value: u8, alpha: u8| (f64::from(value) * f64::from(alpha) / 255.0).round() as u8;
        pixels.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [times(r, a), times(g, a), times(b, a), a]).collect()
    }

    fn load(&self, name: &str, frame: [Option<u32>; 2]) -> Result<Picture, PictureError> {
        load_picture(&request(&self.path(name), frame, Fit::Contain))
    }

    /// How far a file at its own size is from what ImageMagick makes of `arguments`.
    #[track_caller]
    fn difference(&self, name: &str, arguments: &str) -> f64 {
        let picture = self.load(name, [None; 2]).unwrap_or_else(|error| panic!("{name}: {error}"));
        mean_difference(&picture.frames[0].pixels, &self.magick(arguments))
    }
}
