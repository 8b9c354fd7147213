use super::*;

const FULL_HD: ModeLimit = ModeLimit { largest: UVec2::new(1920, 1080), longest_side: 2048 };
const ULTRA_HD: ModeLimit = ModeLimit { largest: UVec2::new(3840, 2160), longest_side: 16384 };

fn timed(size: [u16; 2], total: [u16; 2], clock: u32, interlaced: bool, preferred: bool) -> Mode {
    let ([hdisplay, vdisplay], [htotal, vtotal]) = (size, total);
    let flags = if interlaced { ModeFlags::INTERLACE.bits() } else { 0 };
    let type_ = if preferred { ModeTypeFlags::PREFERRED } else { ModeTypeFlags::DRIVER }.bits();
    let info =
        drm_ffi::drm_mode_modeinfo { clock, hdisplay, vdisplay, htotal, vtotal, flags, type_, ..Default::default() };
    drm::control::Mode::from(info).into()
}

/// Reads a list such as `1920x1080i@60* 1280x720@50`, where the star marks the preferred mode.
pub(crate) fn modes(list: &str) -> Vec<Mode> {
    let mode = |text: &str| {
        let numbers: Vec<f64> = text.split(['x', 'i', '@', '*']).filter_map(|part| part.parse().ok()).collect();
        let interlaced = text.contains('i');
        let clock = (numbers[2] * if interlaced { 5e3 } else { 1e4 }).round() as u32;
        timed([numbers[0] as u16, numbers[1] as u16], [4000, 2500], clock, interlaced, text.ends_with('*'))
    };
    list.split(' ').map(mode).collect()
}

#[test]
fn rates_are_those_of_the_television_standards() {
    let name = |clock, interlaced| timed([1920, 1080], [2200, 1125], clock, interlaced, false).to_string();
    assert_eq!(name(148_500, false), "1920x1080 at 60.00 Hz");
    assert_eq!(name(148_352, false), "1920x1080 at 59.94 Hz");
    assert_eq!(name(74_250, true), "1920x1080i at 60.00 Hz");
    assert_eq!(timed([320, 240], [320, 240], 1, false, true).to_string(), "320x240 at 60.00 Hz");
}

#[test]
fn the_best_mode_suits_a_sign() {
    for (list, limit, expected) in [
        ("3840x2160@30* 1920x1080@60 1920x1080@50 1920x1080i@60", ULTRA_HD, "1920x1080@60"),
        ("4096x2160@60 3840x2160@60* 1920x1080@59.94 1920x1080@60", ULTRA_HD, "3840x2160@60"),
        ("4096x2160@60 3840x2160@60* 2560x1440@60 1920x1080@59.94 1920x1080@60", FULL_HD, "1920x1080@60"),
        ("1920x1080i@60* 1920x1080@24 1280x1024@60 1280x720@60 720x480@60", FULL_HD, "1280x720@60"),
        ("1920x1080@50* 1920x1080@60", FULL_HD, "1920x1080@50"),
        ("1920x1080@60 1360x768@60.02* 1280x768@60", FULL_HD, "1360x768@60.02"),
        ("1920x1080@144* 1920x1080@120 1920x1080@60", FULL_HD, "1920x1080@60"),
        ("1280x800@75* 1024x768@60 1920x1080@60", FULL_HD, "1280x800@75"),
        ("2560x1600@60* 1920x1080@60 640x400@60", FULL_HD, "1920x1080@60"),
        ("1080x1920@60* 720x1280@60", FULL_HD, "1080x1920@60"),
        ("3840x540@60* 1920x540@60", FULL_HD, "1920x540@60"),
        ("3840x2160@60* 2560x1440@60", FULL_HD, "2560x1440@60"),
        ("1024x768@60 800x600@60 848x480@60", FULL_HD, "1024x768@60"),
        ("720x576i@50*", FULL_HD, "720x576i@50"),
    ] {
        let mut offered = modes(list);
        for _ in 0..offered.len() {
            assert_eq!(Mode::best(&offered, limit), Some(modes(expected)[0]), "{list}");
            offered.rotate_left(1);
        }
    }
    assert_eq!(Mode::best(&[], FULL_HD), None);
}

#[test]
fn a_wish_gets_the_nearest_rate_or_nothing() {
    let offered = modes("3840x2160@30* 1920x1080@24 1920x1080@59.94 1920x1080@60 1920x1080i@50");
    let find = |size: [u32; 2], rate, interlaced| ModeWish { size: size.into(), rate, interlaced }.find(&offered);
    assert_eq!(find([3840, 2160], None, false), Some(offered[0]));
    assert_eq!(find([1920, 1080], None, false), Some(offered[3]));
    assert_eq!(find([1920, 1080], Some(59.94), false), Some(offered[2]));
    assert_eq!(find([1920, 1080], Some(50.0), true), Some(offered[4]));
    assert_eq!(find([1920, 1080], Some(50.0), false), None);
    assert_eq!(find([1280, 720], None, false), None);
}
