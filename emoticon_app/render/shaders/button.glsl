// A puppet's eye. detail: distance below the upper lid and above the lower one (1 is 5 cm), and from the middle.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    vec2 millimetres = detail.xy * 50.0;
    float open = mix(0.24, 1.0, smoothstep(-3.0, 16.0, millimetres.x)) * mix(0.65, 1.0, smoothstep(-1.0, 6.0, millimetres.y))
        * mix(1.0, 0.42, smoothstep(0.58, 1.05, detail.z));
    // The dome is shallow, so that it sits in the head. It is lit as a ball whose middle is the texture's.
    vec3 ball = normalize(n + vec3(uv.x - 0.5, 0.5 - uv.y, 0.0) * 1.3);
    vec3 light = mix(KEY_COLOUR, KEY_LAMP, 0.5) * wrapped(ball, KEY, 1.0) + FILL_COLOUR * wrapped(ball, FILL, 0.8) + room(ball);
    vec3 mirrored = reflect(-v, ball);
    vec3 shine = room(mirrored) * 0.1 * smoothstep(0.0, 0.3, mirrored.y) + KEY_LAMP * 0.025 * smoothstep(0.9, 1.0, dot(mirrored, KEY));
    return (albedo * light * mix(vec3(0.98, 0.76, 0.8), vec3(1.0), open) + shine) * open;
}
