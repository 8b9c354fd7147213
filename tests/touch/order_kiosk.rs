//! The example, from the first tap to the code that pays.

use crate::kiosk::{qr_text, taps};
use crate::sign::Sign;

/// Two pizzas and a salad, with a sold-out pizza and one that is taken out again.
const DISHES: [[i32; 2]; 7] = [[500, 500], [500, 420], [500, 230], [500, 230], [500, 970], [280, 76], [500, 420]];
const ORDER: &str = "https://example.com/pay?name=Amy&margherita=2&caprese=1";

fn render(size: &str, places: &[[i32; 2]], at: &str) -> image::RgbImage {
    let (sign, example) = (Sign::empty(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/order-kiosk"));
    let options = format!("render -o out.png --size {size} --at {at} {}", taps(places));
    let output = sign.command(&options).arg(example).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    image::open(sign.path("out.png")).unwrap().into_rgb8()
}

/// `rest` is the minus of the basket's second line, Order, and the keys Shift, A, M, Y and Enter.
fn order(size: &str, rest: [[i32; 2]; 7]) {
    let places = [DISHES, rest].concat();
    assert_eq!(qr_text(&render(size, &places, "5s")).as_deref(), Some(ORDER));
    let welcome = [0xc2, 0x3d, 0x24];
    assert_eq!(render(size, &places, "50s")[(9, 9)].0, welcome);
}

#[test]
fn landscape() {
    order("1920x1080", [[1675, 267], [1800, 1000], [330, 935], [400, 845], [1370, 935], [1030, 750], [1560, 1030]]);
}

#[test]
fn portrait() {
    order("1080x1920", [[835, 1547], [960, 1840], [80, 1775], [110, 1685], [850, 1775], [590, 1590], [980, 1870]]);
}
