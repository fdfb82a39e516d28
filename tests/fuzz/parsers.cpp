#include "fuzz/parsers.h"

#include <xxhash.h>

#include <cstring>

#include "asset/cook/baked/baked.h"
#include "asset/image/codecs.h"
#include "asset/image/color_table.h"
#include "asset/image/ktx2/ktx2.h"
#include "asset/import/model_file.h"
#include "asset/material_graph/material_graph.h"
#include "asset/terrain/heightmap.h"
#include "base/error.h"
#include "fuzz/model_seeds.h"
#include "scene/io/load.h"
#include "support/gltf/animated.h"
#include "support/gltf/encoders.h"
#include "support/gltf/ktx2_files.h"
#include "support/gltf/twins.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using Seeds = std::vector<std::string>;

constexpr std::size_t max_seed_bytes = 16 << 10;

const ScratchFolder& scratch() {
    static const ScratchFolder folder;
    return folder;
}

std::vector<Gltf> models() {
    std::vector<Gltf> files = {Tube{.rings = 3, .sides = 3}.file()};
    for (const Twins& each : all_twins()) {
        if (each.input.binary.size() < max_seed_bytes) files.push_back(each.input);
    }
    return files;
}

/// A GLB file, or JSON text with its buffer after a null byte.
Seeds gltf_seeds() {
    Seeds seeds = {read_text(model_of(make_quad()).write(scratch().path()))};
    for (Gltf file : models()) {
        if (!file.side_files.empty()) continue;
        file.name = "model.gltf";
        const std::string text = read_text(file.write(scratch().path()));
        seeds.push_back(Json::parse(text).dump() + '\0' + std::string(text_of(file.binary)));
    }
    return seeds;
}

void read_model(const char* name, std::string_view input) {
    scene::World world;
    scene::load_world(world, scratch().write(name, input), {.confine_to = scratch().path()});
    world.set_time(0.4);
    world.settle();
}

void read_gltf(std::string_view input) {
    const std::size_t end = input.starts_with("glTF") ? input.size() : std::min(input.find('\0'), input.size());
    scratch().write("model.bin", input.substr(std::min(end + 1, input.size())));
    read_model("model.gltf", input.substr(0, end));
}

void read_obj(std::string_view input) {
    const std::size_t end = std::min(input.find('\0'), input.size());
    scratch().write("a.mtl", input.substr(std::min(end + 1, input.size())));
    read_model("model.obj", input.substr(0, end));
}

Seeds baked_seeds() {
    Seeds seeds;
    for (const Gltf& file : models())
        seeds.emplace_back(text_of(encode_baked(load_model(file.write(scratch().path())))));
    seeds.emplace_back(text_of(encode_baked(load_model(scratch().write("model.urdf", urdf_seeds().back())))));
    std::erase_if(seeds, [](const std::string& seed) { return seed.size() > max_seed_bytes; });
    return seeds;
}

/// With the length and the checksum put right, as a forger would.
void read_baked(std::string_view input) {
    constexpr std::size_t header_bytes = 32;
    std::string bytes(input);
    if (bytes.size() >= header_bytes) {
        const std::uint64_t length = bytes.size() - header_bytes;
        const std::array<std::uint64_t, 2> seal = {length, XXH3_64bits(bytes.data() + header_bytes, length)};
        std::memcpy(&bytes[header_bytes - sizeof seal], seal.data(), sizeof seal);
    }
    scene::World world;
    scene::load_world(world, scratch().write("model.oriel", bytes));
    world.set_time(0.4);
    world.settle();
}

Seeds files_in(const fs::path& folder, std::string_view extension) {
    Seeds seeds;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        if (file.path().extension() == extension) seeds.push_back(read_text(file));
    }
    return seeds;
}

/// The examples but for those of nature, which take seconds to make, and small ones in their place.
Seeds scene_seeds() {
    Seeds seeds = files_in("examples", ".json");
    std::erase_if(seeds, [](const std::string& seed) {
        return seed.find("\"nature\"") != std::string::npos || seed.find("\"terrain\"") != std::string::npos;
    });
    seeds.emplace_back(R"({"entities": [
        {"name": "land", "terrain": {"size": [40, 40], "noise": {"resolution": 9}, "height_range": [0, 5], "paint_resolution": 16,
            "masks": [{"name": "woods", "value": 1}],
            "layers": [{"name": "base", "color": [0.2, 0.2, 0.2]}, {"name": "cliff", "slopes": [38, 90], "coverage": 0.5}]}},
        {"scatter": {"size": [2, 2], "density": 4, "genera": [{"shape": {"type": "box"}}]}}]})");
    return seeds;
}

void read_scene(std::string_view input) {
    scene::World world;
    scene::build_world(world, input, "scene.json", "examples", {.confine_to = "examples"}, 1);
    world.set_time(0.4);
    world.settle();
}

void read_graph(std::string_view input) {
    try {
        instance_of(std::make_shared<MaterialGraphData>(parse_material_graph(input, "graph.json")));
    } catch (const Error&) {
        parse_post_graph(input, "graph.json");
    }
}

Seeds radiance_seeds() {
    using namespace std::string_literals;
    const std::string header = "#?RADIANCE\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n";
    const std::string row = "\2\2\0\10"s + "\210a" + "\10abcdefgh" + "\204a\4abcd" + "\210\200";
    return {header + "-Y 1 +X 2\nabc\200def\201", header + "-Y 2 +X 8\n" + row + row};
}

/// Four by four signed samples in one strip, which comes before the tags.
std::string tiff_seed() {
    std::vector<std::uint16_t> words = {0x4949, 42, 40, 0};
    words.resize(20, 7);
    const std::vector<std::pair<std::uint16_t, std::uint16_t>> tags = {{256, 4}, {257, 4},  {258, 16}, {262, 1},
                                                                       {273, 8}, {279, 32}, {339, 2}};
    words.push_back(std::uint16_t(tags.size()));
    for (const auto& [tag, value] : tags) words.insert(words.end(), {tag, 3, 1, 0, value, 0});
    words.insert(words.end(), {0, 0});
    return std::string(text_of(raw_bytes(words)));
}

/// The first byte chooses the extension, and the next three the layout of a raw file.
Seeds heightmap_seeds() {
    using namespace std::string_literals;
    const std::vector<float> heights(16, 0.5f);
    const Bytes png = encode_png_as(make_pattern({4, 4}), {.color = PngForm::grey, .bits = 16});
    return {"\0\0\0\0"s.append(text_of(png)),
            "\1\0\0\0"s.append(text_of(encode_exr({4, 4}, 1, false, heights.data()))),
            "\2\2\10\1"s + std::string(32, 'a'),
            "\3\0\0\0"s + std::string(16, 'a'),
            "\4\0\0\0"s.append(text_of(raw_bytes(heights))),
            "\5\0\0\0"s + std::string(32, 'a'),
            "\6\0\0\0"s + tiff_seed()};
}

void read_heightmap(std::string_view input) {
    if (input.size() < 4) return;
    const ByteSpan choice = bytes_of(input);
    const std::array names = {"a.png", "a.exr", "a.raw", "a.r8", "a.r32", "a.hgt", "a.tif"};
    RawLayout layout{.byte_order = ByteOrder(choice[3] % 2)};
    if (choice[1] >= 2 && choice[2] >= 2) layout.size = uvec2(choice[1], choice[2]);
    load_heightmap(scratch().write(names[choice[0] % names.size()], input.substr(4)), layout, {}, {}).samples.range();
}

Seeds ktx2_seeds() {
    constexpr uvec2 size(12, 7);
    const std::vector<Bytes> levels = random_uastc_levels(size, 1);
    Seeds seeds;
    for (const Bytes& file : {uastc_file(size, levels, false), uastc_file(size, levels, true),
                              etc1s_file(size, {random_etc1s_slice(size, 1)}),
                              etc1s_file(size, {random_etc1s_slice(size, 2), random_etc1s_slice(size, 3)})}) {
        seeds.emplace_back(text_of(file));
    }
    return seeds;
}

Seeds cube_seeds() {
    const std::string cube = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    return {"TITLE \"a\"\r\n# b\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 2 3\n" + cube,
            "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 1\n0 0 0\n1e0 +1 .5\n" + cube};
}

}  // namespace

const std::vector<Parser>& all_parsers() {
    static const std::vector<Parser> parsers = {
        {"gltf", gltf_seeds, read_gltf},
        {"baked", baked_seeds, read_baked},
        {"scene", scene_seeds, read_scene},
        {"graph", [] { return files_in("examples/graphs", ".json"); }, read_graph},
        {"radiance", radiance_seeds, [](std::string_view input) { decode_radiance(bytes_of(input)); }},
        {"ktx2", ktx2_seeds, [](std::string_view input) { make_ktx2_texture(bytes_of(input), true, {}); }},
        {"heightmap", heightmap_seeds, read_heightmap},
        {"cube", cube_seeds, [](std::string_view input) { parse_color_table(input, "a.cube"); }},
        {"obj", obj_seeds, read_obj},
        {"stl", stl_seeds, std::bind_front(read_model, "model.stl")},
        {"ply", ply_seeds, std::bind_front(read_model, "model.ply")},
        {"collada", collada_seeds, std::bind_front(read_model, "model.dae")},
        {"fbx", fbx_seeds, std::bind_front(read_model, "model.fbx")},
        {"urdf", urdf_seeds, std::bind_front(read_model, "model.urdf")}};
    return parsers;
}

}  // namespace oriel::test
