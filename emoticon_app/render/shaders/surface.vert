uniform mat4 world_to_clip;
uniform vec3 eye;
uniform mat3x4 bends[5];  // each joint's move, less the identity

in vec3 in_position;
in vec3 in_normal;
in vec4 in_detail;
in vec2 in_uv;
in vec4 in_colour;
in vec2 in_spine;
in vec3 in_face;

out vec3 to_eye;
out vec3 smooth_normal;
out vec4 detail;
out vec2 uv;
out vec4 vertex_colour;

void main() {
    mat3x4 bend = bends[0] * in_spine.x + bends[1] * in_spine.y;
#ifdef FACE_BONES
    bend += bends[2] * in_face.x + bends[3] * in_face.y + bends[4] * in_face.z;
#endif
    vec3 position = in_position + vec4(in_position, 1.0) * bend;
    to_eye = eye - position;
    smooth_normal = in_normal + vec4(in_normal, 0.0) * bend;
    detail = in_detail;
    uv = in_uv;
    vertex_colour = in_colour;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
