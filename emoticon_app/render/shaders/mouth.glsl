// detail: distance below the upper lip and above the lower one (1 is 5 cm), share of light at this depth.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    vec2 millimetres = detail.xy * 50.0;
    float gap = millimetres.x + millimetres.y;
    float open = mix(0.42, 1.0, smoothstep(-1.0, 5.0, millimetres.x)) * mix(0.6, 1.0, smoothstep(-1.0, 2.5, millimetres.y))
        * mix(0.12, 1.0, smoothstep(0.0, 4.0, gap)) * clamp(detail.z, 0.0, 1.0);
    vec3 light = KEY_COLOUR * 0.6 * wrapped(n, KEY, 0.6) + FILL_COLOUR * wrapped(n, FILL, 0.4) + room(n);
    vec3 shadow_tint = mix(vec3(1.22, 0.68, 0.56), vec3(1.05, 1.02, 0.98), open);
    float shine = highlight(n, v, normalize(KEY * vec3(1.0, 0.3, 1.0)), roughness);
    return (albedo * light * shadow_tint + KEY_COLOUR * shine * open * 0.4) * open;
}
