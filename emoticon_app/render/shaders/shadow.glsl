uniform sampler2D shadow_map;

// The share of the key light that reaches a place in the key's clip space, by Peters and Klein's moment shadow mapping:
// of all sets of depths that have the map's four moments, take the one that hides the least.
float key_seen(vec3 place) {
    vec4 m = mix(textureLod(shadow_map, place.xy * 0.5 + 0.5, 0.0), vec4(0.0, 0.375, 0.0, 0.375), 6e-6);
    float z = place.z;
    float spread = m.y - m.x * m.x, skew = m.z - m.x * m.y, slope = skew / spread;
    float first = z - m.x;
    float c = (z * z - m.y - slope * first) / (m.w - m.y * m.y - slope * skew);
    float b = first / spread - slope * c;
    float a = 1.0 - b * m.x - c * m.y;
    // That set has three depths: ours, and the roots of a + b z + c z z.
    float middle = -0.5 * b / c, apart = sqrt(max(middle * middle - a / c, 0.0));
    float near = middle - apart, far = middle + apart;
    float at_near = (z * far - m.x * (z + far) + m.y) / ((far - near) * (z - near));
    float at_ours = (near * far - m.x * (near + far) + m.y) / ((z - near) * (z - far));
    float seen = z > far ? at_ours : z > near ? 1.0 - at_near : 1.0;
    // Beyond the map nothing is hidden.
    vec3 out_by = abs(place);
    seen = max(smoothstep(0.1, 1.0, seen), smoothstep(0.88, 0.98, max(max(out_by.x, out_by.y), out_by.z)));
    // The lamp is aimed at the eyes, and falls off towards the chest.
    vec2 off_aim = place.xy - vec2(0.05, 0.15);
    return seen * (0.58 + 0.42 / (1.0 + 14.0 * dot(off_aim, off_aim) * dot(off_aim, off_aim) + 2.0 * dot(off_aim, off_aim)));
}
