// What shading knows of a point. VARYING is `out` or `in`, or nothing where the vertex shader does the shading.
VARYING vec4 sight;  // the way to the eye, and the share of the key light seen
#define to_eye sight.xyz
#ifdef SHADOW_BY_PIXEL
VARYING vec3 in_key_view;
#endif
VARYING vec3 smooth_normal;
VARYING vec4 detail;
VARYING vec2 uv;
VARYING vec4 vertex_colour;
#ifdef MORE_UVS
VARYING vec2 MORE_UVS;
#endif
