out vec4 pixel;

void main() {
    vec4 base = tint * vertex_colour;
#ifdef HAS_COLOUR
    vec4 texel = texture(colour_map, uv, -0.5);
    // A cubic fit of the sRGB curve: a software rasteriser pays dearly for pow().
    base *= vec4(texel.rgb * (texel.rgb * (texel.rgb * 0.3053 + 0.6822) + 0.0125), texel.a);
#endif
#ifndef ALPHA_OPAQUE
    if (base.a < cutoff) discard;
#endif
    vec3 n = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
    vec3 light = max(shade(base.rgb, n, normalize(to_eye)), 0.0);
    // A soft shoulder, then the sRGB curve.
    light = light * inversesqrt(1.0 + light * light * 0.8);
    vec3 root = sqrt(light);
    vec3 display = min(root * (1.09 - 0.09 * root), 1.0);
#ifdef ALPHA_BLEND
    pixel = vec4(display * base.a, base.a);
#else
    pixel = vec4(display, 1.0);
#endif
}
