//! The guest's monitor: an X server in memory. QEMU's own screenshots do not work with virgl.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use image::{Rgb, RgbImage};

pub(crate) const WIDTH: u32 = 960;
pub(crate) const HEIGHT: u32 = 540;

/// A program that ends with the test.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let pid = rustix::process::Pid::from_child(&self.0);
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
            let _ = self.0.wait();
        }
    }
}

pub(crate) struct Screen {
    _server: Running,
    /// The value for `DISPLAY`.
    pub(crate) name: String,
    pixels: PathBuf,
}

impl Screen {
    pub(crate) fn start(folder: &Path) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-s", "0"]);
        server.args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"]).arg(folder);
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, name: format!(":{}", number.trim()), pixels: folder.join("Xvfb_screen0") }
    }

    /// There is no window manager to put QEMU's window in the corner.
    pub(crate) fn align_window(&self) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(["search", "--onlyvisible", "--name", "^QEMU", "windowmove", "0", "0"]).env("DISPLAY", &self.name);
        assert!(xdotool.status().unwrap().success(), "QEMU has no window");
    }

    pub(crate) fn capture(&self) -> RgbImage {
        // The file is in XWD format, which ends with the pixels.
        let file = fs::read(&self.pixels).unwrap();
        let (pixels, _) = file[file.len() - (WIDTH * HEIGHT * 4) as usize..].as_chunks();
        RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
            let [blue, green, red, _] = pixels[(y * WIDTH + x) as usize];
            Rgb([red, green, blue])
        })
    }
}
