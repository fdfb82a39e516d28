// What a shader knows of material graphs. As the build compiles it, it knows none; graph_shaders.cpp compiles it again
// with other text in place of this file's.
const bool any_graph = false;
const bool any_graph_offset = false;

vec3 graph_offset(uint master, GraphPoint point) {
    return vec3(0);
}

float graph_alpha(uint master, GraphPoint point) {
    return 1;
}

void graph_surface(uint master, GraphPoint point, inout MaterialSample evaluated) {}
