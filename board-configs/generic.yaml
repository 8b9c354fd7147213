description: Any other machine

max_texture_side: 16384
# Enough not to hold back a desktop GPU.
memory: 2GiB
largest_mode: 4096x2160

# Estimate. Built-in graphics on one memory channel: 60% of 25 GB/s / 6 bytes a pixel.
pixels_per_second: 2500e6
# Estimate. A quarter of 192 lanes x 1 GHz / 160 instructions.
vertices_per_second: 300e6

quirks: []
