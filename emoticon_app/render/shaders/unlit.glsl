vec3 shade(vec3 albedo, vec3 n, vec3 v) {
#ifdef MOOD
    albedo *= relit(n);
#endif
    return albedo;
}
