// A film's response. The curve follows the brightest channel, so that pale skin keeps its hue near white, and only a
// highlight bleaches. Its toe is short, so that dark skin keeps its detail.
vec3 filmed(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float shown = peak * (peak * (peak + 0.68) + 0.028) / (peak * (peak * (peak + 0.5) + 0.53) + 0.039);
    vec3 hue = light * (1.0 / peak);
    return (hue + hue * (1.0 - hue) * clamp(0.33 * peak - 0.1, -0.1, 1.0)) * shown;
}

// A fit of the sRGB curve.
vec3 displayed(vec3 light) {
    vec3 root = sqrt(min(light, 1.0));
    return root * (1.09 - 0.09 * root);
}
