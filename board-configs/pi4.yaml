description: Raspberry Pi 4, 400 and Compute Module 4 (VideoCore VI)
compatible: ["brcm,bcm2711"]
renderers: [V3D 4]

max_texture_side: 4096
# A quarter of a 1 GB model's memory.
memory: 256MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 1920x1200
# Only with Raspberry Pi OS's kernel.
decoders: [h264, hevc]

# Estimate. Shaders: 8 QPUs x 4 lanes x 500 MHz / 19 instructions = 840e6.
# Memory: about 4 GB/s within reach / 6 bytes a pixel = 660e6.
pixels_per_second: 660e6
# Estimate. A quarter of 8 QPUs x 4 lanes x 500 MHz / 293 instructions.
vertices_per_second: 14e6

quirks: []
