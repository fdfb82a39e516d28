// post_store.cpp compiles post_material.comp again with a graph's code in place of this file's.
void graph_picture(GraphPoint point, PostPoint post, inout vec4 color) {}
