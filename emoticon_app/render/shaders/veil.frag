#version 330 core
uniform float weight;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.0, 0.0, weight);
}
