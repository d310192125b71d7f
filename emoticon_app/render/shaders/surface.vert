#version 330 core
uniform mat4 world_to_clip;
uniform vec3 eye;

in vec3 in_position;
in vec3 in_normal;
in vec4 in_detail;
in vec2 in_uv;
in vec4 in_colour;

out vec3 to_eye;
out vec3 smooth_normal;
out vec4 detail;
out vec2 uv;
out vec4 vertex_colour;

void main() {
    to_eye = eye - in_position;
    smooth_normal = in_normal;
    detail = in_detail;
    uv = in_uv;
    vertex_colour = in_colour;
    gl_Position = world_to_clip * vec4(in_position, 1.0);
}
