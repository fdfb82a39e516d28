// OBJ, STL, PLY, COLLADA and URDF files as people and exporters write them, against their clean twins.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "asset/cook/baked/baked.h"
#include "asset/image/image_io.h"
#include "asset/import/model_file.h"
#include "support/cluster_cut.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::IsEmpty;

class ModelFiles : public testing::Test {
protected:
    ModelData load(const std::string& name, std::string_view text) const {
        return load_model(folder_.write(name, text), options_);
    }

    /// Expects the same model of both texts, and of the first, one warning that matches `warning` if that is given.
    void expect_twins(const std::string& name, std::string_view text, std::string_view clean,
                      const char* warning = nullptr) const {
        SCOPED_TRACE(text);
        ModelData model = load(name, text);
        if (warning != nullptr) {
            EXPECT_THAT(std::exchange(model.warnings, {}), ElementsAre(ContainsRegex(name + ": .*" + warning)));
        }
        EXPECT_THAT(model.warnings, IsEmpty());
        const ModelData twin = load(name, clean);
        EXPECT_THAT(twin.meshes.at(0).primitives, testing::Not(IsEmpty()));
        EXPECT_TRUE(encode_baked(model) == encode_baked(twin));
    }

    /// Returns the vertices of a model, in its own space.
    static std::vector<dvec3> points_of(const ModelData& model) {
        std::vector<dmat4> model_from_node;
        std::vector<dvec3> points;
        for (const ModelData::Node& node : model.nodes) {
            model_from_node.push_back((node.parent ? model_from_node[*node.parent] : dmat4(1)) * node.parent_from_node);
            if (!node.mesh) continue;
            for (const ModelData::Primitive& primitive : model.meshes[*node.mesh].primitives) {
                for (const vec3& position : decode(*primitive.mesh).positions) {
                    points.emplace_back(model_from_node.back() * dvec4(position, 1));
                }
            }
        }
        return points;
    }

    static const MaterialData& last_material(const ModelData& model) {
        return *model.meshes.at(model.nodes.back().mesh.value()).primitives.at(0).material;
    }

    ScratchFolder folder_;
    LoadOptions options_{.lod = false};
};

std::string collada_source(std::string_view id, std::string_view values, int count, int stride = 3) {
    return fmt::format(R"(<source id="{0}"><float_array id="{0}s" count="{4}">{1}</float_array><technique_common>
        <accessor source="#{0}s" count="{2}" stride="{3}"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>)",
                       id, values, count, stride, count * stride);
}

/// A file whose mesh has the corners of a square, the normal "n", and then `rest`.
std::string collada_square(std::string_view rest) {
    return fmt::format(R"(<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>{}{}
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>{}</mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node id="a"><instance_geometry url="#g"/></node></visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                       collada_source("p", "0 0 0 1 0 0 1 1 0 0 1 0", 4), collada_source("n", "0 0 1", 1), rest);
}

std::string collada_list(std::string_view content, std::string_view kind = "triangles") {
    return fmt::format(R"(<{0} count="1"><input semantic="VERTEX" source="#v" offset="0"/>{1}</{0}>)", kind, content);
}

std::string collada_input(std::string_view semantic, std::string_view source, int offset) {
    return fmt::format(R"(<input semantic="{}" source="#{}" offset="{}"/>)", semantic, source, offset);
}

TEST_F(ModelFiles, AColladaPolygonHasItsHolesFilled) {
    expect_twins("a.dae", collada_square(collada_list("<ph><p>0 1 2 3</p><h>0 1 2</h></ph>", "polygons")),
                 collada_square(collada_list("<p>0 1 2 3</p>", "polygons")), "<polygons> in line .* has holes");
    EXPECT_THAT(refusal_of([&] { load("a.dae", collada_square(collada_list("<ph><p>0 1 9</p></ph>", "polygons"))); }),
                ContainsRegex("a.dae: <p> in line .* has the index 9"));
}

TEST_F(ModelFiles, ColladaElementsThatAreNotDrawnChangeNothing) {
    const std::string plain = collada_list("<p>0 1 2</p>"), stray = collada_list("<p>0 1 9</p>");
    for (const std::string& mesh :
         {collada_list("<p>0 1 2</p><extra><p>0 1 9</p></extra>"), collada_list("<p>0 1 2<p>0 1 9</p></p>"),
          fmt::format("{}<extra>{}</extra>", plain, stray), fmt::format("{}<source>{}</source>", plain, stray),
          collada_list(collada_input("UV", "n", 1) + "<p>0 0 1 0 2 0</p>"), collada_source("e", "", 0, 0) + plain}) {
        expect_twins("a.dae", collada_square(mesh), collada_square(plain));
    }
    expect_twins("a.dae", collada_square(collada_list("<p>0 1 2</p><vcount>3</vcount>", "polylist")),
                 collada_square(plain));
}

TEST_F(ModelFiles, AFlawedColladaInputCostsOnlyItself) {
    const std::string normals = collada_input("NORMAL", "n", 1);
    const std::string plain = collada_list("<p>0 1 2</p>"), lit = collada_list(normals + "<p>0 0 2 0 3 0</p>");
    const auto expect = [&](const std::string& mesh, const std::string& clean, const char* warning) {
        expect_twins("a.dae", collada_square(mesh), collada_square(clean), warning);
    };
    expect(collada_list(collada_input("NORMAL", "gone", 0) + "<p>0 1 2</p>"), plain, "names no source.*NORMAL");
    expect(collada_list(normals + collada_input("TEXCOORD", "p", 2) + "<p>0 0 0 2 0 1 3 0 7</p>"), lit,
           "has the index 7.*TEXCOORD");
    expect(collada_source("cut", "0 0", 1) + collada_list(collada_input("NORMAL", "cut", 1) + "<p>0 0 1 0 2 0</p>"),
           plain, "promises 3 values.*NORMAL");
    expect(collada_list(normals + "<p>0 0 1 0 2 5</p>") + lit, lit + plain, "has the index 5.*NORMAL");
}

constexpr std::string_view obj_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

std::string ply_points(std::string_view type, std::initializer_list<const char*> names, std::string_view rows) {
    std::string text = "ply\nformat ascii 1.0\nelement vertex 3\n";
    for (const char* name : names) text += fmt::format("property {} {}\n", type, name);
    return fmt::format("{}end_header\n{}\n", text, rows);
}

TEST_F(ModelFiles, VertexColoursMayRunTo255OrBeAbsent) {
    const std::string_view clean = "v 0 0 0 1 1 1\nv 1 0 0 .2 0 0\nv 0 1 0 1 1 1\nf 1 2 3";
    expect_twins("a.obj", "v 0 0 0 255 255 255\nv 1 0 0 51 0 0\nv 0 1 0 255 255 255\nf 1 2 3", clean);
    expect_twins("a.obj", "v 0 0 0\nv 1 0 0 .2 0 0\nv 0 1 0\nf 1 2 3", clean);
    expect_twins("a.obj", "v 0 0 0\nv 1 0 0 51 0 0\nv 0 1 0\nf 1 2 3", clean);
    expect_twins("a.obj", "v 0 0 0 1.01 1 1\nv 1 0 0 .2 0 0\nv 0 1 0 1 1 1\nf 1 2 3", clean);
    const auto names = {"x", "y", "z", "red", "green", "blue"};
    const std::string_view rows = "0 0 0 200 30 10\n1 0 0 0 1 2\n0 1 0 255 0 0";
    expect_twins("a.ply", ply_points("float", names, rows), ply_points("uchar", names, rows));
}

TEST_F(ModelFiles, MapCoordinatesKeepTheirMillimetres) {
    const dvec3 first(500'000.001, 5'400'000.002, 10), second(500'000.103, 5'400'000.204, 10.5);
    const auto row = [](const dvec3& point) { return fmt::format("{} {} {}\n", point.x, point.y, point.z); };
    const auto is_near = [](const dvec3& expected) {
        return testing::Truly([=](const dvec3& point) { return glm::distance(point, expected) < 1e-4; });
    };
    for (const ModelData& model :
         {load("a.obj", "v nan 0 0\nv " + row(first) + "v " + row(second)),
          load("a.ply", ply_points("double", {"x", "y", "z"}, "nan nan nan\n" + row(first) + row(second)))}) {
        EXPECT_THAT(points_of(model), testing::IsSupersetOf({is_near(first), is_near(second)}));
    }
    // A vast ground does not take the detail from what stands at 0.
    EXPECT_THAT(points_of(load("a.obj", "v 1e6 0 0\nv 0.001 0 0\no a\np 1\no b\np 2")),
                testing::Contains(is_near({0.001, 0, 0})));
}

TEST_F(ModelFiles, MaterialLibrariesMayBeWrittenInManyWays) {
    for (const char* name : {"t #1.png", "looks/t.png"}) folder_.write(name, text_of(encode_png(make_pattern({2, 2}))));
    folder_.write("clean.mtl", "newmtl a #1\nKd .5 .5 .5\nmap_Kd t #1.png");
    const auto obj = [](std::string_view head) { return fmt::format("{}\n{}", head, obj_triangle); };
    const std::string clean = obj("mtllib clean.mtl\no b\nusemtl a #1");
    const ModelData model = load("a.obj", clean);
    EXPECT_EQ(std::tie(last_material(model).name, last_material(model).base_color),
              std::tuple("a #1", vec4(0.5, 0.5, 0.5, 1)));
    EXPECT_NE(last_material(model).base_color_texture.texture, nullptr);

    for (const std::string& map :
         std::vector<std::string>{"-s 4 4 t.png", "-o 1 -bm 2 -t 1 2 3 t.png # wood", "t.png #wood", "\"../t #1.png\"",
                                  "C:\\work\\t #1.png", (folder_ / "looks/t.png").string()}) {
        folder_.write("looks/my a.mtl", "newmtl a #1 # oak\nKd .5 #grey\nmap_Kd " + map);
        expect_twins("a.obj", obj("mtllib looks/my a.mtl # one\no b # two\nusemtl a #1 # three"), clean);
    }
    folder_.write("no ne.mtl");
    for (const char* names :
         {R"("clean.mtl")", R"(C:\my work\clean.mtl)", "/gone/clean.mtl", R"("no ne.mtl" clean.mtl)"}) {
        expect_twins("a.obj", obj(fmt::format("mtllib {}\no b\nusemtl a #1", names)), clean);
    }
}

TEST_F(ModelFiles, QuotedAndAbsoluteNamesStayConfined) {
    const std::string library = folder_.write("out/a.mtl", "newmtl a\nKd 1 0 0").string();
    const std::string image = folder_.write("out/a.png", text_of(encode_png(make_pattern({2, 2})))).string();
    folder_.write("in/looks/b.mtl", fmt::format("newmtl a\nmap_Kd \"{}\"", image));
    for (const std::string& name : std::vector<std::string>{library, "\"../out/a.mtl\"", "looks/b.mtl"}) {
        const auto outcome = [&] {
            return refusal_of([&] { load("in/a.obj", fmt::format("mtllib {}\nusemtl a\n{}", name, obj_triangle)); });
        };
        options_ = {};
        EXPECT_THAT(outcome(), ContainsRegex("outside the model's folder")) << name;
        options_.allow = {folder_ / "out"};
        EXPECT_EQ(outcome(), "(accepted)") << name;
        options_.confine_to = folder_ / "in";
        EXPECT_THAT(outcome(), ContainsRegex("confined")) << name;
    }
}

std::string stl_triangle(std::string_view normal = "normal 0 0 1", std::string_view end = "endfacet\nendsolid a") {
    return fmt::format("solid a\nfacet {}\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n{}\n", normal,
                       end);
}

TEST_F(ModelFiles, AnStlFileNeedsOnlyItsVertices) {
    for (const char* normal : {"normal -1.#IND00 -1.#IND00 -1.#IND00", "normal -nan(ind) nan nan", "normal", ""}) {
        expect_twins("a.stl", stl_triangle(normal), stl_triangle());
    }
    expect_twins("a.stl", stl_triangle("normal 0 0 1", "end facet\nEND SOLID vertex"), stl_triangle());
    EXPECT_THAT(refusal_of([&] { load("a.stl", stl_triangle("", "endfacet")); }), ContainsRegex("is truncated"));

    const std::array<float, 12> facet = {NAN, NAN, NAN, 0, 0, 0, 1, 0, 0, 0, 1, 0};
    std::string uncounted(84, '\0');
    uncounted.append(reinterpret_cast<const char*>(facet.data()), sizeof facet).append(2, '\0');
    std::string counted = uncounted;
    counted[80] = 1;
    expect_twins("a.stl", uncounted, counted);
}

TEST_F(ModelFiles, AnFbxLayerNeedsItsNumber) {
    const auto fbx = [](std::string_view layer) {
        return fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400
            }}
            Objects: {{
            Geometry: 1, "Geometry::a", "Mesh" {{
            Vertices: *9 {{ a: 0,0,0,1,0,0,0,1,0 }}
            PolygonVertexIndex: *3 {{ a: 0,1,-3 }} {} }}
            }}
            Model: 2, "Model::a", "Mesh" {{ Version: 232
            }} }}
            Connections: {{
            C: "OO",2,0
            C: "OO",1,2
            }})",
                           layer);
    };
    expect_twins("a.fbx", fbx("Layer:0{"), fbx("\nLayer: 0 {"));
    for (const char* layer : {"Layer: {", "\nLayer : \f {", "\nLayer: 0:{", "\nLayer: Version: 1 {"}) {
        EXPECT_THAT(refusal_of([&] { load("a.fbx", fbx(layer)); }),
                    ContainsRegex("a.fbx: has a Layer without a number"));
    }
}

std::string urdf_visual(std::string_view shape = R"(<box size="1 2 3"/>)", std::string_view rest = "") {
    return fmt::format("<visual><geometry>{}</geometry>{}</visual>", shape, rest);
}

std::string urdf_link(std::string_view visuals) {
    return fmt::format(R"(<robot><link name="arm">{}</link></robot>)", visuals);
}

std::string urdf_joint(std::string_view type, std::string_view content = "") {
    return fmt::format(R"(<robot><link name="arm">{}</link><link name="hand"/>
        <joint name="wrist" type="{}"><parent link="arm"/><child link="hand"/>{}</joint></robot>)",
                       urdf_visual(), type, content);
}

std::string urdf_paint(std::string_view rgba) {
    return fmt::format(R"(<material name="paint"><color rgba="{}"/></material>)", rgba);
}

TEST_F(ModelFiles, AFlawedVisualCostsOnlyItself) {
    const std::string box = urdf_visual(), ball = urdf_visual(R"(<sphere radius="1"/>)");
    const std::pair<std::string, const char*> flaws[] = {
        {urdf_visual("<cone/>"), "link \"arm\".*cone"},
        {"<visual/>", "link \"arm\".*no geometry"},
        {urdf_visual("<sphere/>"), "link \"arm\".*radius"},
        {urdf_visual(R"(<box size="1 2"/>)"), R"(link "arm".*<box> in line 1 has size="1 2")"},
        {urdf_visual(R"(<capsule radius="1e300" length="1"/>)"), "link \"arm\".*too large"}};
    for (const auto& [flawed, warning] : flaws) {
        expect_twins("a.urdf", urdf_link(fmt::format("{}{}{}", box, flawed, ball)), urdf_link(box + ball), warning);
    }
}

TEST_F(ModelFiles, AVisualsNumbersMayBeTypedLoosely) {
    folder_.write("a.stl", stl_triangle());
    const auto robot = [](std::string_view scale, std::string_view xyz, std::string_view rgba) {
        return urdf_link(urdf_visual(fmt::format(R"(<mesh filename="a.stl" scale="{}"/>)", scale),
                                     fmt::format(R"(<origin xyz="{}"/>{})", xyz, urdf_paint(rgba))));
    };
    expect_twins("a.urdf", robot(" .5 ", "1,\t2,\r\n 3", "1, 0, .5"), robot(".5 .5 .5", "1 2 3", "1 0 .5 1"));
    for (const char* rgba : {"255 0 0 1", "1 0", "red"}) {
        expect_twins("a.urdf", robot("1", "0 0 0", rgba), robot("1", "0 0 0", "1 1 1 1"),
                     "<color> in line 1 has rgba=");
    }
    const ModelData shared =
        load("a.urdf", fmt::format(R"(<robot>{}<link name="arm">{}</link></robot>)", urdf_paint("1\t0 0"),
                                   urdf_visual(R"(<sphere radius="1 "/>)", R"(<material name="paint"/>)")));
    EXPECT_EQ(last_material(shared).base_color, vec4(1, 0, 0, 1));
}

TEST_F(ModelFiles, AJointsNumbersMayBeTypedLoosely) {
    expect_twins("a.urdf", urdf_joint("revolute", "<origin xyz='1\t2\n3' rpy='0,1,0'/><axis xyz='0, 0, 1'/>"),
                 urdf_joint("revolute", "<origin xyz='1 2 3' rpy='0 1 0'/><axis xyz='0 0 1'/>"));
    expect_twins("a.urdf", urdf_joint("revolute", "<limit lower='-inf' upper='INF'/>"), urdf_joint("continuous"));
    expect_twins("a.urdf", urdf_joint("fixed", "<axis xyz=''/>"), urdf_joint("fixed"));
    expect_twins("a.urdf", urdf_joint("spherical"), urdf_joint("fixed"), "\"wrist\" is spherical");

    const ModelData model = load("a.urdf", urdf_joint("prismatic", "<limit lower='-2' upper='nan'/>"));
    EXPECT_EQ(std::tie(model.joints.at(0).lower, model.joints.at(0).upper), std::tuple(-2, infinity));
    EXPECT_THAT(model.warnings, ElementsAre(ContainsRegex("a.urdf: <limit> in line 2 has upper=\"nan\"")));
    EXPECT_THAT(refusal_of([&] { load("a.urdf", urdf_joint("fixed", "<origin xyz='0,5 0 0'/>")); }),
                ContainsRegex("a.urdf: the joint \"wrist\": <origin> in line 2 has xyz=\"0,5 0 0\""));
}

TEST_F(ModelFiles, ACapsuleLiesAlongZOfItsLink) {
    const ModelData model = load("a.urdf", urdf_link(urdf_visual(R"(<capsule radius=".25" length="2"/>)")));
    double top = 0;
    for (const dvec3& point : points_of(model)) {
        ASSERT_NEAR(glm::distance(point, dvec3(0, std::clamp(point.y, -1.0, 1.0), 0)), 0.25, 1e-4);
        top = std::max(top, point.y);
    }
    EXPECT_NEAR(top, 1.25, 1e-4);
}

TEST_F(ModelFiles, ARobotsColourReplacesOnlyAMaterialThatIsNotDefined) {
    folder_.write("a.mtl", "newmtl blue\nKd 0 0 1");
    const auto color_with = [&](std::string_view head) {
        folder_.write("a.obj", fmt::format("{}\n{}", head, obj_triangle));
        const std::string robot = urdf_link(urdf_visual(R"(<mesh filename="a.obj"/>)", urdf_paint("1 0 0 1")));
        return vec3(last_material(load("a.urdf", robot)).base_color);
    };
    for (const char* head : {"", "usemtl None", "mtllib gone.mtl\nusemtl blue", "mtllib a.mtl\nusemtl green"}) {
        EXPECT_EQ(color_with(head), vec3(1, 0, 0)) << head;
    }
    EXPECT_EQ(color_with("mtllib a.mtl\nusemtl blue"), vec3(0, 0, 1));
    EXPECT_EQ(color_with("usemtl blue\nmtllib a.mtl"), vec3(0, 0, 1));
}

TEST_F(ModelFiles, AnAllowedFolderIsTheLastPlaceOfAPackage) {
    folder_.write("arm-main/meshes/a.stl", stl_triangle());
    const std::string robot = urdf_link(urdf_visual(R"(<mesh filename="package://arm/meshes/a.stl"/>)"));
    EXPECT_THAT(refusal_of([&] { load("arm-main/urdf/a.urdf", robot); }), ContainsRegex("no package \"arm\""));
    options_.allow = {folder_ / "arm-main"};
    EXPECT_EQ(points_of(load("arm-main/urdf/a.urdf", robot)).size(), 3);
    folder_.write("arm-main/arm/meshes/a.stl", "solid\nendsolid");
    EXPECT_THAT(points_of(load("arm-main/urdf/a.urdf", robot)), IsEmpty());
}

}  // namespace
}  // namespace oriel::test
