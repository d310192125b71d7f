// A portrait studio that stands still while the camera orbits: a warm key, a cool fill, a rim, and the room.
const vec3 KEY_COLOUR = vec3(1.0, 0.95, 0.89) * 1.35;
const vec3 FILL = vec3(0.70, 0.05, 0.712);
const vec3 FILL_COLOUR = vec3(0.86, 0.92, 1.0) * 0.3;
const vec3 RIM = vec3(0.72, 0.35, -0.6);
const vec3 RIM_COLOUR = vec3(0.75, 0.86, 1.0) * 0.75;

uniform vec4 tint;
uniform float roughness;
uniform float cutoff;
uniform sampler2D colour_map;
uniform sampler2D normal_map;

in vec3 to_eye;
in vec3 smooth_normal;
in vec4 detail;
in vec2 uv;
in vec4 vertex_colour;

vec3 room(vec3 n) {
    return mix(vec3(0.13, 0.11, 0.10), vec3(0.21, 0.22, 0.25), n.y * 0.5 + 0.5);
}

float wrapped(vec3 n, vec3 light, float wrap) {
    return max(dot(n, light) + wrap, 0.0) / (1.0 + wrap);
}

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
    vec2 du = dFdx(uv), dv = dFdy(uv);
    vec3 tangent = across * du.x + along * dv.x, bitangent = across * du.y + along * dv.y;
    float scale = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-36));
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    return normalize((tangent * bump.x - bitangent * bump.y) * scale + n * max(bump.z, 0.05));
#else
    return n;
#endif
}
