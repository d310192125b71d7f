uniform vec3 emission;
uniform sampler2D emission_map;
uniform vec3 outline_tint;
uniform float outline_lit;

out vec4 pixel;

void main() {
#ifdef TOON
    vec4 base = tint;  // MToon ignores vertex colours
#elif defined(CHARTED)
    vec4 base = vec4(tint.rgb, tint.a * vertex_colour.a);
#else
    vec4 base = tint * vertex_colour;
#endif
#ifdef HAS_COLOUR
    vec4 texel = texture(colour_map, COLOUR_UV, -0.5);
    painted = linear(texel.rgb);
    base *= vec4(painted, texel.a);
#endif
#ifndef ALPHA_OPAQUE
    if (base.a < cutoff) discard;
#endif
#ifdef OUTLINE
    vec3 n = normalize(smooth_normal);
#else
    vec3 n = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
#endif
    vec3 v = normalize(to_eye);
    light_up(n, v);
    vec3 light = max(shade(base.rgb, n, v), 0.0);
#ifdef SHADING_SKIN
    // As a photographer stops down for pale skin.
    light *= 1.0 - 0.2 * min(base.r, 0.7);
#endif
#if !defined(TOON) && !defined(SHADING_UNLIT)
    light = filmed(light);
#endif
#if defined(GLOWS) && defined(HAS_EMISSION)
    light += emission * linear(texture(emission_map, EMISSION_UV).rgb);
#elif defined(GLOWS)
    light += emission;
#endif
#ifdef OUTLINE
    light = outline_tint * mix(vec3(1.0), light, outline_lit);
#endif
    vec3 display = displayed(light);
#ifdef ALPHA_BLEND
    pixel = vec4(display * base.a, base.a);
#else
    pixel = vec4(display, 1.0);
#endif
}
