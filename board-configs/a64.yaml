description: Allwinner A64 (Mali-400 MP2)
compatible: ["allwinner,sun50i-a64"]
renderers: [Mali400, Mali-400]

max_texture_side: 4096
# A quarter of a 512 MB model's memory.
memory: 128MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 1920x1200
decoders: [h264, hevc, vp8]

# Estimate. Shaders: 2 cores x 432 MHz / 2 instructions = 430e6.
# Memory: 60% of 5 GB/s / 6 bytes a pixel = 500e6.
pixels_per_second: 430e6
# Estimate. One vertex processor x 432 MHz / 60 instructions.
vertices_per_second: 7e6

quirks: []
