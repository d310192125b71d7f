// A portrait studio that stands still while the camera orbits: a key, a fill, a rim, and the room. The STUDIO_ constants
// come from moods.py.
#ifdef MOOD
uniform vec3 KEY, KEY_LAMP, FILL, FILL_COLOUR, RIM, RIM_LAMP, ROOM_COLOUR;
#else
const vec3 KEY = STUDIO_KEY, KEY_LAMP = STUDIO_KEY_COLOUR, FILL = STUDIO_FILL, FILL_COLOUR = STUDIO_FILL_COLOUR;
const vec3 RIM = STUDIO_RIM, RIM_LAMP = STUDIO_RIM_COLOUR, ROOM_COLOUR = vec3(1.0);
#endif
// What reaches this point of those two lamps. `light_up` sets them before any shading.
vec3 KEY_COLOUR, RIM_COLOUR;

uniform vec4 tint;
uniform float roughness;
uniform float cutoff;
uniform float bump_scale;
uniform float tears;
uniform float blush;
uniform sampler2D colour_map;
uniform sampler2D normal_map;

vec3 painted = vec3(1.0);  // the colour texture here, before any tint

// A cubic fit of the sRGB curve: a software rasteriser pays dearly for pow().
vec3 linear(vec3 stored) {
    return stored * (stored * (stored * 0.3053 + 0.6822) + 0.0125);
}

void light_up(vec3 n, vec3 v) {
#ifdef SHADOW_BY_PIXEL
    float seen = key_seen(in_key_view);
#else
    float seen = sight.w;
#endif
#if defined(SHADING_SKIN)
    // Red light travels under the skin, into the edge of a shadow.
    KEY_COLOUR = KEY_LAMP * (seen + (1.0 - seen) * (seen * vec3(0.2, 0.03, 0.0) + vec3(0.1, 0.055, 0.045)));
#elif defined(SHADING_EYE) || defined(SHADING_MOUTH)
    // An eye without its catchlight is dead.
    KEY_COLOUR = KEY_LAMP * (0.3 + 0.7 * seen);
#else
    KEY_COLOUR = KEY_LAMP * (0.07 + 0.93 * seen);
#endif
    // The rim casts no shadow, so it is kept to the outline, and off the side of the nose.
    // It stops short of the very edge, where it would show up every jagged pixel.
    float facing = dot(n, v);
    RIM_COLOUR = RIM_LAMP * clamp(1.5 - 2.1 * facing, 0.04, 1.0) * clamp(0.15 + 2.4 * facing, 0.15, 1.0);
}

// A cool sky, and warm light from the floor.
vec3 room(vec3 n) {
    return mix(vec3(0.115, 0.08, 0.068), vec3(0.08, 0.105, 0.155), n.y * 0.5 + 0.5) * ROOM_COLOUR;
}

float wrapped(vec3 n, vec3 light, float wrap) {
    return max(dot(n, light) + wrap, 0.0) / (1.0 + wrap);
}

#ifdef MOOD
// For a surface whose light is painted on: the mood's light here, as a share of the studio's.
vec3 relit(vec3 n) {
    vec3 mood = KEY_LAMP * wrapped(n, KEY, 0.35) + FILL_COLOUR * wrapped(n, FILL, 0.35)
        + RIM_LAMP * wrapped(n, RIM, 0.1) + 0.35 * ROOM_COLOUR;
    vec3 studio = STUDIO_KEY_COLOUR * wrapped(n, STUDIO_KEY, 0.35) + STUDIO_FILL_COLOUR * wrapped(n, STUDIO_FILL, 0.35)
        + STUDIO_RIM_COLOUR * wrapped(n, STUDIO_RIM, 0.1) + 0.35;
    vec3 share = mood / studio;
    return share / max(max(share.r, share.g), max(share.b, 1.0));
}
#endif

// GGX with Kelemen's visibility term, for a dielectric.
float highlight(vec3 n, vec3 v, vec3 light, float rough) {
    vec3 h = light + v;
    float hh = dot(h, h);
    float nh = max(dot(n, h), 0.0);
    float a2 = rough * rough * rough * rough;
    float d = nh * nh / hh * (a2 - 1.0) + 1.0;
    return 0.035 * a2 / (d * d * hh) * max(dot(n, light), 0.0);
}

vec3 bumped(vec3 n) {
#ifdef HAS_NORMAL
    vec3 across = cross(dFdy(-to_eye), n), along = cross(n, dFdx(-to_eye));
    vec2 du = dFdx(NORMAL_UV), dv = dFdy(NORMAL_UV);
    vec3 tangent = across * du.x + along * dv.x, bitangent = across * du.y + along * dv.y;
    float scale = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
    vec3 bump = texture(normal_map, NORMAL_UV).xyz * 2.0 - 1.0;
#ifdef BUMP_SCALE
    bump.xy *= bump_scale;
#endif
    return normalize((tangent * bump.x - bitangent * bump.y) * scale + n * max(bump.z, 0.05));
#else
    return n;
#endif
}
