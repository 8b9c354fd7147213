//! Codecs, containers, formats and what is told of a clip.

use std::path::Path;

use placard::media::{ReelRequest, ReelState, is_video_name, probe_clip, video_decoders};
use placard::resource::Transfer;
use placard::units::{Time, UVec2};
use tempfile::tempdir;

use crate::clips::{AV1, H264, HEVC, VP8, VP9, ffmpeg, numbered, numbered_at};
use crate::{FRAME, alone, byte, expected, frames, ready, request, timed_numbers};

#[test]
fn every_codec_gives_every_frame_at_its_time_with_no_copy() {
    let folder = tempdir().unwrap();
    let clips = [
        ("a.mp4", H264, "h264"),
        ("b.mov", HEVC, "hevc"),
        ("c.webm", VP8, "vp8"),
        ("d.webm", VP9, "vp9"),
        ("e.mkv", AV1, "av1"),
        ("f.mkv", H264, "h264"),
        ("g.mp4", VP9, "vp9"),
        ("h.mp4", &format!("{H264} -movflags frag_keyframe+empty_moov"), "h264"),
        ("i.mkv", &format!("{H264} -output_ts_offset 3"), "h264"),
        ("j.mkv", &format!("{H264} -live 1"), "h264"),
    ];
    for (name, options, codec) in clips {
        let (reel, info) = ready(request(&numbered(&folder.path().join(name), 40, options)));
        assert_eq!((&*info.codec, info.size, info.length), (codec, UVec2::new(64, 48), Some(FRAME * 40)), "{name}");
        assert_eq!((info.bit_depth, info.has_sound, info.quarter_turns), (8, false, 0), "{name}");
        assert_eq!(timed_numbers(&reel, 99), expected(0..40, 40), "{name}");
        assert!(info.is_hardware || reel.copied_bytes() == 0, "{name}: {}", reel.copied_bytes());
        assert_eq!(reel.state(), ReelState::Ready(info));
    }
}

#[test]
fn a_decoder_with_memory_of_its_own_costs_one_copy() {
    alone(&[("GST_PLUGIN_FEATURE_RANK", "avdec_vp9:0")], |folder| {
        let (reel, _) = ready(request(&numbered(&folder.join("a.webm"), 40, VP9)));
        assert_eq!(timed_numbers(&reel, 99), expected(0..40, 40));
        assert!(reel.copied_bytes() >= 40 * 64 * 48 * 3 / 2);
    });
}

#[test]
fn an_edit_list_decides_the_first_frame() {
    let folder = tempdir().unwrap();
    let whole = numbered(&folder.path().join("whole.mp4"), 40, H264);
    let cut = ffmpeg(&format!("-ss 0.4 -i {} -c copy", whole.display()), &folder.path().join("cut.mp4"));
    let (reel, info) = ready(request(&cut));
    assert_eq!(info.length, Some(FRAME * 30));
    assert_eq!(timed_numbers(&reel, 99), (0..30).map(|index| (FRAME * index, index as u32 + 10)).collect::<Vec<_>>());
}

#[test]
fn time_starts_at_zero_with_no_edit_list_to_hide_the_delay_of_b_frames() {
    let folder = tempdir().unwrap();
    let clip = numbered(&folder.path().join("a.mp4"), 40, &format!("{H264} -use_editlist 0"));
    assert_eq!(timed_numbers(&ready(request(&clip)).0, 38), expected(0..38, 40));
}

#[test]
fn times_are_exact_at_an_odd_rate() {
    let folder = tempdir().unwrap();
    let (reel, info) = ready(request(&numbered_at(&folder.path().join("a.mp4"), 30, "30000/1001", H264)));
    assert!((info.frame_rate - 29.97).abs() < 0.001 && (info.length.unwrap().0 - 1_001_000_000).abs() <= 2, "{info:?}");
    let found = timed_numbers(&reel, 99);
    assert_eq!(found.len(), 30);
    assert!(found.iter().all(|&(time, number)| (time.0 - i64::from(number) * 1_001_000_000 / 30).abs() <= 2));
}

#[test]
fn the_length_is_that_of_the_video_track() {
    let folder = tempdir().unwrap();
    for name in ["a.mp4", "a.mkv"] {
        let clip = numbered(&folder.path().join(name), 60, &format!("-f lavfi -i sine=d=9 {H264} -c:a aac"));
        let info = probe_clip(&clip.as_path().into()).unwrap();
        assert_eq!((info.length, info.has_sound), (Some(FRAME * 60), true), "{name}");
    }
}

#[test]
fn samples_and_their_meaning_arrive_unchanged() {
    let folder = tempdir().unwrap();
    let (bt601, bt709, bt2020) = ([0.299, 0.114], [0.2126, 0.0722], [0.2627, 0.0593]);
    let hdr = "-pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc";
    let tags = "-colorspace bt709 -color_primaries bt709 -color_trc bt709";
    let cases = [
        ([64, 48], [32, 24], H264.to_owned(), bt601, false, Transfer::Standard, 8),
        ([1280, 720], [640, 360], H264.to_owned(), bt709, false, Transfer::Standard, 8),
        ([64, 48], [32, 24], format!("{H264} {tags} -color_range pc"), bt709, true, Transfer::Standard, 8),
        ([64, 48], [32, 24], format!("{H264} -colorspace bt709"), bt709, false, Transfer::Standard, 8),
        ([64, 48], [32, 24], format!("{H264} -color_range pc"), bt601, true, Transfer::Standard, 8),
        ([66, 50], [33, 50], format!("{H264} -pix_fmt yuv422p"), bt601, false, Transfer::Standard, 8),
        ([65, 49], [65, 49], format!("{H264} -pix_fmt yuv444p"), bt601, false, Transfer::Standard, 8),
        ([65, 49], [33, 25], VP9.to_owned(), bt601, false, Transfer::Standard, 8),
        ([64, 48], [32, 24], format!("{HEVC} {hdr} arib-std-b67"), bt2020, false, Transfer::Hlg, 10),
        ([64, 48], [32, 24], format!("{HEVC} {hdr} smpte2084"), bt2020, false, Transfer::Pq, 10),
    ];
    for ([width, height], chroma, options, weights, is_full_range, transfer, depth) in cases {
        let flat = format!("nullsrc=s=16x16:d=0.08,format=yuv420p,geq=lum=90:cb=60:cr=200,scale={width}:{height}");
        let clip = ffmpeg(&format!("-f lavfi -i {flat} {options}"), &folder.path().join("a.mp4"));
        let (reel, info) = ready(request(&clip));
        let frame = frames(&reel).next().unwrap();
        assert_eq!((frame.size, frame.planes[1].size), (UVec2::new(width, height), chroma.into()), "{options}");
        assert_eq!((frame.coding.luma_weights, frame.coding.is_full_range), (weights, is_full_range), "{options}");
        assert_eq!((frame.coding.transfer, info.transfer, info.bit_depth), (transfer, transfer, depth), "{options}");
        let (x, y) = (chroma[0] - 1, chroma[1] - 1);
        let [cb, cr] = match frame.planes.len() {
            2 => [byte(&frame, 1, 2 * x, y), byte(&frame, 1, 2 * x + 1, y)],
            _ => [byte(&frame, 1, x, y), byte(&frame, 2, x, y)],
        };
        let found = [byte(&frame, 0, width - 1, height - 1), cb, cr];
        assert!(found.iter().zip([90, 60, 200]).all(|(found, made)| found.abs_diff(made) <= 2), "{options}: {found:?}");
        assert!(info.is_hardware || (reel.copied_bytes() > 0) == (depth > 8), "{options}");
    }
}

#[test]
fn rotation_and_the_shape_of_pixels_are_told() {
    let folder = tempdir().unwrap();
    let plain = numbered(&folder.path().join("plain.mp4"), 3, &format!("{H264} -vf setsar=4/3"));
    // The track's matrix, as a phone writes it for a quarter turn clockwise, and so on.
    for (turns, [a, b, c, d]) in [(0, [1, 0, 0, 1]), (1, [0, 1, -1, 0]), (2, [-1, 0, 0, -1]), (3, [0, -1, 1, 0])] {
        let mut bytes = std::fs::read(&plain).unwrap();
        let matrix = bytes.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
        for (index, value) in [(0, a), (1, b), (3, c), (4, d)] {
            bytes[matrix + 4 * index..][..4].copy_from_slice(&i32::to_be_bytes(value << 16));
        }
        let path = folder.path().join(format!("{turns} #?%.mp4"));
        std::fs::write(&path, bytes).unwrap();
        let info = probe_clip(&path.as_path().into()).unwrap();
        assert_eq!((info.quarter_turns, info.pixel_aspect), (turns, 4.0 / 3.0));
    }
}

#[test]
fn a_frame_stays_intact_after_its_reel() {
    let folder = tempdir().unwrap();
    let clip = numbered(&folder.path().join("a.mp4"), 40, H264);
    let (reel, _) = ready(request(&clip));
    let kept = frames(&reel).nth(7).unwrap();
    assert_eq!(timed_numbers(&reel, 30), expected(7..37, 40));
    drop(reel);
    assert_eq!(timed_numbers(&ready(request(&clip)).0, 99).len(), 40);
    assert_eq!((kept.time, crate::number(&kept)), (Time::from_millis(280), 7));
}

/// Frames share memory with those that the decoder predicts from, so none may change while it is held.
#[test]
fn frames_that_are_held_match_those_of_ffmpeg() {
    let folder = tempdir().unwrap();
    for options in [H264, HEVC, VP9] {
        let clip = ffmpeg(&format!("-f lavfi -i testsrc2=s=160x90:d=2 {options}"), &folder.path().join("a.mkv"));
        let raw =
            ffmpeg(&format!("-i {} -vf extractplanes=y -f rawvideo", clip.display()), &folder.path().join("luma"));
        let (luma, mut held) = (std::fs::read(raw).unwrap(), std::collections::VecDeque::new());
        let (reel, _) = ready(ReelRequest { loops: true, ..request(&clip) });
        for (frame, wanted) in frames(&reel).zip(luma.chunks(160 * 90).cycle()).take(120) {
            held.push_back((frame, wanted));
            if let Some((frame, wanted)) = (held.len() > 3).then(|| held.pop_front().unwrap()) {
                let found: Vec<_> = (0..160 * 90).map(|index| byte(&frame, 0, index % 160, index / 160)).collect();
                assert!(found == wanted, "{options} at {}", frame.time);
            }
        }
    }
}

#[test]
fn decoders_and_names_are_known() {
    let codecs: Vec<_> = video_decoders().unwrap().into_iter().map(|(codec, ..)| codec).collect();
    assert_eq!(codecs, ["h264", "hevc", "vp8", "vp9", "av1"]);
    assert!(["a.mp4", "a.M4V", "a.MOV", "a.mkv", "a.WebM"].iter().all(|name| is_video_name(Path::new(name))));
    assert!(!["a.avi", "mp4", "a.png"].iter().any(|name| is_video_name(Path::new(name))));
}
