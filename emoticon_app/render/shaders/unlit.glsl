vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    // Undoes the soft shoulder, so that the colour arrives as painted.
    return albedo * inversesqrt(1.0 - min(albedo * albedo, 1.0) * 0.8);
}
