#include "asset/cook/baked/baked.h"

#include <xxhash.h>

#include <algorithm>
#include <map>

#include "asset/cook/baked/archive.h"
#include "asset/cook/baked/layout.h"
#include "asset/cook/baked/validate.h"
#include "asset/cook/bvh/mesh_bvh.h"
#include "asset/image/shared_images.h"

namespace oriel {
namespace {

constexpr std::string_view signature = "ORIELMDL";

struct Header {
    std::array<char, signature.size()> start{};
    uint version = baked_format_version;
    uint reserved = 0;
    std::uint64_t payload_bytes = 0;
    std::uint64_t checksum = 0;  // XXH3 of the payload
};

/// Numbers shared objects in the order in which they are first met.
template <class T>
struct Numbering {
    std::vector<const T*> objects;
    std::map<const T*, uint> numbers;

    uint operator()(const std::shared_ptr<const T>& object) {
        const auto [entry, is_new] = numbers.try_emplace(object.get(), uint(objects.size()));
        if (is_new) objects.push_back(object.get());
        return entry->second;
    }
};

void write_texture_numbers(baked::Writer& write, std::span<const TextureSlot* const> slots,
                           Numbering<TextureData>& textures) {
    for (const TextureSlot* slot : slots) write(slot->texture ? std::optional(textures(slot->texture)) : std::nullopt);
}

/// The payload is textures, materials each followed by its textures' numbers, cluster meshes, then each mesh's
/// (cluster mesh, material) pairs, nodes and warnings. Format 1 ends there. Then come each cluster mesh's deformation,
/// each node's moving parts, skins, clips and tracks. Format 2 ends there. Then come each material's blending and
/// lobes with their textures' numbers, the variants' names, and each primitive's (variant, material) pairs. Format 3
/// ends there. Then comes each camera's aspect ratio. Format 4 ends there. Then come each material's dispersion, and
/// each cluster mesh's BVH. Format 6 has the same layout, and its clips may also change lights. From format 7,
/// textures may also be BC7 or half floats, and a robot's joints follow. From format 8, `has_up_axis` comes last.
void write_payload(baked::Writer& write, const ModelData& model) {
    Numbering<ClusterMesh> geometries;
    Numbering<MaterialData> materials;
    Numbering<TextureData> textures;
    std::vector<std::vector<uvec2>> meshes;
    std::vector<std::vector<uvec2>> mappings;
    for (const ModelData::Mesh& mesh : model.meshes) {
        meshes.emplace_back();
        for (const ModelData::Primitive& primitive : mesh.primitives) {
            if (primitive.mesh->words.empty()) continue;
            meshes.back().emplace_back(geometries(primitive.mesh), materials(primitive.material));
            mappings.emplace_back();
            for (const auto& [variant, material] : primitive.variant_materials) {
                mappings.back().emplace_back(variant, materials(material));
            }
        }
    }
    for (const MaterialData* material : materials.objects) {
        for (const TextureSlot* slot : all_slots(*material)) {
            if (slot->texture) textures(slot->texture);
        }
    }

    write(uint(textures.objects.size()));
    for (const TextureData* texture : textures.objects) write(*texture);
    write(uint(materials.objects.size()));
    for (const MaterialData* material : materials.objects) {
        write(*material);
        write_texture_numbers(write, texture_slots(*material), textures);
    }
    write(uint(geometries.objects.size()));
    for (const ClusterMesh* geometry : geometries.objects) write(*geometry);
    write(meshes, model.nodes, model.warnings);

    for (const ClusterMesh* geometry : geometries.objects) {
        write(geometry->deformation != nullptr);
        if (geometry->deformation) write(*geometry->deformation);
    }
    for (const ModelData::Node& node : model.nodes) write(node.skin, node.morph_weights, node.trs);
    write(model.skins, model.clips, model.tracks);

    for (const MaterialData* material : materials.objects) {
        write.choice(material->blending, Blending::additive);
        write(material->lobes);
        write_texture_numbers(write, lobe_slots(material->lobes), textures);
    }
    write(model.variants);
    for (const std::vector<uvec2>& pairs : mappings) write(pairs);

    for (const ModelData::Node& node : model.nodes) {
        if (node.camera) write(node.camera->aspect_ratio);
    }

    for (const MaterialData* material : materials.objects) write(material->lobes.dispersion);
    for (const ClusterMesh* geometry : geometries.objects) {
        write(geometry->bvh.nodes.empty() ? build_mesh_bvh(*geometry) : geometry->bvh);
    }

    write(model.joints, model.has_up_axis);
}

template <class Action>
void naming(const char* kind, std::size_t index, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        fail("{} {}: {}", kind, index, error.what());
    }
}

/// `read_rest` reads whatever follows each object.
template <class T, class Rest>
std::vector<std::shared_ptr<T>> read_shared(baked::Reader& read, const char* kind, const Rest& read_rest) {
    uint count = 0;
    read(count);
    std::vector<std::shared_ptr<T>> objects;
    while (objects.size() < count) {
        naming(kind, objects.size(), [&] {
            const auto object = std::make_shared<T>();
            read(*object);
            read_rest(*object);
            baked::validate(*object);
            objects.push_back(object);
        });
    }
    return objects;
}

template <class T>
const T& numbered(const std::vector<T>& objects, uint number, const char* kind) {
    if (number >= objects.size()) fail("{} {} does not exist", kind, number);
    return objects[number];
}

void read_animation(baked::Reader& read, std::span<const std::shared_ptr<ClusterMesh>> geometries, ModelData& model) {
    for (const std::shared_ptr<ClusterMesh>& geometry : geometries) {
        std::optional<Deformation> deformation;
        read(deformation);
        if (deformation) geometry->deformation = std::make_shared<Deformation>(std::move(*deformation));
    }
    for (ModelData::Node& node : model.nodes) read(node.skin, node.morph_weights, node.trs);
    read(model.skins, model.clips, model.tracks);
}

using Textures = std::vector<std::shared_ptr<const TextureData>>;
using Materials = std::vector<std::shared_ptr<MaterialData>>;

void read_texture_numbers(baked::Reader& read, std::span<TextureSlot* const> slots, const Textures& textures) {
    for (TextureSlot* slot : slots) {
        std::optional<uint> number;
        read(number);
        if (number) slot->texture = numbered(textures, *number, "texture");
    }
}

void read_lobes(baked::Reader& read, MaterialData& material, const Textures& textures) {
    read.choice(material.blending, Blending::additive);
    read(material.lobes);
    read_texture_numbers(read, lobe_slots(material.lobes), textures);
    baked::validate(material.lobes);
}

void read_variants(baked::Reader& read, const Materials& materials, ModelData& model) {
    read(model.variants);
    for (ModelData::Mesh& mesh : model.meshes) {
        for (ModelData::Primitive& primitive : mesh.primitives) {
            std::vector<uvec2> pairs;
            read(pairs);
            for (const uvec2 pair : pairs) {
                numbered(model.variants, pair.x, "variant");
                primitive.variant_materials[pair.x] = numbered(materials, pair.y, "material");
            }
        }
    }
}

void read_ray_data(baked::Reader& read, const Materials& materials,
                   std::span<const std::shared_ptr<ClusterMesh>> geometries) {
    for (std::size_t i = 0; i < materials.size(); ++i) {
        read(materials[i]->lobes.dispersion);
        naming("material", i, [&] { baked::validate(materials[i]->lobes); });
    }
    for (std::size_t i = 0; i < geometries.size(); ++i) {
        read(geometries[i]->bvh);
        naming("geometry", i, [&] { validate_bvh(*geometries[i]); });
    }
}

ModelData read_payload(baked::Reader read, uint version) {
    Textures textures;
    for (const auto& texture : read_shared<TextureData>(read, "texture", [](TextureData&) {})) {
        textures.push_back(shared_texture(std::move(*texture)));
    }
    const auto materials = read_shared<MaterialData>(read, "material", [&](MaterialData& material) {
        read_texture_numbers(read, texture_slots(material), textures);
    });
    const auto geometries = read_shared<ClusterMesh>(read, "geometry", [](ClusterMesh&) {});

    ModelData model;
    std::vector<std::vector<uvec2>> meshes;
    read(meshes, model.nodes, model.warnings);
    if (version >= 2) read_animation(read, geometries, model);
    for (const std::vector<uvec2>& primitives : meshes) {
        ModelData::Mesh& mesh = model.meshes.emplace_back();
        for (const uvec2 pair : primitives) {
            mesh.primitives.push_back(
                {numbered(geometries, pair.x, "geometry"), numbered(materials, pair.y, "material")});
        }
    }
    if (version >= 3) {
        for (std::size_t i = 0; i < materials.size(); ++i) {
            naming("material", i, [&] { read_lobes(read, *materials[i], textures); });
        }
        read_variants(read, materials, model);
    }
    for (ModelData::Node& node : model.nodes) {
        if (version >= 4 && node.camera) read(node.camera->aspect_ratio);
    }
    if (version >= 5) read_ray_data(read, materials, geometries);
    if (version >= 7) read(model.joints);
    if (version >= 8) read(model.has_up_axis);
    if (!read.at_end()) fail("there are bytes after the model");
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        naming("node", i, [&] { baked::validate(model.nodes[i], i, model.meshes.size()); });
    }
    for (std::size_t i = 0; i < geometries.size(); ++i) {
        naming("geometry", i, [&] { baked::validate_deformation(*geometries[i]); });
    }
    baked::validate_animation(model);
    baked::validate_joints(model);
    return model;
}

}  // namespace

bool is_baked(ByteSpan bytes) {
    return text_of(bytes).starts_with(signature);
}

Bytes encode_baked(const ModelData& model) {
    Bytes bytes(sizeof(Header));
    baked::Writer writer(bytes);
    write_payload(writer, model);
    const ByteSpan payload = ByteSpan(bytes).subspan(sizeof(Header));
    Header header{.payload_bytes = payload.size(), .checksum = XXH3_64bits(payload.data(), payload.size())};
    std::ranges::copy(signature, header.start.begin());
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

ModelData decode_baked(ByteSpan bytes) {
    if (!is_baked(bytes)) fail("the file is not a baked model");
    if (bytes.size() < sizeof(Header)) fail("the baked model's header is truncated; bake it again");
    Header header;
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
    if (header.version == 0 || header.version > baked_format_version || header.reserved != 0) {
        fail("the baked model has format {}, but this version reads 1 to {}; bake it again", header.version,
             baked_format_version);
    }
    const ByteSpan payload = bytes.subspan(sizeof header);
    if (payload.size() != header.payload_bytes) {
        fail("the baked model promises {} bytes but has {}; bake it again", header.payload_bytes, payload.size());
    }
    if (XXH3_64bits(payload.data(), payload.size()) != header.checksum) {
        fail("the baked model is damaged: its checksum differs; bake it again");
    }
    try {
        return read_payload(baked::Reader(payload), header.version);
    } catch (const Error& error) {
        fail("the baked model is malformed: {}; bake it again", error.what());
    }
}

void save_baked(const std::filesystem::path& path, const ModelData& model) {
    write_file(path, encode_baked(model));
}

ModelData load_baked(const std::filesystem::path& path, const std::filesystem::path& confine_to) {
    const InputFile file(path, confine_to);
    const Bytes bytes = is_baked(file.head()) ? file.read() : file.head();
    try {
        return decode_baked(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace oriel
