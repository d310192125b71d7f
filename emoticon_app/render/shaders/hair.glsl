// detail: direction of the strands, and the share of light that reaches this lock.
float band(vec3 strands, vec3 halfway, float sharpness) {
    float slant = dot(strands, halfway), height = max(1.0 - slant * slant * sharpness, 0.0);
    return height * height;
}

vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    n = normalize(smooth_normal);
    float open = detail.w, key = wrapped(n, KEY, 0.4), rim = wrapped(n, RIM, 0.15);
    vec3 light = KEY_COLOUR * 0.75 * key + FILL_COLOUR * wrapped(n, FILL, 0.4) + room(n) + RIM_COLOUR * rim * 0.4;
    // Kajiya and Kay's bands across the strands: a pale one off the surface, and a wide one that has been through the
    // hair and taken its colour. Each strand's own brightness slides them along it.
    float strand = painted.r - 0.6;
    vec3 strands = normalize(detail.xyz + n * strand * 0.7), halfway = normalize(KEY + v);
    vec3 sheen = band(strands, halfway, 16.0) * (0.04 + albedo * 1.2) * (1.0 - albedo.g) + band(strands, halfway, 5.0) * albedo * 0.55;
    float grazing = 1.0 - abs(dot(n, v));
    vec3 hue = albedo / max(max(albedo.r, albedo.b), 1e-4);
    vec3 shine = KEY_COLOUR * key * sheen + RIM_COLOUR * rim * grazing * (hue * 0.1 + albedo * 0.7) * vertex_colour.r * vertex_colour.r;
    // Light that has bounced its way down between the locks is more deeply coloured.
    vec3 depth = mix(hue, vec3(1.0), open) * open;
    return albedo * light * depth + shine * (1.0 - roughness) * (1.0 + strand * 2.0) * open * open;
}
