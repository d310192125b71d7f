uniform sampler2D colour_map;
uniform float cutoff;

noperspective in vec4 dark_strand;
noperspective in vec3 pale_strand;
noperspective in vec2 strand_uv;
out vec4 pixel;

void main() {
    vec4 texel = texture(colour_map, strand_uv, -0.5);
    pixel = vec4(mix(dark_strand.rgb, pale_strand, (texel.r - DARK_GREY) / (PALE_GREY - DARK_GREY)), 1.0);
#ifndef ALPHA_OPAQUE
    if (dark_strand.a * texel.a < cutoff) discard;
#endif
#ifdef ALPHA_BLEND
    pixel *= dark_strand.a * texel.a;
#endif
}
