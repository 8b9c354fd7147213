description: Rockchip RK3328 (Mali-450 MP2)
compatible: ["rockchip,rk3328", "rockchip,rk3318"]
renderers: [Mali450, Mali-450]

max_texture_side: 4096
# A quarter of a 1 GB model's memory.
memory: 256MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 1920x1200
decoders: [h264, vp8, vp9]

# Estimate. Shaders: 2 cores x 500 MHz / 2 instructions = 500e6.
# Memory: 60% of 6.4 GB/s / 6 bytes a pixel = 640e6.
pixels_per_second: 500e6
# Estimate. One vertex processor x 500 MHz / 60 instructions.
vertices_per_second: 8e6

quirks: []
