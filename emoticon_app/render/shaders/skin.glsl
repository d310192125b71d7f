// detail: strength of the two wrinkle maps, share of the room seen, share of the key light seen.
uniform sampler2D wrinkles_a_map;
uniform sampler2D wrinkles_b_map;

vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    // A wrinkle map holds the sideways and upward tilt of the normal, and the depth of the crease.
    vec3 wrinkle = vec3(0.0);
    vec2 strength = clamp(detail.xy, 0.0, 1.15);
#ifdef HAS_WRINKLES_A
    wrinkle += (texture(wrinkles_a_map, uv).xyz - vec3(0.502, 0.502, 0.0)) * strength.x;
#endif
#ifdef HAS_WRINKLES_B
    wrinkle += (texture(wrinkles_b_map, uv).xyz - vec3(0.502, 0.502, 0.0)) * strength.y;
#endif
    vec3 sideways = vec3(n.z, 0.0, -n.x);
    vec3 folded = normalize(n + 2.0 * (sideways * wrinkle.x + cross(n, sideways) * wrinkle.y));
    vec3 fine = bumped(folded);
    float crease = max(1.0 - wrinkle.z, 0.15);
    float open = clamp(detail.z, 0.0, 1.0) * crease, lit = clamp(detail.w, 0.0, 1.0) * crease;

    // Red light travels furthest under the skin: it sees the smoothest surface, wraps round it, and enters shadows.
    vec3 facing = vec3(dot(mix(n, folded, 0.7), KEY), dot(folded, KEY), dot(mix(folded, fine, 0.5), KEY));
    const vec3 WRAP = vec3(0.30, 0.14, 0.10);
    vec3 key = max(facing + WRAP, 0.0) / (1.0 + WRAP) * mix(vec3(lit), vec3(sqrt(lit)), vec3(0.45, 0.08, 0.0));
    vec3 bounce = mix(vec3(open), vec3(sqrt(open)), vec3(0.45, 0.08, 0.0));
    vec3 light = KEY_COLOUR * key + (FILL_COLOUR * wrapped(folded, FILL, 0.3) + room(folded)) * bounce;

    float gloss = vertex_colour.a;
    float rough = mix(0.68, 0.33, gloss);
    float grazing = 1.0 - max(dot(n, v), 0.0);
    vec3 shine = KEY_COLOUR * lit * highlight(fine, v, KEY, rough) * (0.6 + gloss * 0.9)
        + FILL_COLOUR * open * highlight(fine, v, FILL, rough) * gloss;
    vec3 rim = RIM_COLOUR * wrapped(folded, RIM, 0.1) * open * open;
    return albedo * (light + rim * 0.6) + shine + rim * grazing * grazing * gloss * 0.5;
}
