//! Colour bars, coded here by the standards' formulas.

use super::*;

const BARS: [[u8; 3]; 8] =
    [[255, 255, 255], [191, 191, 0], [0, 191, 191], [0, 191, 0], [191, 0, 191], [191, 0, 0], [0, 0, 191], [40, 40, 40]];
const BT601: [f64; 2] = [0.299, 0.114];
const BT709: [f64; 2] = [0.2126, 0.0722];
const BT2020: [f64; 2] = [0.2627, 0.0593];

/// Y', Cb and Cr in levels of 255.
fn coded([red, green, blue]: [f64; 3], [kr, kb]: [f64; 2], is_full: bool) -> [f64; 3] {
    let luma = kr * red + (1.0 - kr - kb) * green + kb * blue;
    let (black, luma_range, chroma_range) = if is_full { (0.0, 255.0, 255.0) } else { (16.0, 219.0, 224.0) };
    let chroma = |own: f64, weight: f64| 128.0 + chroma_range * (own - luma) / (2.0 - 2.0 * weight);
    [black + luma_range * luma, chroma(blue, kb), chroma(red, kr)]
}

/// The colours shown for eight bars of those `samples`, in a clip of that `size` and with those `tags`.
fn shown(samples: [[f64; 3]; 8], [width, height]: [u32; 2], is_deep: bool, tags: &str, name: &str) -> [[u8; 3]; 8] {
    let plane = |index: usize, shrink: u32| {
        let row = (0..width.div_ceil(shrink)).map(move |x| samples[(x * shrink * 8 / width) as usize][index]);
        (0..height.div_ceil(shrink)).flat_map(move |_| row.clone())
    };
    let bytes = |level: f64| {
        if is_deep { ((level * 4.0).round() as u16).to_le_bytes().to_vec() } else { vec![level.round() as u8] }
    };
    let raw: Vec<u8> = plane(0, 1).chain(plane(1, 2)).chain(plane(2, 2)).flat_map(bytes).collect();
    let sign = Sign::new(&format!("size: [{width}, {height}]\nitems: [{{ type: video, source: {name} }}]"))
        .with_file("raw", raw.repeat(2));
    let format = if is_deep { "yuv420p10le" } else { "yuv420p" };
    let input = format!("-f rawvideo -pix_fmt {format} -s {width}x{height} -i {}", sign.path("raw").display());
    ffmpeg(&format!("{input} {tags}"), &sign.path(name));
    let picture = sign.render("");
    std::array::from_fn(|bar| picture[((2 * bar as u32 + 1) * width / 16, height / 2)].0)
}

#[track_caller]
fn assert_near(got: [[u8; 3]; 8], wanted: [[u8; 3]; 8], tolerance: u8, what: &str) {
    let mut pairs = got.as_flattened().iter().zip(wanted.as_flattened());
    assert!(pairs.all(|(got, wanted)| got.abs_diff(*wanted) <= tolerance), "{what}: {got:?}, not {wanted:?}");
}

#[test]
fn bars_are_within_three_levels_in_each_matrix_and_range_and_at_an_odd_size() {
    for (weights, matrix) in [(BT601, "smpte170m"), (BT709, "bt709")] {
        for (is_full, range) in [(false, "tv"), (true, "pc")] {
            let samples = BARS.map(|bar| coded(bar.map(|level| f64::from(level) / 255.0), weights, is_full));
            let tags =
                format!("-colorspace {matrix} -color_primaries {matrix} -color_trc {matrix} -color_range {range}");
            assert_near(shown(samples, [128, 32], false, &format!("{H264} -qp 1 {tags}"), "a.mp4"), BARS, 3, &tags);
            assert_near(
                shown(samples, [131, 33], false, &format!("{VP9} -lossless 1 {tags}"), "a.webm"),
                BARS,
                3,
                &tags,
            );
        }
    }
}

/// Light in SDR whites and BT.709's primaries, as BT.2100 codes it with 203 cd/m2 for that white.
fn hdr(light: [f64; 3], is_hlg: bool) -> [f64; 3] {
    let to_bt2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]];
    let nits = to_bt2020.map(|row| 203.0 * row.iter().zip(light).map(|(share, light)| share * light).sum::<f64>());
    let luminance = (0.2627 * nits[0] + 0.678 * nits[1] + 0.0593 * nits[2]) / 1000.0;
    nits.map(|nits| match nits / 1000.0 * luminance.powf(-0.2 / 1.2) {
        _ if !is_hlg => {
            let power = (nits / 10_000.0).powf(2610.0 / 16384.0);
            ((3424.0 / 4096.0 + 2413.0 / 128.0 * power) / (1.0 + 2392.0 / 128.0 * power)).powf(2523.0 / 32.0)
        }
        scene if scene <= 1.0 / 12.0 => (3.0 * scene).sqrt(),
        scene => 0.178_832_77 * (12.0 * scene - 0.284_668_92).ln() + 0.559_910_73,
    })
}

#[test]
fn hdr_keeps_its_middle_tones_and_colours_and_still_tells_its_highlights_apart() {
    let middle = [[0.02; 3], [0.18; 3], [0.5, 0.1, 0.08], [0.1, 0.4, 0.1], [0.1, 0.15, 0.5]];
    let lights: [[f64; 3]; 8] = [&middle[..], &[[1.0; 3], [2.0; 3], [4.5; 3]]].concat().try_into().unwrap();
    for (is_hlg, transfer) in [(true, "arib-std-b67"), (false, "smpte2084")] {
        let tags =
            format!("{HEVC} -qp 1 -colorspace bt2020nc -color_primaries bt2020 -color_trc {transfer} -color_range tv");
        let got = shown(lights.map(|light| coded(hdr(light, is_hlg), BT2020, false)), [128, 32], true, &tags, "a.mov");
        let mut wanted = lights.map(|light| light.map(|light| (255.0 * light.powf(1.0 / 2.4)).round() as u8));
        wanted[5..].copy_from_slice(&got[5..]);
        // Frames reach the GPU in 8 bits, and one step of PQ in those is several on the screen.
        assert_near(got, wanted, if is_hlg { 6 } else { 8 }, transfer);
        assert!(got[5][1] >= 225 && got[5..].is_sorted_by(|a, b| a[1] + 2 < b[1]), "{got:?}");
    }
}
