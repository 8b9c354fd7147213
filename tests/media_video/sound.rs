//! Sound, heard through ALSA's plugin that writes to a file.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use placard::media::{ReelRequest, ReelState};
use placard::units::Time;
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::clips::{H264, numbered};
use crate::{alone, expected, ready, request, timed_numbers};

const OWN_CONFIGURATION: &[(&str, &str)] = &[("ALSA_CONFIG_PATH", "{}/alsa.conf")];
/// The last sample that lies within the ten frames of [`clip`].
const LAST: i16 = 1000 + 19_199;

/// Each sample of its sound is 1,000 more than its index, and the sound is longer than the picture.
fn clip(folder: &Path) -> PathBuf {
    let ramp = "aevalsrc=(n+1000)/32768|(n+1000)/32768:s=48000:d=0.6";
    numbered(&folder.join("a.mov"), 10, &format!("-f lavfi -i {ramp} {H264} -c:a pcm_s16le"))
}

/// Makes a sound device, and gives its left channel. It is a pipe that is read at 48 kHz, as a file would be filled
/// with silence as fast as the disk allows.
pub(crate) fn listen(folder: &Path) -> impl Iterator<Item = i16> + use<> {
    // Unlike a card, a pipe blocks while `alsasink` holds a lock. With a core to itself, the writer never lets go of that.
    let mut cores = CpuSet::new();
    cores.set(sched_getcpu());
    sched_setaffinity(None, &cores).unwrap();
    let path = folder.join("heard");
    let device = format!("pcm.!default {{ type file slave.pcm {{ type null }} format raw file {path:?} }}");
    fs::write(folder.join("alsa.conf"), device).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, &path, rustix::fs::Mode::RWXU).unwrap();
    let mut pipe = fs::File::options().read(true).write(true).open(path).unwrap();
    let mut due = Time::ZERO;
    (0..12_000).flat_map(move |_| {
        let mut bytes = vec![0; 480 * 4];
        pipe.read_exact(&mut bytes).unwrap();
        // A sound card does not hurry to make up for a pause.
        due = due.max(Time::monotonic() - Time::from_millis(20)) + Time::from_millis(10);
        thread::sleep((due - Time::monotonic()).duration());
        (0..480).map(move |index| i16::from_le_bytes([bytes[4 * index], bytes[4 * index + 1]]))
    })
}

/// The device reports no delay, so the player moves the sound now and then. A seam that is whole has to come in time.
#[test]
fn sound_loops_with_the_picture_and_follows_the_volume() {
    alone(OWN_CONFIGURATION, |folder| {
        let mut heard = listen(folder).inspect(|&sample| assert!(sample <= LAST));
        let mut comes = |wanted: &[i16]| {
            let mut matched = 0;
            heard.any(|sample| {
                matched = if sample == wanted[matched] { matched + 1 } else { usize::from(sample == wanted[0]) };
                matched == wanted.len()
            })
        };
        let (reel, _) = ready(ReelRequest { loops: true, has_sound: true, ..request(&clip(folder)) });
        let zero = Time::monotonic() - Time::from_millis(86_400_100);
        reel.set_sound(Some(zero), 1.0);
        assert!(comes(&(LAST - 2000..=LAST).chain(1000..3000).collect::<Vec<_>>()));
        reel.set_sound(Some(zero), 0.5);
        assert!(comes(&[LAST / 2, 500, 500, 501, 501]));
    });
}

#[test]
fn no_sound_device_is_no_error() {
    alone(OWN_CONFIGURATION, |folder| {
        fs::write(folder.join("alsa.conf"), "").unwrap();
        let (reel, info) = ready(ReelRequest { loops: true, has_sound: true, ..request(&clip(folder)) });
        reel.set_sound(Some(Time::monotonic()), 1.0);
        assert_eq!(timed_numbers(&reel, 200), expected(0..200, 10));
        assert_eq!(reel.state(), ReelState::Ready(info));
    });
}
