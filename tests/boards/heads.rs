//! The connectors of a guest without virgl. Screens are plugged in through VNC, and captured through QMP.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use image::RgbImage;
use serde_json::{Value, json};

use crate::{PATIENCE, eventually};

pub(crate) const UNPLUGGED: (u32, u32) = (0, 0);

/// What the guest calls a head.
pub(crate) fn connector(head: usize) -> String {
    format!("Virtual-{}", head + 1)
}

pub(crate) struct Heads {
    /// Holds QEMU's sockets.
    folder: PathBuf,
    qmp: UnixStream,
}

impl Heads {
    /// Gives a paused QEMU its first screens, and lets it run.
    pub(crate) fn start(folder: &Path, screens: &[Option<(u32, u32)>]) -> Self {
        let heads = Self { folder: folder.to_owned(), qmp: connect(&folder.join("qmp")) };
        heads.execute("qmp_capabilities", json!({}));
        for (head, screen) in screens.iter().enumerate() {
            // QEMU overlooks an unplugging unless it has been told a size before.
            heads.set_size(head, screen.unwrap_or((640, 480)));
            if screen.is_none() {
                heads.set_size(head, UNPLUGGED);
            }
        }
        heads.execute("cont", json!({}));
        heads
    }

    /// The guest gets a real interrupt.
    pub(crate) fn set_size(&self, head: usize, (width, height): (u32, u32)) {
        let mut vnc = connect(&self.folder.join(format!("vnc{head}")));
        let mut exchange = |message: &[u8], answer_length| {
            let mut answer = vec![0; answer_length];
            vnc.write_all(message).and_then(|()| vnc.read_exact(&mut answer)).unwrap();
            answer
        };
        // RFC 6143: the version, no password, a shared desktop. The server ends with its name.
        exchange(b"", 12);
        exchange(b"RFB 003.008\n", 2);
        exchange(&[1], 4);
        let name_length = exchange(&[1], 24)[23];
        exchange(b"", name_length.into());

        let size = [width, height].map(|side| u16::try_from(side).unwrap().to_be_bytes()).concat();
        let set_desktop_size = [&[251, 0], &size[..], &[1, 0], &[0; 8], &size, &[0; 4]].concat();
        exchange(&set_desktop_size, 1);
    }

    pub(crate) fn capture(&self, head: usize) -> RgbImage {
        self.execute("screendump", json!({ "filename": "dump.png", "format": "png", "device": "gpu", "head": head }));
        image::open(self.folder.join("dump.png")).unwrap().into_rgb8()
    }

    pub(crate) fn execute(&self, command: &str, arguments: Value) -> Value {
        writeln!(&self.qmp, "{}", json!({ "execute": command, "arguments": arguments })).unwrap();
        // Unbuffered, so that no part of a later message is lost.
        for line in BufReader::with_capacity(1, &self.qmp).lines() {
            let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
            assert!(message.get("error").is_none(), "{command}: {message}");
            if let Some(answer) = message.get("return") {
                return answer.clone();
            }
        }
        panic!("QEMU ended; see qemu.log");
    }
}

fn connect(socket: &Path) -> UnixStream {
    let stream = eventually(|| UnixStream::connect(socket).map_err(|error| format!("{error}; see qemu.log")));
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}
