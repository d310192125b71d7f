// detail: direction of the strands, and the share of light that reaches this layer.
vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    n = normalize(smooth_normal);
    vec3 light = KEY_COLOUR * 0.8 * wrapped(n, KEY, 0.45) + FILL_COLOUR * wrapped(n, FILL, 0.4) + room(n)
        + RIM_COLOUR * wrapped(n, RIM, 0.2);
    // Kajiya and Kay's band of light across the strands, broken up by each strand's own brightness.
    float strand = albedo.r / max(tint.r * vertex_colour.r, 1e-4);
    float slant = dot(normalize(detail.xyz + n * (strand - 0.5) * 0.3), normalize(KEY + v));
    float band = max(1.0 - slant * slant * 9.0, 0.0);
    vec3 shine = (KEY_COLOUR * band * band * wrapped(n, KEY, 0.2) + RIM_COLOUR * wrapped(n, RIM, 0.0) * 0.6)
        * (1.0 - roughness) * strand * (0.05 + albedo * 0.8);
    return (albedo * light + shine) * detail.w;
}
