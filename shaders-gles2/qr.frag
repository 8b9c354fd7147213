// The share of this pixel that a QR code's module covers.

varying PRECISE vec4 v_inside;

vec4 shade(vec4 color) {
    vec4 inside = clamp(v_inside, 0.0, 1.0);
    vec2 covered = inside.xz + inside.yw - 1.0;
    return color * (covered.x * covered.y);
}
