//! What hides what: occlusion, and a depth for each element.

use super::element::Element;
use super::flatten::SLACK;
use super::group::Group;
use crate::graph::Window;
use crate::units::Rect;

/// Each depth spans four steps of a 24-bit buffer, so that rounding cannot join two.
pub(super) const DEPTHS: u32 = 1 << 22;

/// Drops the elements that a later one always hides.
pub(super) fn drop_hidden(elements: &mut Vec<Element<'_>>, groups: &[Group]) {
    const LARGEST_KEPT: usize = 8;
    let mut covers: Vec<Rect> = Vec::new();
    elements.reverse();
    elements.retain(|element| {
        if covers.iter().any(|cover| cover.contains(element.swept)) {
            return false;
        }
        let lasts = groups[element.state.group].shown == Window::ALWAYS && !element.freedom.moves();
        if element.opaque && lasts && element.placement.is_upright() {
            let own = element.primitive.cover().intersection(element.primitive.bounds());
            let cover = element.placement.bounds(own).grown(SLACK).rounded_in();
            let cover = cover.intersection(element.swept);
            covers.insert(covers.partition_point(|other| other.area() >= cover.area()), cover);
            covers.truncate(LARGEST_KEPT);
        }
        true
    });
    elements.reverse();
}

/// Makes `depths` rise strictly, and changes as few as it easily can. Zero stands for none yet.
pub(super) fn assign_depths(depths: &mut [u32]) {
    let (mut below, mut first_new) = (0, 0);
    for index in 0..=depths.len() {
        let above = depths.get(index).copied().unwrap_or(DEPTHS);
        if above <= below {
            continue;
        }
        let new = &mut depths[first_new..index];
        let step = (above - below) / (new.len() as u32 + 1);
        let is_first = first_new == 0 && above == DEPTHS;
        if step == 0 && !is_first {
            depths.fill(0);
            return assign_depths(depths);
        }
        // Newcomers keep low in their gap, since a playlist will add the next ones above them.
        let step = if is_first { step } else { (step / 64).max(1) };
        new.iter_mut().zip(1..).for_each(|(depth, count)| *depth = below + step * count);
        (below, first_new) = (above, index + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_insertion_renumbers_nothing() {
        let mut depths = vec![0; 1000];
        assign_depths(&mut depths);
        let before = depths.clone();
        depths.splice(500..500, [0; 20]);
        assign_depths(&mut depths);
        assert!(depths.is_sorted_by(|a, b| a < b));
        depths.drain(500..520);
        assert_eq!(depths, before);
    }

    #[test]
    fn depths_rise_after_any_shuffle_and_when_a_gap_runs_out() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut depths = vec![0; 5];
        for round in 0..3000 {
            depths.insert(depths.len() - 2, 0);
            if round % 1000 == 999 {
                random.shuffle(&mut depths);
            }
            assign_depths(&mut depths);
            assert!(depths.is_sorted_by(|a, b| a < b) && depths[0] > 0 && depths[depths.len() - 1] < DEPTHS);
        }
    }
}
