//! Writes a batch's vertices, in the layout that [`Program`](super::Program) describes.

use rustc_hash::FxHashSet;

use super::element::Element;
use super::fingerprint;
use super::merge::Bin;
use super::order::DEPTHS;
use super::plan::{Geometry, Paint};
use super::tessellate::tessellate;
use super::triangles::Triangles;
use crate::graph::Shape;
use crate::motion::Track;
use crate::resource::{BufferId, Upload};
use crate::units::{Color, Region, Time, Vec2};

/// `members` are the bin's elements, each with its depth.
pub(super) fn pack<'a>(
    bin: &Bin,
    members: impl Iterator<Item = (&'a Element<'a>, u32)>,
    epoch: Time,
    triangles: &mut Triangles,
) -> (Geometry, Upload) {
    let program = bin.state.program();
    let stride = program.colors() + program.floats();
    let (mut words, mut indices) = (Vec::with_capacity(bin.vertices * stride), Vec::new());
    let (mut bounds, mut tracks, mut rhythms) = (Region::default(), Vec::new(), FxHashSet::default());
    let mut shared = Vec::new();
    for (element, depth) in members {
        tessellate(element, triangles);
        bounds.add(element.bounds);
        shared.clear();
        let mut shift = Vec2::ZERO;
        if let Some(ride) = &element.ride {
            ride.floats(epoch, &mut shared);
            shift = ride.start_shift();
            tracks.extend(ride.rig.motion.tracks().iter().filter(|track| rhythms.insert(rhythm(track))).cloned());
        }
        let first = (words.len() / stride) as u16;
        indices.extend(triangles.indices(bin.part).iter().map(|index| first + index));
        let z = 1.0 - 2.0 * depth as f32 / DEPTHS as f32;
        for (index, vertex) in triangles.vertices[..triangles.vertex_count(bin.part)].iter().enumerate() {
            let colors = &element.colors[..program.colors()];
            words.extend(colors.iter().map(|color| u32::from_ne_bytes(Color::pack(color * vertex.coverage))));
            let mut push = |floats: &[f32]| words.extend_from_slice(bytemuck::cast_slice(floats));
            push(&(vertex.position + shift).extend(z).to_array());
            if let Shape::Mesh(mesh) = element.primitive.shape() {
                push(&element.placement.vector(mesh.axis).to_array());
                push(&mesh.vertices[index].data);
            } else if program.paint != Paint::Solid {
                push(&vertex.uv.to_array());
            }
            if program.keeps_edges {
                push(&vertex.from_edge.extend(triangles.extent).to_array());
            }
            push(&shared);
        }
    }
    let (buffer, vertices) = (BufferId::fresh(), words.len() / stride);
    let geometry = Geometry { buffer, primitives: bin.members.len(), vertices, indices: indices.len(), bounds, tracks };
    (geometry, Upload::Buffer { id: buffer, vertices: words, indices })
}

/// The same for two tracks of one kernel only if they change at the same moments.
fn rhythm(track: &Track) -> u64 {
    let holds =
        track.keyframes.array_windows().fold(0u8, |holds, [from, to]| holds << 1 | u8::from(from.value == to.value));
    fingerprint((track.property, track.timing, holds))
}
