// Every primitive's vertex shader. The attributes, the macros that name their parts, and `ride`
// are written for each vertex layout and come before this.

uniform vec4 u_view;      // pixels to clip space: a factor and an offset
uniform vec4 u_transform; // the group's motion: the x axis and an offset
uniform vec4 u_tint;      // the group's opacity and colour
#ifdef DATA
uniform float u_parameter;
#endif

varying mediump vec4 v_color;
#ifdef UV
varying vec2 v_uv;
#endif

// A shape's opaque and blended parts are separate draws, and must meet exactly.
invariant gl_Position;

void main() {
    vec2 position = POSITION;
    vec2 axis = vec2(1.0, 0.0);
    vec4 color = a_color;
#ifdef RIDES
    ride(position, axis, color);
#endif
    position = turn(u_transform.xy, position) + u_transform.zw;
    color *= u_tint;
#ifdef FROM_EDGE
    // Undo the scaling of the soft edge, until the shape is thinner than a pixel.
    axis = turn(u_transform.xy, axis);
    float stretch = min(inversesqrt(max(dot(axis, axis), 1e-12)), EXTENT);
    position += turn(axis, FROM_EDGE) * (stretch - 1.0);
#endif
#ifdef DATA
    shape(position, turn(u_transform.xy, AXIS), DATA, u_parameter, color);
#endif
#ifdef UV
    v_uv = UV;
#endif
    v_color = color;
    gl_Position = vec4(position * u_view.xy + u_view.zw, DEPTH, 1.0);
}
