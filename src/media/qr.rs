//! QR codes, as grids of modules.

use qrcodegen::QrCodeEcc;

/// The text does not fit the largest QR code.
#[derive(Debug, thiserror::Error)]
#[error("{0} bytes do not fit in a QR code, which holds 2953")]
pub struct TooLong(usize);

/// The modules of a QR code, without its quiet zone.
#[derive(Debug, PartialEq, Eq)]
pub struct QrCode {
    side: i32,
    dark: Vec<bool>,
}

impl QrCode {
    /// Encodes `text` with medium error correction, or low if it is too long for that.
    pub fn encode(text: &str) -> Result<Self, TooLong> {
        let code = qrcodegen::QrCode::encode_text(text, QrCodeEcc::Medium)
            .or_else(|_| qrcodegen::QrCode::encode_text(text, QrCodeEcc::Low))
            .map_err(|_| TooLong(text.len()))?;
        let side = code.size();
        Ok(Self { side, dark: (0..side * side).map(|at| code.get_module(at % side, at / side)).collect() })
    }

    /// The number of modules along one side.
    pub fn side(&self) -> i32 {
        self.side
    }

    /// Whether a module is dark. Those outside the code are not.
    pub fn is_dark(&self, x: i32, y: i32) -> bool {
        let inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        inside && self.dark[(y * self.side + x) as usize]
    }

    /// How many of the eight modules around this one are dark.
    pub fn dark_neighbours(&self, x: i32, y: i32) -> usize {
        (0..9).filter(|&at| at != 4 && self.is_dark(x + at % 3 - 1, y + at / 3 - 1)).count()
    }
}
