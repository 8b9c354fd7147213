//! Some unfinished JPEGs decode without complaint, to noise: a progressive one that was cut off and given a new end
//! marker, and any whose second half is still zeros. Their markers give them away.

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;
const LAST_COEFFICIENT: u8 = 63;

/// How many colour components have a scan that brings the last bit of their last coefficient.
pub(super) fn finished_components(jpeg: &[u8]) -> usize {
    let mut finished = 0;
    let mut rest = jpeg;
    while let Some((marker, body)) = next_segment(&mut rest) {
        if let (START_OF_SCAN, [components, .., LAST_COEFFICIENT, bits]) = (marker, body)
            && bits & 0x0f == 0
        {
            finished += usize::from(*components);
        }
    }
    finished
}

/// Whether zeros run to the end of the file from before the end marker.
pub(super) fn is_unfilled(jpeg: &[u8]) -> bool {
    let mut rest = jpeg;
    jpeg.ends_with(&[0; 32]) && {
        while next_segment(&mut rest).is_some() {}
        !rest.array_windows().any(|pair| pair == &[0xff, END_OF_IMAGE])
    }
}

/// Stops before the end marker.
fn next_segment<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    // What is passed over is stuffing, fill, or a marker that has no body.
    let at = rest.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd8 | 0xff))?;
    let &[_, marker, high, low, ref after @ ..] = &rest[at..] else { return None };
    let (body, after) = after.split_at_checked(usize::from(u16::from_be_bytes([high, low])).saturating_sub(2))?;
    (marker != END_OF_IMAGE).then(|| {
        *rest = after;
        (marker, body)
    })
}
