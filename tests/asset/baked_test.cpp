#include "asset/cook/baked/baked.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cstring>

#include "asset/cook/bvh/mesh_bvh.h"
#include "asset/cook/cache.h"
#include "asset/generate/shapes.h"
#include "asset/import/model_file.h"
#include "support/cluster_cut.h"
#include "support/gltf/twins.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

ModelData load_by_extension(const Gltf& file) {
    const ScratchFolder folder;
    return load_model(file.write(folder.path()));
}

const ClusterMesh& first_mesh(const ModelData& model) {
    return *model.meshes.at(0).primitives.at(0).mesh;
}

/// A model after `damage` to its first mesh, with a valid checksum.
Bytes baked_with(ModelData model, const std::function<void(ClusterMesh&)>& damage) {
    const auto mesh = std::make_shared<ClusterMesh>(first_mesh(model));
    damage(*mesh);
    model.meshes[0].primitives[0].mesh = mesh;
    return encode_baked(model);
}

TEST(Baked, KeepsEverythingAndWhatIsSharedStaysShared) {
    Gltf file = twins("OneImageAsColourAndData").input;
    file["/materials/0"].update(Json::parse(R"({"name": "oak", "alphaMode": "MASK", "alphaCutoff": 0.25,
        "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 1, "texCoord": 1}})"));
    file.add_texture(encode_png(make_pattern({3, 2})));
    file["/textures/1/sampler"] = file.add("samplers", {{"wrapT", 33648}, {"minFilter", 9984}});
    file["/cameras/0"] =
        Json::parse(R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 2, "aspectRatio": 3}})");
    file["/extensions/KHR_lights_punctual/lights/0"] = {{"type", "spot"}, {"intensity", 7}};
    file["/nodes/0/children/0"] = file.add("nodes", Json::parse(R"({"name": "é", "camera": 0, "translation": [1, 2, 3],
        "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    const ModelData source = load_by_extension(file);
    const ScratchFolder folder;
    save_baked(folder / "MODEL.ORIEL", source);
    const ModelData model = load_model(folder / "MODEL.ORIEL");

    EXPECT_EQ(encode_baked(model), encode_baked(source));
    EXPECT_EQ(first_mesh(model).words, first_mesh(source).words);
    EXPECT_EQ(model.warnings, source.warnings);
    const MaterialData &material = *model.meshes[0].primitives[0].material,
                       &expected = *source.meshes[0].primitives[0].material;
    EXPECT_EQ(std::tie(material.name, material.alpha_masked, material.alpha_cutoff, material.emissive),
              std::tuple("oak", true, 0.25f, vec3(1, 0.5, 0)));
    EXPECT_EQ(material.emissive_texture.sampler, expected.emissive_texture.sampler);
    EXPECT_EQ(material.emissive_texture.uv_set, 1);
    EXPECT_EQ(material.emissive_texture.texture->levels, expected.emissive_texture.texture->levels);
    const ModelData::Node& node = model.nodes.at(1);
    EXPECT_EQ(std::tie(node.name, node.parent, node.parent_from_node[3], node.light->intensity, node.camera->near),
              std::tuple("é", 0u, dvec4(1, 2, 3, 1), 7, 2));
    EXPECT_EQ(node.camera->aspect_ratio, 3);

    const ModelData pair = decode_baked(encode_baked(load_by_extension(twins("MirroredInstanceWithTangents").twin)));
    EXPECT_EQ(pair.meshes[0].primitives[0].material->normal_texture.texture,
              pair.meshes[1].primitives[0].material->normal_texture.texture);
}

TEST(Baked, EveryKindOfModelPassesValidation) {
    for (const Twins& pair : all_twins()) {
        const Bytes bytes = encode_baked(load_by_extension(pair.input));
        EXPECT_EQ(encode_baked(decode_baked(bytes)), bytes) << pair.name;
    }
}

TEST(Baked, KeepsWhetherTheSourceNamedAnUpAxis) {
    const ScratchFolder folder;
    const auto has_up_axis = [&](const char* name, std::string_view text) {
        const ModelData model = load_model(folder.write(name, text));
        EXPECT_EQ(decode_baked(encode_baked(model)).has_up_axis, model.has_up_axis) << name;
        return model.has_up_axis;
    };
    EXPECT_FALSE(has_up_axis("a.obj", "v 0 0 0"));
    EXPECT_FALSE(has_up_axis("a.stl", std::string(84, '\0')));
    EXPECT_FALSE(has_up_axis("a.ply", "ply\nformat ascii 1.0\nend_header\n"));
    EXPECT_TRUE(has_up_axis("a.urdf", R"(<robot><link name="a"><visual><geometry><mesh filename="a.obj"/></geometry>
        </visual></link></robot>)"));
    EXPECT_TRUE(has_up_axis("a.gltf", R"({"asset": {"version": "2.0"}})"));
}

TEST(Baked, AnyChangedOrMissingByteIsRefused) {
    const Bytes whole = encode_baked(load_by_extension(twins("Fan").input));
    for (std::size_t i = 0; i < whole.size(); ++i) {
        Bytes changed = whole;
        changed[i] ^= 0x10;
        ASSERT_THAT(refusal_of([&] { decode_baked(changed); }), HasSubstr("baked model")) << i;
        ASSERT_THAT(refusal_of([&] { decode_baked(ByteSpan(whole).first(i)); }), HasSubstr("baked model")) << i;
    }
    Bytes newer = whole;
    newer[8] += 1;
    const ScratchFolder folder;
    EXPECT_THAT(refusal_of([&] { load_model(folder.write("a.oriel", text_of(newer))); }),
                testing::ContainsRegex("a.oriel: the baked model has format [0-9]+, but .* bake it again"));
}

TEST(Baked, AValidChecksumDoesNotExcuseWhatWouldLeadShadersAstray) {
    const ModelData model = load_by_extension(twins("Draco").input);
    const std::size_t cluster = first_mesh(model).node_count * sizeof(ClusterNode);
    const auto word = [](ClusterMesh& mesh, std::size_t byte) -> uint& { return mesh.words[byte / sizeof(uint)]; };
    const std::pair<const char*, std::function<void(ClusterMesh&)>> faults[] = {
        {"do not fit its block", [](ClusterMesh& mesh) { mesh.cluster_count = ~0u; }},
        {"depth is wrong", [](ClusterMesh& mesh) { mesh.tree_depth += 1; }},
        {"coarsest cut", [](ClusterMesh& mesh) { mesh.coarsest.first_cluster = ~0u; }},
        {"topology", [](ClusterMesh& mesh) { mesh.topology = Topology::lines; }},
        {"data is out of bounds", [](ClusterMesh& mesh) { mesh.words.resize(mesh.words.size() - 4); }},
        {"out of place", [&](ClusterMesh& mesh) { word(mesh, offsetof(ClusterNode, child_offset)) = 0; }},
        {"data is out of bounds",
         [&](ClusterMesh& mesh) { word(mesh, cluster + offsetof(Cluster, data_offset)) = ~0u; }},
        {"outside the grid", [&](ClusterMesh& mesh) { word(mesh, cluster + offsetof(Cluster, grid_size)) = 1 << 26; }},
        {"vertex that its cluster lacks",
         [&](ClusterMesh& mesh) { word(mesh, cluster + offsetof(Cluster, layout_bits)) -= 1; }},
    };
    for (const auto& [message, damage] : faults) {
        EXPECT_THAT(refusal_of([&] { decode_baked(baked_with(model, damage)); }), HasSubstr(message));
    }
    ModelData looped = model;
    looped.nodes[0].parent = 0;
    EXPECT_THAT(refusal_of([&] { decode_baked(encode_baked(looped)); }), HasSubstr("node 0: its parent"));
}

TEST(Baked, CarriesTheTreeOfEachMeshAndRefusesOneThatWouldLeadRaysAstray) {
    ModelData model = decode_baked(encode_baked(load_by_extension(twins("Draco").input)));
    EXPECT_EQ(first_mesh(model).bvh, build_mesh_bvh(first_mesh(model)));
    const std::function<void(ClusterMesh&)> faults[] = {[](ClusterMesh& mesh) { mesh.bvh.leaves.pop_back(); },
                                                        [](ClusterMesh& mesh) { mesh.bvh.leaves[0] = ~0u; },
                                                        [](ClusterMesh& mesh) { mesh.bvh.nodes.push_back(1); },
                                                        [](ClusterMesh& mesh) { mesh.bvh.nodes.back() = 0xff0000; },
                                                        [](ClusterMesh& mesh) { mesh.bvh.nodes[0] |= 0x010001; }};
    for (const auto& damage : faults) {
        EXPECT_THAT(refusal_of([&] { decode_baked(baked_with(model, damage)); }), HasSubstr("BVH"));
    }
}

TEST(Baked, WhateverPassesValidationCanBeWalkedWithinItsBlock) {
    const ModelData model = load_by_extension(twins("Draco").input);
    const auto pick = [](std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)); };
    EXPECT_TRUE(rc::check([&] {
        for (int round = 0; round < 20; ++round) {
            const Bytes bytes = baked_with(model, [&](ClusterMesh& mesh) {
                mesh.words[pick((mesh.node_count + mesh.cluster_count) * sizeof(Cluster) / sizeof(uint))] ^=
                    1u << pick(32);
            });
            ModelData read;
            if (refusal_of([&] { read = decode_baked(bytes); }) != "(accepted)") continue;
            const ClusterMesh& mesh = first_mesh(read);
            for (const uint cluster : cut(mesh, [](vec4, float error) { return error > 0; })) {
                RC_ASSERT(cluster < mesh.cluster_count);
                RC_ASSERT(data_word_count(cluster_at(mesh, cluster)) + 4 <= cluster_data(mesh, cluster).size());
                const MeshData part = decode_cluster(mesh, cluster);
                RC_ASSERT(std::ranges::max(part.indices) < part.positions.size());
            }
        }
    }));
}

class Cache : public testing::Test {
protected:
    /// Whether the model had to be built.
    bool builds(const Gltf& file, const char* subfolder = "a") {
        bool built = false;
        options_.progress = [&](std::string_view, double) { built = true; };
        model_ = load_model(file.write(folder_ / subfolder), options_);
        return built;
    }

    std::vector<fs::path> entries() const { return {fs::directory_iterator(options_.cache_folder), {}}; }

    static Gltf large_model(float size) {
        Gltf file = model_of(make_plane(vec2(size), 224), textured_material());
        file.name = "model.gltf";
        file.add("textures", {{"source", file.add("images", {{"uri", "a.png"}})}});
        file.side_files["a.png"] = encode_png(make_pattern({2, 2}));
        return file;
    }

    ScratchFolder folder_;
    LoadOptions options_{.lod = false, .cache_folder = folder_ / "cache"};
    ModelData model_;
};

TEST_F(Cache, IsKeyedByContentAndOptionsNotByPlace) {
    Gltf file = large_model(1);
    ASSERT_TRUE(builds(file));
    ASSERT_GE(first_mesh(model_).triangle_count, least_cached_triangles);
    const Bytes built = encode_baked(model_);
    EXPECT_FALSE(builds(file, "elsewhere"));
    EXPECT_TRUE(encode_baked(model_) == built);
    EXPECT_TRUE(builds(large_model(2)));
    file.side_files["a.png"] = encode_png(make_pattern({3, 2}));
    EXPECT_TRUE(builds(file));
    options_.lod = true;
    EXPECT_TRUE(builds(file));
    EXPECT_TRUE(builds(twins("Fan").input));
    EXPECT_EQ(entries().size(), 4);
}

TEST_F(Cache, RebuildsADamagedOrOutdatedEntry) {
    const Gltf file = large_model(1);
    builds(file);
    const fs::path entry = entries().at(0);
    const Bytes sound = InputFile(entry).read();
    for (const std::size_t place : {std::size_t{8}, sound.size() / 2}) {
        Bytes changed = sound;
        changed[place] += 1;
        write_file(entry, changed);
        EXPECT_TRUE(builds(file));
        EXPECT_TRUE(model_.warnings.empty());
        EXPECT_TRUE(InputFile(entry).read() == sound);
    }
}

TEST_F(Cache, DropsWhatWasUsedLongestAgoAndNothingElse) {
    const Gltf first = large_model(1), second = large_model(2), third = large_model(4);
    builds(first);
    options_.cache_max_bytes = fs::file_size(entries().at(0)) * 5 / 2;
    builds(second);
    const fs::path foreign = folder_.write("cache/mine.oriel", "not an entry");
    for (const fs::path& entry : entries())
        fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
    EXPECT_FALSE(builds(first));
    EXPECT_TRUE(builds(third));
    EXPECT_EQ(entries().size(), 3);
    EXPECT_TRUE(fs::exists(foreign));
    EXPECT_FALSE(builds(first));
    EXPECT_TRUE(builds(second));
}

TEST_F(Cache, ThatCannotBeWrittenOnlyWarns) {
    options_.cache_folder = folder_.write("a file");
    EXPECT_TRUE(builds(large_model(1)));
    EXPECT_THAT(model_.warnings, testing::ElementsAre(HasSubstr("is not cached")));
}

}  // namespace
}  // namespace oriel::test
