description: A QEMU guest with virtio-gpu
compatible: ["linux,dummy-virt"]
renderers: [virgl]

max_texture_side: 16384
# The host holds the textures.
memory: 2GiB
largest_mode: 4096x2160

# Estimate. The host draws, so this is the figure of generic.yaml.
pixels_per_second: 2500e6
# Estimate. Likewise.
vertices_per_second: 300e6

quirks: [shared_gpu, no_plane_scaling]
