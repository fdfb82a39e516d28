#include "asset/import/gltf/lobes.h"

#include <algorithm>

namespace oriel::gltf {
namespace {

constexpr bool color = true;
constexpr bool data = false;

float share(const JsonCursor& field, float fallback) {
    return float(std::clamp(field.number(fallback), 0.0, 1.0));
}

vec3 shares(const JsonCursor& field, vec3 fallback) {
    return glm::clamp(field.vector(fallback), 0.0f, 1.0f);
}

class LobeReader {
public:
    explicit LobeReader(const SlotReader& read_slot) : slot_(read_slot) {}

    MaterialLobes read(const JsonCursor& material) {
        const double ior = material["extensions"]["KHR_materials_ior"]["ior"].non_negative(lobes_.ior);
        lobes_.ior = ior == 0 ? 0 : float(std::max(ior, 1.0));
        read_specular(material["extensions"]["KHR_materials_specular"]);
        read_clearcoat(material["extensions"]["KHR_materials_clearcoat"]);
        read_sheen(material["extensions"]["KHR_materials_sheen"]);
        read_anisotropy(material["extensions"]["KHR_materials_anisotropy"]);
        read_iridescence(material["extensions"]["KHR_materials_iridescence"]);
        read_transmission(material["extensions"]["KHR_materials_transmission"]);
        read_diffuse_transmission(material["extensions"]["KHR_materials_diffuse_transmission"]);
        if (lobes_.transmission > 0 || lobes_.diffuse_transmission > 0) {
            read_volume(material["extensions"]["KHR_materials_volume"]);
        }
        if (lobes_.thickness > 0) {
            const JsonCursor dispersion = material["extensions"]["KHR_materials_dispersion"]["dispersion"];
            lobes_.dispersion = float(std::min(dispersion.non_negative(0), 100.0));
        }
        return lobes_;
    }

private:
    void read_specular(const JsonCursor& field) {
        lobes_.specular = share(field["specularFactor"], lobes_.specular);
        if (lobes_.specular == 0) return;
        lobes_.specular_color = glm::max(field["specularColorFactor"].vector(lobes_.specular_color), 0.0f);
        lobes_.specular_texture = slot_(field["specularTexture"], data);
        lobes_.specular_color_texture = slot_(field["specularColorTexture"], color);
    }

    void read_clearcoat(const JsonCursor& field) {
        lobes_.clearcoat = share(field["clearcoatFactor"], 0);
        if (lobes_.clearcoat == 0) return;
        lobes_.clearcoat_roughness = share(field["clearcoatRoughnessFactor"], 0);
        lobes_.clearcoat_normal_scale = float(field["clearcoatNormalTexture"]["scale"].number(1));
        lobes_.clearcoat_texture = slot_(field["clearcoatTexture"], data);
        lobes_.clearcoat_roughness_texture = slot_(field["clearcoatRoughnessTexture"], data);
        lobes_.clearcoat_normal_texture = slot_(field["clearcoatNormalTexture"], data);
    }

    void read_sheen(const JsonCursor& field) {
        lobes_.sheen_color = shares(field["sheenColorFactor"], vec3(0));
        if (lobes_.sheen_color == vec3(0)) return;
        lobes_.sheen_roughness = share(field["sheenRoughnessFactor"], 0);
        lobes_.sheen_color_texture = slot_(field["sheenColorTexture"], color);
        lobes_.sheen_roughness_texture = slot_(field["sheenRoughnessTexture"], data);
    }

    void read_anisotropy(const JsonCursor& field) {
        lobes_.anisotropy = share(field["anisotropyStrength"], 0);
        if (lobes_.anisotropy == 0) return;
        lobes_.anisotropy_radians = float(field["anisotropyRotation"].number(0));
        lobes_.anisotropy_texture = slot_(field["anisotropyTexture"], data);
    }

    void read_iridescence(const JsonCursor& field) {
        lobes_.iridescence = share(field["iridescenceFactor"], 0);
        if (lobes_.iridescence == 0) return;
        lobes_.iridescence_ior = float(std::max(field["iridescenceIor"].non_negative(lobes_.iridescence_ior), 1.0));
        vec2& thickness = lobes_.iridescence_thickness;
        thickness.x = float(field["iridescenceThicknessMinimum"].non_negative(thickness.x));
        thickness.y = float(field["iridescenceThicknessMaximum"].non_negative(thickness.y));
        lobes_.iridescence_texture = slot_(field["iridescenceTexture"], data);
        lobes_.iridescence_thickness_texture = slot_(field["iridescenceThicknessTexture"], data);
    }

    void read_transmission(const JsonCursor& field) {
        lobes_.transmission = share(field["transmissionFactor"], 0);
        if (lobes_.transmission > 0) lobes_.transmission_texture = slot_(field["transmissionTexture"], data);
    }

    void read_diffuse_transmission(const JsonCursor& field) {
        lobes_.diffuse_transmission = share(field["diffuseTransmissionFactor"], 0);
        if (lobes_.diffuse_transmission == 0) return;
        lobes_.diffuse_transmission_color = shares(field["diffuseTransmissionColorFactor"], vec3(1));
        lobes_.diffuse_transmission_texture = slot_(field["diffuseTransmissionTexture"], data);
        lobes_.diffuse_transmission_color_texture = slot_(field["diffuseTransmissionColorTexture"], color);
    }

    void read_volume(const JsonCursor& field) {
        lobes_.thickness = float(field["thicknessFactor"].non_negative(0));
        if (lobes_.thickness == 0) return;
        lobes_.attenuation_distance = float(field["attenuationDistance"].non_negative(0));
        lobes_.attenuation_color = shares(field["attenuationColor"], vec3(1));
        lobes_.thickness_texture = slot_(field["thicknessTexture"], data);
    }

    const SlotReader& slot_;
    MaterialLobes lobes_;
};

}  // namespace

MaterialLobes read_lobes(const JsonCursor& material, const SlotReader& read_slot) {
    return LobeReader(read_slot).read(material);
}

}  // namespace oriel::gltf
