#version 330 core
// One triangle that covers the view. `shown` is the share of the picture's width and height that fits in.
uniform vec2 shown;
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    uv = 0.5 + vec2(0.5, -0.5) * corner * shown;
    gl_Position = vec4(corner, 0.0, 1.0);
}
