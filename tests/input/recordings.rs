use placard::input::{Event, MAX_RECORDING_BYTES, Phase, parse_recording, read_recording};
use placard::units::{Time, Vec2};

const PANEL: &str = "# EVEMU 1.3\nN: Panel #2\nI: 0018 0000 0000 0000\nP: 02 00 00 00 00 00 00 00\n\
                     A: 2f 0 9 0 0 0\nA: 35 100 899 0 0 0\nA: 36 0 399 0 0\nA: 39 0 65535 0 0 0\n";
const PRESS: &str = "E: 1357751027.090934 0003 0039 0007\t# EV_ABS / ABS_MT_TRACKING_ID 7\n\
                     E: 1357751027.090934 0003 0035 0300\nE: 1357751027.090934 0003 0036 200\n\
                     E: 1357751027.090935 0000 0000 0000\n";
const RELEASE: &str = "E: 1357751027.340934 0003 0039 -001\nE: 1357751027.340934 0000 0000 0000";

fn phases(text: &str) -> Vec<(i64, Phase)> {
    let phase = |report: placard::input::Report| {
        let Event::Contact { phase, at, .. } = report.event else { panic!("{report:?}") };
        assert_eq!((report.device.name.as_str(), at), ("Panel #2", Vec2::new(0.25, 0.5)));
        (report.time.0 / 1000, phase)
    };
    parse_recording(text).unwrap().into_iter().map(phase).collect()
}

#[test]
fn a_recording_is_read_however_it_was_saved() {
    let plain = format!("{PANEL}{PRESS}\n{RELEASE}");
    for text in [plain.replace('\n', "\r\n"), format!("\u{feff}{PANEL}\u{feff}{plain}\n"), plain] {
        assert_eq!(phases(&text), [(1, Phase::Down), (250_000, Phase::Up)]);
    }
}

#[test]
fn a_finger_stays_down_at_the_end() {
    assert_eq!(phases(&format!("{PANEL}{PRESS}")), [(1, Phase::Down)]);
}

#[test]
fn time_never_goes_back() {
    let text = format!("{PANEL}{PRESS}E: 5.0 0003 0039 -1\nE: 5.5 0000 0000 0\n");
    assert_eq!(phases(&text), [(1, Phase::Down), (500_001, Phase::Up)]);
}

#[test]
fn a_scan_at_the_end_is_not_lost() {
    let keys = (2..6).map(|code| format!("E: 0.00{code} 0001 000{code} 1\nE: 0.00{code} 0000 0000 0\n"));
    let reports = parse_recording(&format!("N: Scanner\nB: 01 fe ff ff ff\n{}", keys.collect::<String>())).unwrap();
    let events: Vec<_> = reports.into_iter().map(|report| (report.time, report.event)).collect();
    assert_eq!(events, [(Time::from_millis(3), Event::Scan("1234".into()))]);
}

#[test]
fn mistakes_have_a_line_and_a_cause() {
    for (text, expected) in [
        (format!("\n{PRESS}"), "line 2: there are events, but no description of their device before them. Put the"),
        (format!("{PANEL}E: 0.1 0003 0035"), "line 9: an event must be like"),
        (format!("{PANEL}E: nan 0003 0035 1"), "line 9: an event must be like"),
        (format!("{}{PRESS}", PANEL.trim_end()), "line 8: an axis must be like"),
        (format!("{PANEL}{PRESS}{PANEL}"), "line 14: a description follows events"),
        ("B: 01 zz".into(), "line 1: capabilities must be"),
        ("version: 1".into(), "line 1: this is not a line of an evemu recording"),
        (format!("N: Lid\nB: 05 01\n{PRESS}"), "the recorded device is not one that a show can use: it has no keys"),
        (PANEL.into(), "the recording has no events"),
    ] {
        let message = parse_recording(&text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_RECORDING_BYTES as u64 + 1).unwrap();
    assert_eq!(read_recording(file.path()).unwrap_err().to_string(), "the recording is larger than 32 MiB");
}
