// Hair for a software rasteriser. Its locks are thin and many deep, so each pixel would be shaded several times. Here
// a vertex is shaded for a dark strand and a pale one, and strands.frag picks between them by the grey texture.
noperspective out vec4 dark_strand;  // and the alpha
noperspective out vec3 pale_strand;
noperspective out vec2 strand_uv;

vec3 strand_of(float grey, vec3 n, vec3 v) {
    painted = linear(vec3(grey));
    return displayed(filmed(max(shade(tint.rgb * vertex_colour.rgb * painted, n, v), 0.0)));
}

void light_the_strands() {
    vec3 n = normalize(smooth_normal), v = normalize(to_eye);
#ifdef ALPHA_BLEND
    n = faceforward(n, -v, n);
#endif
    light_up(n, v);
    dark_strand = vec4(strand_of(DARK_GREY, n, v), tint.a * vertex_colour.a);
    pale_strand = strand_of(PALE_GREY, n, v);
    strand_uv = COLOUR_UV;
}
