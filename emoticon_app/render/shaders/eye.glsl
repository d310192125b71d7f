// detail: distance below the upper lid and above the lower one (1 is 5 cm), share of the room seen, iris mask.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    vec2 millimetres = detail.xy * 50.0;
    float under_lid = mix(0.14, 1.0, smoothstep(-0.8, 5.2, millimetres.x));
    float open = under_lid * mix(0.55, 1.0, smoothstep(-0.5, 1.6, millimetres.y)) * detail.z;
    // The cornea gathers light on the far side of the iris, which a concave normal imitates.
    vec3 facing = normalize(mix(n, vec3(-n.xy, n.z), detail.w));
    vec3 light = KEY_COLOUR * 0.62 * wrapped(facing, KEY, 0.6) + FILL_COLOUR * wrapped(facing, FILL, 0.5) + room(n);
    vec3 shadow_tint = mix(vec3(1.0, 0.72, 0.66), vec3(1.0), open);

    vec3 mirrored = reflect(-v, n);
    // The catchlight moves less than a true reflection would, so that it stays on the iris from any side.
    float aim = dot(n, normalize(0.45 * KEY + 0.35 * v + vec3(0.0, 0.0, 0.45)));
    float softbox = smoothstep(0.9905, 0.996, aim) * (0.15 + 0.85 * detail.w);
    float reflector = smoothstep(0.9, 1.0, dot(mirrored, normalize(FILL - vec3(0.0, 0.35, 0.0))));
    float wet_line = 1.0 - smoothstep(0.0, 0.5, abs(millimetres.y - 0.35));
    vec3 shine = KEY_COLOUR * (softbox * 1.6 + wet_line * 0.05) * smoothstep(0.0, 1.2, millimetres.x) + FILL_COLOUR * reflector * 0.16;
#ifdef SIGNS
    float sore = smoothstep(0.0, 0.7, tears), welling = smoothstep(0.05, 0.45, tears);
    float low = 1.0 - smoothstep(0.0, 5.0, millimetres.y);
    albedo *= 1.0 - sore * (1.0 - detail.w) * (0.55 + 0.45 * low) * vec3(0.03, 0.36, 0.36);
    // A thick film spreads the catchlight, and mirrors more of the room.
    float spread = smoothstep(0.975, 0.994, aim);
    float second = smoothstep(0.982, 0.996, dot(mirrored, normalize(vec3(0.45, -0.3, 0.8))));
    vec3 film = KEY_COLOUR * (spread * 0.1 + second * 0.7) + FILL_COLOUR * (0.02 + reflector * 0.15);
    // The water that stands on the lower lid is concave, so it mirrors the key in a broken line.
    float level = 0.5 + 1.3 * welling, height = millimetres.y / level;
    float line = 1.0 - smoothstep(0.1, 0.42, abs(height - 0.55));
    float glints = 0.15 + 0.85 * smoothstep(-0.4, 0.8, sin(n.x * 9.0 + 4.2));
    albedo *= 1.0 - 0.3 * welling * (1.0 - smoothstep(0.0, 0.35, abs(height - 1.15)));
    shine += (film * smoothstep(0.0, 0.35, tears) + KEY_COLOUR * line * glints * welling * 0.6)
        * smoothstep(0.0, 1.2, millimetres.x);
#endif
    return albedo * light * open * shadow_tint + shine * detail.z;
}
