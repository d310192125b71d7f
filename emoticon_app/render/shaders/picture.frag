#version 330 core
uniform sampler2D picture;
uniform float weight;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(texture(picture, uv).rgb, 1.0) * weight;
}
