//! Bad files, and helpers that die, hang or are used for a long time.

use std::fs;
use std::sync::mpsc::channel;

use placard::media::{Reel, ReelRequest, ReelState, VideoError, probe_clip};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::clips::{H264, VP9, ffmpeg, numbered};
use crate::{alone, eventually, expected, failure, frames, helpers, number, ready, request, timed_numbers};

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let folder = tempdir().unwrap();
    for (name, options) in [("a.mp4", H264), ("b.mp4", &format!("{H264} -movflags faststart")), ("c.webm", VP9)] {
        let clip = numbered(&folder.path().join(name), 100, options);
        let bytes = fs::read(&clip).unwrap();
        for kept in [bytes.len() * 9 / 10, bytes.len() / 2, 40, 0] {
            fs::write(&clip, &bytes[..kept]).unwrap();
            assert!(matches!(failure(request(&clip)), VideoError::Damaged(_)), "{name} {kept}");
        }
        assert!(matches!(probe_clip(&clip.as_path().into()), Err(VideoError::Damaged(_))));
    }
}

#[test]
fn a_file_that_shrinks_while_it_plays_fails() {
    let folder = tempdir().unwrap();
    for name in ["a.mp4", "a.mkv"] {
        let clip = numbered(&folder.path().join(name), 1000, &format!("{H264} -vf noise=alls=40:allf=t -qp 5"));
        let (reel, _) = ready(request(&clip));
        fs::File::options().write(true).open(&clip).unwrap().set_len(1000).unwrap();
        assert!(frames(&reel).count() < 1000);
        eventually(|| matches!(reel.state(), ReelState::Failed(VideoError::Damaged(_))));
    }
}

#[test]
fn what_is_no_video_is_refused() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ffmpeg("-f lavfi -i sine=d=1 -c:a aac", &path("sound.mp4"));
    ffmpeg("-f lavfi -i color=s=16x16 -frames:v 1 -c:v png -f image2", &path("picture.mp4"));
    let segment = numbered(&path("segment.ts"), 5, H264);
    let playlist = format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile://{}\n", segment.display());
    fs::write(path("playlist.mp4"), playlist + "#EXT-X-ENDLIST\n").unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, path("pipe.mp4"), rustix::fs::Mode::RWXU).unwrap();
    for name in ["sound.mp4", "picture.mp4", "playlist.mp4", "pipe.mp4", ""] {
        assert_eq!(failure(request(&path(name))), VideoError::NotVideo, "{name}");
    }
    assert_eq!(failure(request(&path("absent.mp4"))), VideoError::Missing);
    let wide = ffmpeg(&format!("-f lavfi -i color=s=8200x16:d=0.04 {H264}"), &path("wide.mp4"));
    assert_eq!(failure(request(&wide)), VideoError::TooLarge);
}

#[test]
fn a_codec_with_no_decoder_is_named_with_its_package() {
    alone(&[("GST_PLUGIN_FEATURE_RANK", "vp9dec:0,avdec_vp9:0,v4l2slvp9dec:0,v4l2vp9dec:0")], |folder| {
        for (name, sound) in [("a.webm", ""), ("b.webm", "-f lavfi -i sine=d=1")] {
            let message = failure(request(&numbered(&folder.join(name), 3, &format!("{sound} {VP9}")))).to_string();
            assert!(message.contains("vp9") && message.contains("gstreamer1.0-libav"), "{message}");
        }
    });
}

#[test]
fn without_gstreamer_the_packages_are_named() {
    alone(&[("GST_PLUGIN_SYSTEM_PATH_1_0", "{}"), ("GST_REGISTRY_1_0", "{}/registry")], |folder| {
        let error = failure(request(&numbered(&folder.join("a.mp4"), 3, H264)));
        assert!(error == VideoError::NoGstreamer && error.to_string().contains("gstreamer1.0-libav"), "{error}");
    });
}

fn signal_helper(signal: Signal, error: VideoError) {
    alone(&[], |folder| {
        let clip = numbered(&folder.join("a.mp4"), 40, H264);
        let (sender, wakes) = channel();
        let reel = Reel::open(ReelRequest { loops: true, ..request(&clip) }, move || _ = sender.send(()));
        wakes.recv().unwrap();
        let [helper] = helpers()[..] else { panic!("there is not one helper") };
        let (other, _) = ready(request(&clip));
        kill_process(Pid::from_raw(helper).unwrap(), signal).unwrap();

        let last = frames(&reel).last().unwrap();
        wakes.recv().unwrap();
        assert_eq!(reel.state(), ReelState::Failed(error));
        assert_eq!(i64::from(number(&last)), last.time.0 / crate::FRAME.0);
        eventually(|| !helpers().contains(&helper));
        assert_eq!(timed_numbers(&other, 99), expected(0..40, 40));
        assert_eq!(timed_numbers(&ready(request(&clip)).0, 99), expected(0..40, 40));
    });
}

#[test]
fn a_killed_helper_costs_one_reel() {
    signal_helper(Signal::KILL, VideoError::Crashed);
}

#[test]
fn a_hung_helper_costs_one_reel() {
    signal_helper(Signal::STOP, VideoError::Hung);
}

#[test]
fn a_thousand_reels_leave_nothing_behind() {
    alone(&[], |folder| {
        let clip = numbered(&folder.join("a.webm"), 8, VP9);
        let count = |name: &str| fs::read_dir(format!("/proc/self/{name}")).unwrap().count();
        let kibibytes = || {
            let status = fs::read_to_string("/proc/self/status").unwrap();
            let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
            line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()
        };
        let (threads, files) = (count("task"), count("fd"));
        let cycle = |times: usize| {
            for index in 0..times {
                let reel = Reel::open(ReelRequest { loops: index % 2 == 0, ..request(&clip) }, || ());
                // Some are dropped while they load.
                assert!(index % 5 == 0 || matches!(reel.wait(), ReelState::Ready(_)), "{index}: {:?}", reel.state());
            }
            eventually(|| count("task") == threads);
            assert!(helpers().len() <= 2);
            assert_eq!(count("fd"), files + helpers().len());
            assert!(!fs::read_to_string("/proc/self/maps").unwrap().contains("placard-frame"));
            kibibytes()
        };
        let before = cycle(100);
        assert!(cycle(900) < before + 512);
    });
}
