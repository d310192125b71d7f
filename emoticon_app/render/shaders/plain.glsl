vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    n = bumped(n);
    vec3 light = KEY_COLOUR * 0.75 * wrapped(n, KEY, 0.1) + FILL_COLOUR * wrapped(n, FILL, 0.2)
        + RIM_COLOUR * 0.5 * wrapped(n, RIM, 0.0) + room(n) * 0.7;
    return albedo * light + KEY_COLOUR * highlight(n, v, KEY, max(roughness, 0.15));
}
