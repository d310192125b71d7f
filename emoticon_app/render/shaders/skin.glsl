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
#ifdef MOOD
    // In a dark room, the full glow would look like a burn along the shadow's edge.
    vec3 WRAP = mix(vec3(0.16, 0.13, 0.12), vec3(0.30, 0.14, 0.10), min(ROOM_COLOUR.r, 1.0));
#else
    const vec3 WRAP = vec3(0.30, 0.14, 0.10);
#endif
    vec3 key = max(facing + WRAP, 0.0) / (1.0 + WRAP) * mix(vec3(lit), vec3(sqrt(lit)), vec3(0.45, 0.08, 0.0));
    vec3 bounce = mix(vec3(open), vec3(sqrt(open)), vec3(0.55, 0.15, 0.05)) * vec3(1.2, 1.02, 0.94);
    // A warm card beside the camera lifts whatever the key leaves dark, so that a profile keeps its colour and form.
    float card = max(0.22 + dot(folded, 0.6 * v + vec3(0.0, 0.3, 0.48)), 0.0);
    vec3 lift = vec3(0.34, 0.245, 0.185) * ROOM_COLOUR * (card * card * max(1.0 - 1.3 * KEY_COLOUR.g * key.g, 0.0));
    vec3 light = KEY_COLOUR * key + (FILL_COLOUR * wrapped(folded, FILL, 0.3) + room(folded) + lift) * bounce;

    float gloss = vertex_colour.a;
    float rough = mix(0.68, 0.33, gloss);
    vec3 shine = KEY_COLOUR * lit * highlight(fine, v, KEY, rough) * (0.6 + gloss * 0.9);
    shine *= min(albedo.r * 7.0, 1.0);  // painted brows and lashes would turn grey
    float edge = wrapped(folded, RIM, 0.55);
    // Ears are a little duller than the face, which keeps the rim from outlining their every fold.
    vec3 rim = RIM_COLOUR * (edge * edge * open * open * clamp(8.0 * gloss - 2.05, 0.15, 1.0));
#ifdef SIGNS
    // The scalp is painted as hair, and has no gloss.
    albedo = mix(albedo, flushed(albedo, vertex_colour.rgb), smoothstep(0.0, 0.35, gloss));
#endif
    vec3 colour = albedo * (light + rim * vec3(0.62, 0.46, 0.36)) + shine;
#ifdef SIGNS
    if (tears > FIRST_DROP) colour = wetted(colour, vertex_colour.rgb, folded, v, lit);
#endif
    return colour;
}
