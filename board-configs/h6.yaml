description: Allwinner H6 (Mali-T720 MP2)
compatible: ["allwinner,sun50i-h6"]
# It also stands for any Mali-T that has no file of its own, and for the smallest Mali-G.
renderers: [Mali-T, Mali-G31]

max_texture_side: 16384
# A quarter of a 1 GB model's memory.
memory: 256MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 1920x1200
decoders: [h264, hevc, vp8]

# Estimate. Shaders: 2 cores x 756 MHz / 2 cycles = 760e6.
# Memory: 60% of 6 GB/s / 6 bytes a pixel = 600e6.
pixels_per_second: 600e6
# Estimate. Half of 2 cores x 756 MHz / 60 cycles.
vertices_per_second: 12e6

quirks: []
