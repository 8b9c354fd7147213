description: Rockchip RK3588 and RK3588S (Mali-G610 MP4)
compatible: ["rockchip,rk3588", "rockchip,rk3588s"]
renderers: [Mali-G610]

max_texture_side: 16384
# A quarter of a 4 GB model's memory.
memory: 1GiB
largest_mode: 3840x2160

# Estimate. Shaders: 4 cores x 4 pixels x 1 GHz / 2 cycles = 8000e6.
# Memory: 60% of 34 GB/s / 6 bytes a pixel = 3400e6.
pixels_per_second: 3400e6
# Estimate. A quarter of 4 cores x 64 lanes x 1 GHz / 160 instructions.
vertices_per_second: 400e6

quirks: []
