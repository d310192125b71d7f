// Tears, blush and pallor on the skin. chart: millimetres left of the nose and below the eyes, and how much it flushes.

// Blood absorbs green most. Dark skin hides that, so there it is also given more red than a measurement would find.
vec3 flushed(vec3 albedo, vec3 chart) {
    vec2 from_eye = vec2(abs(chart.x) - 30.0, chart.y - 3.0) / vec2(23.0, 14.0);
    vec2 from_nose = vec2(chart.x, chart.y - 36.0) / vec2(22.0, 17.0);
    vec2 near = max(1.0 - vec2(dot(from_eye, from_eye), dot(from_nose, from_nose)), 0.0);
    float sore = dot(near * near, vec2(0.75, 0.5)) * smoothstep(0.0, 0.8, tears) * smoothstep(0.0, 0.12, chart.z);
    float blood = min(max(blush, 0.0) * (0.1 + 0.9 * chart.z) + sore, 1.15);
    float dark = 1.0 - smoothstep(0.12, 0.4, albedo.g);
    albedo *= 1.0 + blood * mix(vec3(-0.07, -0.46, -0.41), vec3(0.16, -0.4, -0.27), dark);

    // Without blood, fair skin turns waxen and dark skin ashen, and the lips lose most. Brows keep their colour.
    float grey = dot(albedo, vec3(0.45, 0.45, 0.1));
    float drained = max(-blush, 0.0) * (0.17 + 0.13 * smoothstep(0.0, 0.14, chart.z) + 0.08 * chart.z) * smoothstep(0.03, 0.12, albedo.r);
    return mix(albedo, grey * vec3(1.06, 1.15, 1.0), drained * (1.0 - 0.25 * dark));
}

const float FIRST_DROP = 0.34;  // the value of `tears` at which one starts to form

struct Water {
    float cover;
    vec2 slope;  // of its surface, to the left and upwards
    float bead;
};

// Two tracks on each cheek, as the two halves of each vec2. Each has a value of `tears` at which it
// appears. It never changes its length, or a falling value would draw it back up into the eye.
Water tracks(vec3 chart, float blur) {
    bool left = chart.x > 0.0;
    vec2 appears = left ? vec2(0.52, 0.82) : vec2(0.42, 0.7);
    vec2 source = left ? vec2(34.0, 23.5) : vec2(28.0, 40.5);
    vec2 swerve = left ? vec2(8.0, 7.0) : vec2(9.0, 7.5);
    vec2 tip = left ? vec2(42.0, 78.0) : vec2(60.0, 88.0);
    vec2 phase = left ? vec2(0.6, 3.9) : vec2(2.4, 5.3);

    float down = chart.y;
    // Outwards over the cheek, past the corner of the mouth, and in along the jaw.
    float along = down / 56.0;
    vec2 wander = sin(down * 0.17 + phase), ripple = sin(down * 0.47 + phase * 3.0 + wander);
    vec2 aside = abs(chart.x) - source - swerve * along * (2.0 - along) - 0.85 * wander - 0.16 * ripple;

    vec2 formed = smoothstep(appears - 0.08, appears + 0.16, vec2(tears));
    vec2 radius = vec2(2.5, 2.0) * (0.4 + 0.6 * formed);
    vec2 ahead = down - tip;
    vec2 bead = 1.0 - smoothstep(0.0, 8.0, -ahead);
    float pooled = 1.0 - smoothstep(4.0, 15.0, down);
    vec2 width = radius * mix(0.74 + 0.07 * ripple - 0.1 * wander + 1.3 * pooled * pooled, vec2(1.0), bead);
    vec2 across = aside / width, past = max(ahead, 0.0) / radius;
    vec2 outside = (sqrt(across * across + past * past) - 1.0) * width;
    vec2 cover = (1.0 - smoothstep(-blur - 0.2, blur + 0.2, outside)) * formed * smoothstep(5.0, 8.0, down);
    cover *= smoothstep(0.04, 0.12, chart.z);

    vec2 upward = bead * clamp(-ahead / radius, -1.0, 1.0) * (1.0 - smoothstep(1.5, 6.0, -ahead)) + 0.2 * ripple + 0.22 * wander;
    vec2 share = cover / max(cover.x + cover.y, 1e-4);
    vec2 slope = vec2(dot(share, clamp(across, -1.0, 1.0)) * (left ? 1.0 : -1.0), dot(share, upward));
    return Water(max(cover.x, cover.y), slope, dot(share, bead));
}

// Wet skin is darker, and the water on it is a lens: dim towards the light, bright away from it, with a glint on top.
vec3 wetted(vec3 colour, vec3 chart, vec3 n, vec3 v, float lit) {
    Water water = tracks(chart, 0.5 * fwidth(chart.x));
    vec3 sideways = vec3(n.z, 0.0, -n.x), upwards = cross(n, sideways);
    vec3 surface = normalize(n + 0.9 * (sideways * water.slope.x + upwards * water.slope.y));
    float lens = dot(water.slope, vec2(0.8, -0.6));
    float edge = min(dot(water.slope, water.slope), 1.0);
    vec3 wet = colour * vec3(0.86, 0.8, 0.78) * (1.0 + lens * (0.16 + 0.25 * water.bead) - 0.24 * edge);

    // A tall soft box, which a trickle mirrors along most of its length.
    vec3 miss = surface - normalize(KEY + v);
    vec2 off = vec2(dot(miss, sideways), dot(miss, upwards)) * vec2(3.0, mix(1.5, 2.4, water.bead));
    float glint = max(1.0 - dot(off, off), 0.0);
    float fill = smoothstep(0.9, 1.0, dot(surface, normalize(FILL + v)));
    wet += KEY_COLOUR * glint * glint * (0.5 + 1.0 * water.bead) * (0.35 + 0.65 * lit) + FILL_COLOUR * (0.03 + 0.16 * fill);
    return mix(colour, wet, water.cover);
}
