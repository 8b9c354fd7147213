description: Rockchip RK3399 (Mali-T860 MP4)
compatible: ["rockchip,rk3399", "rockchip,rk3399pro"]
renderers: [Mali-T860]

max_texture_side: 16384
# A quarter of a 2 GB model's memory.
memory: 512MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 2560x1600
decoders: [h264, vp8, vp9]

# Estimate. Shaders: 4 cores x 800 MHz / 2 cycles = 1600e6.
# Memory: 60% of 12.8 GB/s / 6 bytes a pixel = 1280e6.
pixels_per_second: 1280e6
# Estimate. Half of 4 cores x 800 MHz / 60 cycles.
vertices_per_second: 26e6

quirks: []
