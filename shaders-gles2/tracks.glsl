// Timing and easing in the vertex shader. The `motion` module defines them, and tests compare the two.

// Turns and scales `v` as the x axis is turned and scaled to `axis`.
vec2 turn(vec2 axis, vec2 v) {
    return vec2(axis.x * v.x - axis.y * v.y, axis.y * v.x + axis.x * v.y);
}

// The number of runs so far, which is negative before the first.
float runs(float time, vec2 clock) {
    return time * clock.x + clock.y;
}

// The same for a clock that starts over.
float runs(float time, vec4 clock) {
    return fract(time * clock.x + clock.y) * clock.z + clock.w;
}

// Progress through the current run. `limit` is the number of runs and the index of the last.
float onward(float count, vec4 limit) {
    count = clamp(count, 0.0, limit.x);
    return count - min(floor(count), limit.y);
}

// The same when every second run goes backwards.
float to_and_fro(float count, vec4 limit) {
    return 1.0 - abs(2.0 * fract(0.5 * clamp(count, 0.0, limit.x)) - 1.0);
}

// One for the segment of keyframes that holds `progress`, and zero for the others.
vec4 segment(float progress, vec4 starts) {
    vec4 reached = step(starts, vec4(progress));
    return reached - vec4(reached.yzw, 0.0);
}

// `jumps` is the number of steps, the jumps made at the very start, and the height of one.
float steps(float progress, float count, vec4 jumps) {
    return min((floor(progress * jumps.x) + jumps.y) * jumps.z, 1.0) * step(0.0, count);
}

float cubic(vec4 k, float t) {
    return ((k.x * t + k.y) * t + k.z) * t;
}

float cubic_slope(vec4 k, float t) {
    return (3.0 * k.x * t + 2.0 * k.y) * t + k.z;
}

// A guess from four straight pieces, two steps of Newton's method, then one along the tangent, which
// holds where x(t) is flat and Newton's method is slow. Curves that this would miss never come here.
float bezier(float x, vec4 x_of, vec4 y_of, vec4 starts, vec4 rates) {
    float t = clamp(dot(clamp((x - starts) * rates, 0.0, 1.0), vec4(0.25)), 0.001, 0.999);
    t = clamp(t + (x - cubic(x_of, t)) / cubic_slope(x_of, t), 0.001, 0.999);
    t = clamp(t + (x - cubic(x_of, t)) / cubic_slope(x_of, t), 0.001, 0.999);
    return cubic(y_of, t) + (x - cubic(x_of, t)) * cubic_slope(y_of, t) / cubic_slope(x_of, t);
}
