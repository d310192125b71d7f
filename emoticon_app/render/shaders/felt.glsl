// detail: share of the room that is hidden; how flushed, how pale and how queasy the felt is.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    albedo *= mix(vec3(1.0), vec3(1.0, 0.2, 0.3), clamp(detail.y, 0.0, 1.0));
    float grey = dot(albedo, vec3(0.45, 0.45, 0.1));
    albedo = mix(albedo, grey * vec3(1.1, 1.2, 1.35), 0.36 * clamp(detail.z, 0.0, 1.0));
    albedo = mix(albedo, grey * vec3(0.72, 1.05, 0.25), 0.7 * clamp(detail.w, 0.0, 1.0));

    float open = 1.0 - clamp(detail.x, 0.0, 0.95);
    vec3 fine = bumped(n);
    // Light bounces among the fibres, so it wraps far round, and shadows take more of the dye.
    // Teeth and a tongue, which are smooth, must show in the shadow of the lip.
    vec3 key = mix(KEY_COLOUR, KEY_LAMP, 0.9 - 0.75 * roughness);
    vec3 light = key * 0.8 * wrapped(fine, KEY, 0.4) + FILL_COLOUR * wrapped(fine, FILL, 0.4) + room(n);
    light += vec3(0.09, 0.045, 0.025) * ROOM_COLOUR * (1.0 - wrapped(n, KEY, 0.4));
    light *= open + (1.0 - open) * 0.35 * albedo;
    // Fibres that stand on the outline catch light from any side.
    float edge = 1.0 - max(dot(fine, v), 0.0);
    vec3 halo = KEY_COLOUR * 0.4 * wrapped(n, KEY, 1.0) + RIM_COLOUR * wrapped(n, RIM, 0.5) + room(n);
    vec3 sheen = halo * edge * edge * (0.25 + 0.75 * edge) * (albedo * 0.8 + 0.16) * roughness;
    vec3 gloss = KEY_COLOUR * highlight(n, v, KEY, roughness) * (1.0 - roughness);
    return albedo * light + (sheen + gloss) * open * open;
}
