// Every primitive's fragment shader. A Mali-400 has time for about six instructions a pixel.

varying vec4 v_color;

#if defined(PICTURE) || defined(GLYPHS)
uniform sampler2D u_texture;
// It goes to the sampler untouched: any arithmetic on a Mali-400 would round it to a whole pixel.
varying PRECISE vec2 v_uv;
#endif

#ifdef MARKED
uniform vec4 u_mark;
#endif

void main() {
#if defined(MARKED)
    gl_FragColor = u_mark;
#elif defined(PICTURE)
    gl_FragColor = texture2D(u_texture, v_uv) * v_color;
#elif defined(GLYPHS)
    gl_FragColor = texture2D(u_texture, v_uv).a * v_color;
#elif defined(CUSTOM)
    gl_FragColor = shade(v_color);
#else
    gl_FragColor = v_color;
#endif
}
