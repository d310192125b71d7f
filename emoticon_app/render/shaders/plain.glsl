uniform float metallic;
uniform float occlusion;
uniform sampler2D metal_rough_map;
uniform sampler2D gloss_map;
uniform sampler2D occlusion_map;

#ifdef METAL
// A light as a soft box, which spreads and dims as the mirror gets rougher.
float softbox(vec3 mirrored, vec3 light, float blur) {
    float spread = 0.07 + blur;
    return smoothstep(1.0 - spread * 1.6, 1.0 - (0.07 - blur * 0.07), dot(mirrored, light)) * 0.3 / spread;
}

// Metal has no colour but what it mirrors: the lights, a pale wall and a darker floor.
vec3 studio(vec3 mirrored, float rough, float open) {
    float blur = rough * rough;
    vec3 walls = mix(vec3(0.13, 0.12, 0.11), vec3(0.36, 0.37, 0.40), smoothstep(-0.25 - blur, 0.1 + blur, mirrored.y));
    vec3 around = walls * ROOM_COLOUR + FILL_COLOUR * softbox(mirrored, FILL, blur) + RIM_COLOUR * 0.5 * softbox(mirrored, RIM, blur);
    return KEY_COLOUR * softbox(mirrored, KEY, blur) + around * open;
}
#endif

vec3 shade(vec3 albedo, vec3 n, vec3 v) {
    n = bumped(n);
    float rough = roughness, metal = metallic, open = 1.0;
#ifdef HAS_METAL_ROUGH
    vec3 stated = texture(metal_rough_map, METAL_ROUGH_UV).rgb;
    rough *= stated.g;
    metal *= stated.b;
#endif
#ifdef HAS_GLOSS
    rough = 1.0 - (1.0 - rough) * texture(gloss_map, GLOSS_UV).a;
#endif
#ifdef HAS_OCCLUSION
    // It hides the surroundings, which every light but the key stands for.
    open = mix(1.0, texture(occlusion_map, OCCLUSION_UV).r, occlusion);
#endif
    vec3 light = KEY_COLOUR * 0.8 * wrapped(n, KEY, 0.15) + FILL_COLOUR * wrapped(n, FILL, 0.2) * open
        + RIM_COLOUR * 0.6 * wrapped(n, RIM, 0.15) * open + room(n) * 0.9 * open;
    vec3 colour = albedo * light + KEY_COLOUR * highlight(n, v, KEY, max(rough, 0.15));
#ifdef METAL
    // Schlick's whitening at the edge. The roughest metal scatters light almost as paint does.
    float edge = 1.0 - max(dot(n, v), 0.0), edge2 = edge * edge;
    vec3 mirror = mix(albedo, vec3(1.0), edge2 * edge2 * edge * (1.0 - rough));
    colour = mix(colour, mirror * mix(studio(reflect(-v, n), rough, open), light * 0.85, rough * rough), metal);
#endif
    return colour;
}
