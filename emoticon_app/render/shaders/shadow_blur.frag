// One half of a Gaussian blur. The first half reads depths, and turns each into its first four powers.
uniform sampler2D source;
out vec4 moments;

vec4 at(int aside) {
    ivec2 last = textureSize(source, 0) - 1;
#ifdef FIRST
    float z = texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2(aside, 0), ivec2(0), last), 0).r * 2.0 - 1.0;
    return vec4(z, z * z, z * z * z, z * z * z * z);
#else
    return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2(0, aside), ivec2(0), last), 0);
#endif
}

void main() {
    moments = 0.24 * at(0) + 0.2 * (at(-1) + at(1)) + 0.125 * (at(-2) + at(2)) + 0.055 * (at(-3) + at(3));
}
