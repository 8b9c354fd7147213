// A QR code's dark modules, which fade and fall as `reveal` goes from one to zero.

// The distances in pixels to the module's left, right, top and bottom, plus a half.
varying vec4 v_inside;

// `position` is the module's centre and `axis` its width. `data` is this vertex's corner (two signs), the
// module's place in the order of leaving (0 to 1), and a bit for each side that has a dark neighbour.
void shape(inout vec2 position, vec2 axis, vec4 data, float reveal, inout vec4 color) {
    const float FALL_IN_MODULES = 2.0;
    const float SHARE_OF_TIME = 0.4;
    float gone = clamp((1.0 - reveal - data.z * (1.0 - SHARE_OF_TIME)) / SHARE_OF_TIME, 0.0, 1.0);

    // A side that meets a neighbour is hard, or the seam would show. Falling opens it at top and bottom.
    vec4 hard = step(0.5, fract(data.w * vec4(0.5, 0.25, 0.125, 0.0625)));
    hard.zw *= step(gone, 0.0);

    float width = max(length(axis), 1e-6);
    vec2 corner_is_hard = mix(hard.xz, hard.yw, step(0.0, data.xy));
    vec2 corner = data.xy * (0.5 * width + 0.5 - 0.5 * corner_is_hard);
    v_inside = 0.5 * width + 0.5 + vec4(corner.x, -corner.x, corner.y, -corner.y) + hard;
    position += turn(axis, corner / width + vec2(0.0, FALL_IN_MODULES * gone * gone));
    color *= 1.0 - gone;
}
