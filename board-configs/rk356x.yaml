description: Rockchip RK3566 and RK3568 (Mali-G52)
compatible: ["rockchip,rk3566", "rockchip,rk3568"]
# It also stands for any Mali-G that has no file of its own.
renderers: [Mali-G]

max_texture_side: 16384
# A quarter of a 1 GB model's memory.
memory: 256MiB
# Its HDMI port can send 4K, which is 500e6 pixels a second for each layer of a show.
largest_mode: 1920x1200

# Estimate. Shaders: 1 core x 2 pixels x 800 MHz / 2 cycles = 800e6.
# Memory: 60% of 8.4 GB/s / 6 bytes a pixel = 840e6.
pixels_per_second: 800e6
# Estimate. A quarter of 16 lanes x 800 MHz / 160 instructions.
vertices_per_second: 20e6

quirks: []
