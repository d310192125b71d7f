// MToon under one white light of strength 1, so that a lit surface shows as painted.
uniform vec3 shade_tint;
uniform vec3 ramp;  // shift, the scale of its texture, steepness
uniform vec3 rim_tint;
uniform vec2 rim_curve;  // lift, power
uniform vec3 matcap_tint;
uniform sampler2D shade_map;
uniform sampler2D shift_map;
uniform sampler2D rim_map;
uniform sampler2D matcap_map;

vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    n = bumped(n);
    vec3 dark = shade_tint;
#if defined(SHADE_IS_COLOUR)
    dark *= painted;
#elif defined(HAS_SHADE)
    dark *= linear(texture(shade_map, SHADE_UV, -0.5).rgb);
#endif
    // A toon is painted for a lamp nearer the camera than the studio's.
    float facing = dot(n, normalize(KEY - STUDIO_KEY + vec3(-0.42, 0.5, 0.757))) + ramp.x;
#ifdef HAS_SHIFT
    facing += texture(shift_map, SHIFT_UV).r * ramp.y;
#endif
    vec3 rim = vec3(0.0);
#ifdef TOON_RIM
    rim += rim_tint * pow(clamp(1.0 - dot(n, v) + rim_curve.x, 1e-6, 1.0), rim_curve.y);
#endif
#ifdef HAS_MATCAP
    vec3 right = normalize(vec3(v.z, 0.0, -v.x));
    rim += matcap_tint * linear(texture(matcap_map, 0.5 + 0.495 * vec2(dot(right, n), -dot(cross(v, right), n))).rgb);
#endif
#ifdef HAS_RIM
    rim *= linear(texture(rim_map, RIM_UV).rgb);
#endif
    vec3 colour = mix(dark, albedo, clamp(0.5 + facing * ramp.z, 0.0, 1.0)) + rim;
#ifdef MOOD
    colour *= relit(n);
#endif
    return colour;
}
