description: Raspberry Pi 5, 500 and Compute Module 5 (VideoCore VII)
compatible: ["brcm,bcm2712"]
renderers: [V3D 7]

max_texture_side: 4096
# A quarter of a 2 GB model's memory.
memory: 512MiB
largest_mode: 3840x2160
# Only with Raspberry Pi OS's kernel.
decoders: [hevc]

# Estimate. Shaders: 12 QPUs x 4 lanes x 800 MHz / 19 instructions = 2000e6.
# Memory: 60% of 17 GB/s / 6 bytes a pixel = 1700e6.
pixels_per_second: 1700e6
# Estimate. A quarter of 12 QPUs x 4 lanes x 800 MHz / 293 instructions.
vertices_per_second: 33e6

quirks: []
