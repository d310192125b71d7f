uniform mat4 world_to_clip;
uniform mat4 world_to_key;
uniform vec3 eye;
uniform mat3x4 bends[9];  // each joint's move, less the identity
uniform float outline_width;
uniform sampler2D outline_map;

in vec3 in_position;
in vec3 in_normal;
in vec4 in_detail;
in vec2 in_uv;
in vec4 in_colour;
in vec2 in_spine;
in vec3 in_face;
in vec4 in_shoulders;

#ifdef MORE_UVS
in vec2 IN_MORE_UVS;
#endif

void main() {
    mat3x4 bend = bends[0] * in_spine.x + bends[1] * in_spine.y;
#ifdef FACE_BONES
    bend += bends[2] * in_face.x + bends[3] * in_face.y + bends[4] * in_face.z;
#endif
#ifdef SHOULDERS
    bend += bends[5] * in_shoulders.x + bends[6] * in_shoulders.y + bends[7] * in_shoulders.z + bends[8] * in_shoulders.w;
#endif
    vec3 position = in_position + vec4(in_position, 1.0) * bend;
    sight = vec4(eye - position, 1.0);
    smooth_normal = in_normal + vec4(in_normal, 0.0) * bend;
    detail = in_detail;
#ifdef SHADING_SKIN
    // The file's share of the key is true of one pose and one lamp. Folds too small for the shadow map go by the room's.
    detail.w = smoothstep(0.05, 0.8, detail.z);
#endif
#if defined(SHADOW_BY_PIXEL) || defined(SHADOW_BY_VERTEX)
    // Lifted clear of the coarse mesh that casts the shadow, and further where the light grazes, to keep that edge soft.
    vec3 outward = mat3(world_to_key) * smooth_normal;
    outward *= inversesqrt(max(dot(outward, outward), 1e-12));
    vec3 place = (world_to_key * vec4(position, 1.0)).xyz + outward * (0.003 + 0.02 * smoothstep(-0.4, 0.2, outward.z));
#if defined(SHADING_EYE) || defined(SHADING_MOUTH)
    place.z -= 0.06;
#endif
#ifdef SHADOW_BY_PIXEL
    in_key_view = place;
#else
    sight.w = key_seen(place);
#endif
#endif
    uv = in_uv;
    vertex_colour = in_colour;
#ifdef MORE_UVS
    PASS_ON_UVS;
#endif
#ifdef OUTLINE
    // The mesh swells, and only its inside is drawn.
    float width = outline_width;
#ifdef HAS_OUTLINE
    width *= textureLod(outline_map, OUTLINE_UV, 0.0).g;
#endif
#ifdef OUTLINE_ON_SCREEN
    mat4 rows = transpose(world_to_clip);
    width *= 2.0 * dot(rows[3], vec4(position, 1.0)) / length(rows[1].xyz);
#endif
    position += smooth_normal * inversesqrt(max(dot(smooth_normal, smooth_normal), 1e-12)) * width;
#endif
#ifdef LIT_BY_VERTEX
    light_the_strands();
#endif
    gl_Position = world_to_clip * vec4(position, 1.0);
}
