//! Puts a video's planes into textures as they are. The fragment shader makes colours of them.

use glam::Vec4;
use glow::HasContext;

use super::objects::new_texture;
use super::{Error, Gpu};
use crate::batch::Showing;
use crate::resource::{Coding, Frame, TextureId};
use crate::units::{Time, UVec2};

/// What a video has beside the texture of its luma.
pub(super) struct Chroma {
    pub(super) handles: [glow::Texture; 2],
    /// GL's format and the size of the luma's texture and of these, as far as they have been made.
    layouts: [Option<(u32, UVec2)>; 3],
    /// That of the frame which they hold.
    time: Option<Time>,
    pub(super) coding: [Vec4; 4],
}

impl Gpu {
    /// Until its first frame it is black.
    pub(super) fn create_chroma(&mut self) -> Result<Chroma, Error> {
        let mut chroma = |format| new_texture(&self.gl, &mut self.switches, UVec2::ONE, (format, glow::UNSIGNED_BYTE));
        let handles = [chroma(glow::LUMINANCE)?, chroma(glow::ALPHA)?];
        Ok(Chroma { handles, layouts: [None; 3], time: None, coding: [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::W] })
    }

    /// Uploads the frames that are new. No frame may be in flight.
    pub fn show_frames(&mut self, videos: &[Showing]) -> Result<(), Error> {
        for (id, frame) in videos.iter().filter_map(|video| Some((video.texture, video.frame.as_deref()?))) {
            let is_new = self.chromas[&id].time != Some(frame.time);
            if is_new && frame.size.max_element() <= self.info.max_texture_side {
                self.park()?;
                self.upload_frame(id, frame);
            }
        }
        Ok(())
    }

    /// Binds the chroma of `id` to the second and third units.
    pub(super) fn bind_chroma(&self, id: TextureId) {
        let (gl, Chroma { handles, layouts, .. }) = (&self.gl, &self.chromas[&id]);
        let is_interleaved = matches!(layouts[1], Some((glow::LUMINANCE_ALPHA, _)));
        // SAFETY: the context is current, and the textures are its own.
        unsafe {
            for (unit, handle) in
                [(glow::TEXTURE1, handles[0]), (glow::TEXTURE2, handles[usize::from(!is_interleaved)])]
            {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, Some(handle));
            }
            gl.active_texture(glow::TEXTURE0);
        }
    }

    fn upload_frame(&mut self, id: TextureId, frame: &Frame) {
        let (gl, luma, memory) = (&self.gl, self.textures[&id].handle, (*frame.memory).as_ref());
        let Some(chroma) = self.chromas.get_mut(&id) else { return };
        let second = if frame.planes.len() == 2 { (glow::LUMINANCE_ALPHA, 2) } else { (glow::LUMINANCE, 1) };
        let targets =
            [(luma, (glow::LUMINANCE, 1)), (chroma.handles[0], second), (chroma.handles[1], (glow::ALPHA, 1))];
        for ((plane, layout), (handle, (format, bytes))) in frame.planes.iter().zip(&mut chroma.layouts).zip(targets) {
            let ([width, height], row) = (plane.size.as_ivec2().to_array(), plane.size.x as usize * bytes);
            let is_whole = plane.stride == row || self.has_row_length && plane.stride % bytes == 0;
            let rows = if is_whole { height } else { 1 };
            self.switches.texture(gl, handle);
            // SAFETY: the context is current, and each slice holds all the rows that are read from it, at that stride.
            unsafe {
                if layout.replace((format, plane.size)) != Some((format, plane.size)) {
                    let nothing = glow::PixelUnpackData::Slice(None);
                    gl.tex_image_2d(
                        glow::TEXTURE_2D,
                        0,
                        format as i32,
                        width,
                        height,
                        0,
                        format,
                        glow::UNSIGNED_BYTE,
                        nothing,
                    );
                }
                let is_padded = is_whole && plane.stride != row;
                is_padded.then(|| gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, (plane.stride / bytes) as i32));
                for top in (0..height).step_by(rows as usize) {
                    let part = &memory[plane.offset + top as usize * plane.stride..]
                        [..(rows as usize - 1) * plane.stride + row];
                    let pixels = glow::PixelUnpackData::Slice(Some(part));
                    gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, top, width, rows, format, glow::UNSIGNED_BYTE, pixels);
                }
                is_padded.then(|| gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0));
            }
            self.counts.uploaded_bytes += (row * height as usize) as u64;
        }
        (chroma.time, chroma.coding) = (Some(frame.time), columns(frame.coding));
    }
}

/// What Y', Cb and Cr each add to R'G'B'A, and what is there when all are zero.
fn columns(Coding { luma_weights: [red, blue], is_full_range, .. }: Coding) -> [Vec4; 4] {
    let (black, luma_gain, chroma_gain) =
        if is_full_range { (0.0, 1.0, 1.0) } else { (16.0, 255.0 / 219.0, 255.0 / 224.0) };
    let green = 1.0 - red - blue;
    let luma = Vec4::new(1.0, 1.0, 1.0, 0.0) * luma_gain;
    let to_blue = Vec4::new(0.0, -blue / green, 1.0, 0.0) * 2.0 * (1.0 - blue) * chroma_gain;
    let to_red = Vec4::new(1.0, -red / green, 0.0, 0.0) * 2.0 * (1.0 - red) * chroma_gain;
    [luma, to_blue, to_red, Vec4::W - (luma * black + (to_blue + to_red) * 128.0) / 255.0]
}
