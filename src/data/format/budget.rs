//! Bounds the memory that one source takes, however small its file.

use crate::data::trouble::Trouble;

const MAX_VALUES: usize = 1_000_000;
const MAX_TEXT_MEBIBYTES: usize = 32;
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(in crate::data) struct Budget {
    values: usize,
    text: usize,
}

impl Budget {
    /// Counts some values, and the bytes of text in them.
    pub(in crate::data) fn spend(&mut self, values: usize, text: usize) -> Result<(), Trouble> {
        self.values += values;
        self.text += text;
        if self.text > MAX_TEXT_MEBIBYTES << 20 {
            return Err(Trouble::too_large(MAX_TEXT_MEBIBYTES as u64));
        }
        if self.values > MAX_VALUES {
            let message = format!("it has more than {MAX_VALUES} cells or values");
            return Err(Trouble::new(message, "leave out what the sign does not show"));
        }
        Ok(())
    }

    /// Counts a value that lies inside `depth` others.
    pub(super) fn enter(&mut self, depth: usize) -> Result<(), Trouble> {
        if depth > MAX_DEPTH {
            return Err(Trouble::new(format!("it is nested more than {MAX_DEPTH} deep"), "make it flatter"));
        }
        self.spend(1, 0)
    }
}
