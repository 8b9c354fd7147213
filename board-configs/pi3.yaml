description: Raspberry Pi 3 and Zero 2 W (VideoCore IV)
compatible: ["brcm,bcm2837", "brcm,bcm2836", "brcm,bcm2835"]
renderers: [VC4 V3D]

max_texture_side: 2048
# All GPU memory is CMA, of which Debian sets aside 64 MiB. The kernel takes 16 MiB for the binner and 4 MiB for a
# 16-bit 1080p console. 2 MiB are left for shaders, command lists and the gaps between buffers.
memory: 42MiB
cma: 64MiB
largest_mode: 1920x1200
# Only with Raspberry Pi OS's kernel.
decoders: [h264]

# Estimate. Shaders: 12 QPUs x 4 lanes x 300 MHz / 19 instructions = 760e6.
# Memory: 60% of 3.6 GB/s / 6 bytes a pixel = 360e6.
pixels_per_second: 360e6
# Estimate. A quarter of 12 QPUs x 4 lanes x 300 MHz / 293 instructions.
vertices_per_second: 12e6

quirks: []
