// detail: distance below the upper lid and above the lower one (1 is 5 cm), share of the room seen, iris mask.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    vec2 millimetres = detail.xy * 50.0;
    float under_lid = mix(0.16, 1.0, smoothstep(-0.8, 4.2, millimetres.x));
    float open = under_lid * mix(0.55, 1.0, smoothstep(-0.5, 1.6, millimetres.y)) * detail.z;
    // The cornea gathers light on the far side of the iris, which a concave normal imitates.
    vec3 facing = normalize(mix(n, vec3(-n.xy * 1.2, n.z), detail.w));
    vec3 light = KEY_COLOUR * 0.62 * wrapped(facing, KEY, 0.6) + FILL_COLOUR * wrapped(facing, FILL, 0.5) + room(n);
    vec3 shadow_tint = mix(vec3(1.0, 0.72, 0.66), vec3(1.0), open);

    vec3 mirrored = reflect(-v, n);
    float softbox = smoothstep(0.955, 0.985, dot(mirrored, normalize(KEY + vec3(0.0, -0.12, 0.1))));
    float reflector = smoothstep(0.9, 1.0, dot(mirrored, normalize(FILL - vec3(0.0, 0.35, 0.0))));
    float wet_line = 1.0 - smoothstep(0.0, 0.5, abs(millimetres.y - 0.35));
    vec3 shine = KEY_COLOUR * (softbox * 1.6 + wet_line * 0.05) * smoothstep(0.0, 1.2, millimetres.x) + FILL_COLOUR * reflector * 0.16;
    return albedo * light * open * shadow_tint + shine * detail.z;
}
