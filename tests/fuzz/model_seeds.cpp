#include "fuzz/model_seeds.h"

#include <array>
#include <cstdint>

namespace oriel::test {
namespace {

using namespace std::string_literals;

template <class Value>
std::string stored(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

constexpr std::array<float, 9> seed_triangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};

struct FbxRecord {
    std::string name;
    std::vector<std::string> values;
    std::vector<FbxRecord> children;
};

void append_records(const std::vector<FbxRecord>& records, std::string& file) {
    for (const FbxRecord& record : records) {
        std::string values;
        for (const std::string& value : record.values) values += value;
        const std::size_t start = file.size();
        file += stored(std::array{0u, std::uint32_t(record.values.size()), std::uint32_t(values.size())});
        file += char(record.name.size()) + record.name + values;
        if (!record.children.empty()) append_records(record.children, file);
        file.replace(start, sizeof(std::uint32_t), stored(std::uint32_t(file.size())));
    }
    file.append(13, '\0');
}

std::string binary_fbx_seed() {
    const auto text = [](const std::string& value) { return 'S' + stored(std::uint32_t(value.size())) + value; };
    const auto id = [](std::int64_t value) { return 'L' + stored(value); };
    const std::vector<FbxRecord> arrays = {{"Vertices", {'f' + stored(std::array{9, 0, 36}) + stored(seed_triangle)}},
                                           {"PolygonVertexIndex", {'i' + stored(std::array{3, 0, 12, 0, 1, -3})}}};
    std::string file = "Kaydara FBX Binary  \0\x1a\0"s + stored(7400);
    append_records({{"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + stored(7400)}}}},
                    {"Objects",
                     {},
                     {{"Geometry", {id(1), text("a"), text("Mesh")}, arrays},
                      {"Model", {id(2), text("a"), text("Mesh")}, {{"Version", {'I' + stored(232)}}}}}},
                    {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}},
                   file);
    return file;
}

std::string collada_with(const std::string& primitives) {
    return R"(<COLLADA><asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="12">0 0 0 1 0 0 1 1 0 0 1 0</float_array>
<technique_common><accessor source="#a" count="4" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
</technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>)" +
           primitives + R"(</mesh></geometry></library_geometries>
<library_nodes><node id="n"><scale>1 2 3</scale><instance_geometry url="#g"/></node></library_nodes>
<library_visual_scenes><visual_scene id="s"><node id="m"><instance_node url="#n"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

}  // namespace

std::vector<std::string> obj_seeds() {
    return {
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
        "mtllib a.mtl\no a\nv 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 0 0 1\nv 0 1 0 1 1 1\nvt 0 1\nvn 0 0 1\nusemtl a\n"
        "f 1/1/1 2/1/1 \\\n3/1/1 -1/-1/-1\ng b\nl 1 2 3\np 4\n\0"
        "newmtl a\nKd 1 0 0\nKs 1 1 1\nNs 9\nd 0.5\nPm 1\nmap_Kd -clamp on -s 1 1 1 a.png\nbump -bm 2 b.png\n"s};
}

std::vector<std::string> stl_seeds() {
    return {
        "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
        "0\nendloop\nendfacet\nendsolid",
        std::string(80, ' ') + stored(1) + std::string(12, '\0') + stored(seed_triangle) + "\0\0"s};
}

std::vector<std::string> ply_seeds() {
    const std::string vertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    return {"ply\nformat binary_little_endian 1.0\n" + vertices + faces + "end_header\n" + stored(seed_triangle) +
                '\3' + stored(std::array{0, 1, 2}),
            "ply\nformat ascii 1.0\ncomment TextureFile a.png\n" + vertices + faces +
                "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
                "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1 9 9 9\n5 2 1 0 -1 0\n",
            "ply\nformat ascii 1.0\n" + vertices +
                "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n0 0 0\n1 0 0\n0 1 0\n0 2"};
}

std::vector<std::string> collada_seeds() {
    const std::string input = R"(<input semantic="VERTEX" source="#v" offset="0"/>)";
    return {collada_with(R"(<triangles count="1">)" + input + "<p>0 1 2</p></triangles>"),
            collada_with(R"(<polylist count="1">)" + input + "<vcount>4</vcount><p>0 1 2 3</p></polylist>"),
            collada_with(R"(<tristrips count="1">)" + input + "<p>0 1 3 2</p></tristrips>")};
}

std::vector<std::string> fbx_seeds() {
    return {binary_fbx_seed(), R"(FBXHeaderExtension: { FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::a", "Mesh" {
Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
PolygonVertexIndex: *3 { a: 0,1,-3 }
}
Model: 2, "Model::a", "Mesh" { Version: 232
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)"};
}

std::vector<std::string> urdf_seeds() {
    return {R"(<robot><link name="a"><visual><geometry><box size="1 2 3"/></geometry></visual></link></robot>)",
            R"(<robot name="r"><material name="m"><color rgba="1 0 0 .5"/></material><link name="c"/>
<link name="a"><visual><origin xyz="1 2 3"/><geometry><box size="1 1 1"/></geometry><material name="m"/></visual></link>
<link name="b"><visual><geometry><mesh filename="package://p/a.stl" scale="1 2 3"/></geometry></visual></link>
<joint name="i" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 1 1"/><limit lower="-1" upper="1"/></joint>
<joint name="j" type="prismatic"><parent link="b"/><child link="c"/><origin rpy="1 2 3"/><mimic joint="i" offset="2"/></joint>
</robot>)"};
}

}  // namespace oriel::test
