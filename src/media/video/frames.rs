//! Makes frames of what a helper sends, and believes none of it unchecked.

use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use memmap2::Mmap;

use super::block::map_sealed;
use super::error::MAX_SIDE;
use super::wire::Outline;
use crate::resource::{Frame, Plane};
use crate::units::{Time, UVec2};

/// Far more than two decoders have between them.
const MOST_BLOCKS: usize = 256;

/// The blocks of one reel.
#[derive(Default)]
pub(super) struct Frames {
    blocks: HashMap<u64, Arc<Mmap>>,
    latest: Option<Time>,
}

struct Loan<F: Fn()> {
    block: Arc<Mmap>,
    release: F,
}

impl Frames {
    /// None if the helper has gone wrong. `release` is called when the frame is dropped.
    pub(super) fn accept(
        &mut self,
        outline: Outline,
        file: Option<OwnedFd>,
        release: impl Fn() + Send + Sync + 'static,
    ) -> Option<Frame> {
        let Outline { time, block, planes, coding, gone, .. } = outline;
        self.blocks.retain(|id, _| !gone.contains(id));
        if let Some(file) = file {
            self.blocks.insert(block, Arc::new(map_sealed(&file)?));
        }
        let block = self.blocks.get(&block)?.clone();
        let planes: Vec<_> =
            planes.into_iter().map(|(size, offset, stride)| Plane { size: size.into(), offset, stride }).collect();
        let is_sound = self.blocks.len() <= MOST_BLOCKS
            && time >= Time::ZERO
            && self.latest.replace(time) < Some(time)
            && coding.luma_weights.iter().all(|weight| (0.01..0.45).contains(weight))
            && lie_within(&planes, block.len());
        is_sound.then(|| Frame {
            time,
            size: planes[0].size,
            planes,
            coding,
            memory: Box::new(Loan { block, release }),
        })
    }
}

fn lie_within(planes: &[Plane], bytes: usize) -> bool {
    let fits = |plane: &Plane, sample_bytes: usize, most: UVec2| {
        if plane.size.min_element() == 0 || plane.size.cmpgt(most).any() {
            return false;
        }
        let (row, rows) = (plane.size.x as usize * sample_bytes, plane.size.y as usize);
        let end = plane.stride.saturating_mul(rows - 1).saturating_add(plane.offset).saturating_add(row);
        (row..=4 * MAX_SIDE as usize).contains(&plane.stride) && end <= bytes
    };
    match planes {
        [luma, ..] if !fits(luma, 1, UVec2::splat(MAX_SIDE)) => false,
        [luma, both] => fits(both, 2, luma.size),
        [luma, blue, red] => blue.size == red.size && fits(blue, 1, luma.size) && fits(red, 1, luma.size),
        _ => false,
    }
}

impl<F: Fn()> AsRef<[u8]> for Loan<F> {
    fn as_ref(&self) -> &[u8] {
        &self.block
    }
}

impl<F: Fn()> Drop for Loan<F> {
    fn drop(&mut self) {
        (self.release)();
    }
}

#[cfg(test)]
mod tests {
    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, ftruncate, memfd_create};

    use super::*;
    use crate::resource::{Coding, Transfer};

    /// Four by four in NV12, which fills 24 bytes.
    fn outline() -> Outline {
        let coding = Coding { luma_weights: [0.299, 0.114], is_full_range: false, transfer: Transfer::Standard };
        let planes = vec![([4, 4], 0, 4), ([2, 2], 16, 4)];
        Outline { time: Time::ZERO, block: 0, planes, coding, copied_bytes: 0, gone: Vec::new() }
    }

    fn file(seals: SealFlags) -> Option<OwnedFd> {
        let file = memfd_create(c"frame", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).unwrap();
        ftruncate(&file, 24).unwrap();
        fcntl_add_seals(&file, seals).unwrap();
        Some(file)
    }

    fn sealed() -> Option<OwnedFd> {
        file(SealFlags::SHRINK)
    }

    #[test]
    fn planes_must_lie_within_their_block() {
        assert!(Frames::default().accept(outline(), sealed(), || ()).is_some());
        let bad = [([2, 2], 17, 4), ([2, 2], 16, 3), ([2, 0], 16, 4), ([2, 2], usize::MAX, 4), ([2, 1], 0, usize::MAX)];
        for plane in bad {
            let outline = Outline { planes: vec![([4, 4], 0, 4), plane], ..outline() };
            assert!(Frames::default().accept(outline, sealed(), || ()).is_none(), "{plane:?}");
        }
    }

    #[test]
    fn a_block_must_be_known_and_sealed() {
        assert!(Frames::default().accept(outline(), file(SealFlags::GROW), || ()).is_none());
        assert!(Frames::default().accept(outline(), None, || ()).is_none());
    }

    #[test]
    fn time_must_rise() {
        let mut frames = Frames::default();
        assert!(frames.accept(outline(), sealed(), || ()).is_some());
        assert!(frames.accept(Outline { time: Time(1), ..outline() }, None, || ()).is_some());
        assert!(frames.accept(Outline { time: Time(1), ..outline() }, None, || ()).is_none());
    }
}
