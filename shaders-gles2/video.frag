// The colour of a video's frame at a point.

uniform sampler2D u_texture; // luma
uniform sampler2D u_blue;    // Cb in its luminance
uniform sampler2D u_red;     // Cr in its alpha. It may be the same texture
uniform vec4 u_coding[4];    // what each of the three adds to R'G'B', and what is there without them
varying PRECISE vec2 v_uv;

#if defined(HLG) || defined(PQ)
// Light is counted in SDR whites, of 203 cd/m2 (ITU-R BT.2408). Up to the knee it is shown as it is.
const float KNEE = 0.6;

#ifdef HLG
// ITU-R BT.2100, on a display of 1000 cd/m2.
vec3 light(vec3 signal) {
    vec3 high = (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
    vec3 scene = mix(signal * signal / 3.0, high, step(0.5, signal));
    return scene * (4.926 * pow(max(dot(scene, vec3(0.2627, 0.6780, 0.0593)), 0.001), 0.2));
}
#else
// SMPTE ST 2084.
vec3 light(PRECISE vec3 signal) {
    PRECISE vec3 root = pow(max(signal, 0.001), vec3(1.0 / 78.84375));
    return 49.26 * pow(max(root - 0.8359375, 0.0001) / (18.8515625 - 18.6875 * root), vec3(1.0 / 0.1593017578125));
}
#endif

vec3 tone_mapped(vec3 signal) {
    const mat3 to_bt709 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    vec3 linear = max(to_bt709 * light(signal), 0.0001);
    // All three are scaled alike, which keeps the hue.
    float peak = max(linear.r, max(linear.g, linear.b));
    float excess = max(peak - KNEE, 0.0);
    float shown = peak - excess + excess * (1.0 - KNEE) / (excess + 1.0 - KNEE);
    return pow(linear * (shown / peak), vec3(1.0 / 2.4));
}
#endif

vec4 shade(vec4 color) {
    vec4 signal = u_coding[3];
    signal += texture2D(u_texture, v_uv).r * u_coding[0];
    signal += texture2D(u_blue, v_uv).r * u_coding[1];
    signal += texture2D(u_red, v_uv).a * u_coding[2];
    signal = clamp(signal, 0.0, 1.0);
#if defined(HLG) || defined(PQ)
    signal.rgb = tone_mapped(signal.rgb);
#endif
    return signal * color;
}
