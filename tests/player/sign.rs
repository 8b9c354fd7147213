//! A show in a temporary folder, and ways to look at it.

use std::path::PathBuf;
use std::process::{Command, Output};

use image::{Rgb, RgbImage, RgbaImage};
use placard::board::Board;
use placard::render::Destination;
use placard::runtime::{Conditions, Offline};
use placard::scene::Content;
use placard::units::Time;

pub(crate) const MIB: f64 = 1024.0 * 1024.0;
pub(crate) const BLACK: [u8; 3] = [0, 0, 0];
pub(crate) const WHITE: [u8; 3] = [255, 255, 255];
pub(crate) const RED: [u8; 3] = [255, 0, 0];
pub(crate) const GREEN: [u8; 3] = [0, 255, 0];
pub(crate) const BLUE: [u8; 3] = [0, 0, 255];

pub(crate) struct Sign(tempfile::TempDir);

impl Sign {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn new(show: &str) -> Self {
        Self::empty().with_file("show.yaml", show)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn with_file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn with_picture(
        self,
        name: &str,
        [width, height]: [u32; 2],
        pixel: impl Fn(u32, u32) -> [u8; 3],
    ) -> Self {
        RgbImage::from_fn(width, height, |x, y| Rgb(pixel(x, y))).save(self.path(name)).unwrap();
        self
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_placard"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command that must succeed prints.
    pub(crate) fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The picture that `placard render` writes.
    pub(crate) fn render(&self, options: &str) -> RgbImage {
        self.stdout(&format!("render . -o .out.png {options}"));
        image::open(self.path(".out.png")).unwrap().into_rgb8()
    }

    pub(crate) fn content(&self) -> Content {
        placard::show::load(self.0.path()).unwrap().content
    }

    /// A player in this process, whose wall clock starts at noon.
    pub(crate) fn player(&self, size: [u32; 2]) -> Player {
        self.player_in(size, Conditions::default())
    }

    pub(crate) fn player_in(&self, size: [u32; 2], conditions: Conditions) -> Player {
        let (destination, noon) = (Destination::headless(size.into()), "2027-06-01T12:00:00Z".parse().unwrap());
        Player(Offline::new(self.content(), destination, conditions, noon).unwrap())
    }
}

/// A board with that texture limit and that many MiB.
pub(crate) fn board(max_texture_side: u32, mebibytes: f64) -> Conditions {
    let board = Board { max_texture_side, memory: (mebibytes * MIB) as usize, ..Board::detect(None) };
    Conditions { board: Some(board), ..Conditions::default() }
}

pub(crate) struct Player(pub(crate) Offline);

impl Player {
    /// Returns whether that took a frame.
    pub(crate) fn step(&mut self, seconds: f64) -> bool {
        self.0.show(Time::from_secs(seconds)).unwrap()
    }

    pub(crate) fn at(&mut self, seconds: f64) -> RgbImage {
        self.step(seconds);
        let bitmap = self.0.renderer.read().unwrap();
        image::DynamicImage::from(RgbaImage::from_vec(bitmap.size.x, bitmap.size.y, bitmap.pixels).unwrap()).into_rgb8()
    }
}

/// Every pixel is within `tolerance` levels of `expected`.
#[track_caller]
pub(crate) fn assert_picture(image: &RgbImage, tolerance: u8, expected: impl Fn(u32, u32) -> [u8; 3]) {
    for (x, y, pixel) in image.enumerate_pixels() {
        let wanted = expected(x, y);
        let close = pixel.0.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= tolerance);
        assert!(close, "{:?} at {x},{y} should be {wanted:?}", pixel.0);
    }
}

pub(crate) fn mix(from: [u8; 3], to: [u8; 3], along: f64) -> [u8; 3] {
    std::array::from_fn(|at| (f64::from(from[at]) * (1.0 - along) + f64::from(to[at]) * along).round() as u8)
}

/// Whether a pixel lies in the box of that left, top, width and height.
pub(crate) fn within(x: u32, y: u32, [left, top, width, height]: [u32; 4]) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

/// The amount of red in the picture, in whole pixels, and its centre.
pub(crate) fn ink(image: &RgbImage) -> (f64, [f64; 2]) {
    let sum = |weight: fn(u32, u32) -> f64| {
        image.enumerate_pixels().map(|(x, y, pixel)| f64::from(pixel[0]) / 255.0 * weight(x, y)).sum::<f64>()
    };
    let amount = sum(|_, _| 1.0);
    (amount, [sum(|x, _| f64::from(x) + 0.5) / amount, sum(|_, y| f64::from(y) + 0.5) / amount])
}
