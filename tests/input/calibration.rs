use placard::input::Calibration;
use placard::units::Vec2;

const TARGETS: [[f32; 2]; 5] = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9], [0.5, 0.5]];

/// libinput's matrices for 90, 180 and 270 degrees clockwise, with where each takes a point near the top left corner.
const TURNS: [([f32; 6], [f32; 2]); 3] = [
    ([0.0, -1.0, 1.0, 1.0, 0.0, 0.0], [0.75, 0.125]),
    ([-1.0, 0.0, 1.0, 0.0, -1.0, 1.0], [0.875, 0.75]),
    ([0.0, 1.0, 0.0, -1.0, 0.0, 1.0], [0.25, 0.875]),
];

fn pairs(to: impl Fn(Vec2) -> Vec2) -> [(Vec2, Vec2); 5] {
    TARGETS.map(Vec2::from).map(|at| (at, to(at)))
}

#[test]
fn matrices_are_in_libinputs_order() {
    for (matrix, expected) in TURNS {
        assert_eq!(Calibration(matrix).apply(Vec2::new(0.125, 0.25)), Vec2::from(expected));
    }
}

#[test]
fn a_fit_finds_the_matrix_again() {
    let (fitted, worst) = Calibration::fit(&pairs(|at| Vec2::new(1.0 - at.y, at.x))).unwrap();
    assert_eq!(fitted.to_string(), "[0, -1, 1, 1, 0, 0]");
    assert!(worst < 1e-6);
    let (fitted, _) =
        Calibration::fit(&pairs(|at| Vec2::new(1.2 * at.x + 0.03 * at.y - 0.1, 1.05 - 1.1 * at.y))).unwrap();
    assert_eq!(fitted.to_string(), "[1.2, 0.03, -0.1, 0, -1.1, 1.05]");
}

#[test]
fn a_slip_is_shared_out_and_reported() {
    let mut pairs = pairs(|at| at);
    pairs[4].1.x += 0.1;
    let (fitted, worst) = Calibration::fit(&pairs).unwrap();
    assert_eq!(fitted.to_string(), "[1, 0, 0.02, 0, 1, 0]");
    assert!((worst - 0.08).abs() < 1e-6);
}

#[test]
fn points_on_a_line_fit_nothing() {
    let flat = pairs(|at| Vec2::new(at.x, 0.3 + at.x / 2.0));
    for pairs in [&flat[..], &flat.map(|(a, b)| (b, a)), &pairs(|_| Vec2::NAN), &pairs(|at| at)[..2], &[]] {
        assert_eq!(Calibration::fit(pairs), None);
    }
}

#[test]
fn udev_has_six_numbers() {
    assert_eq!(Calibration::from_udev("0 -1 1  1.0 0 0"), Some(Calibration(TURNS[0].0)));
    for text in ["1 0 0 0 1", "1 0 0 0 1 0 0", "1 0 0 0 1 nan", "1,0,0,0,1,0"] {
        assert_eq!(Calibration::from_udev(text), None);
    }
}
