// What an entity of a scene file can carry. Angles are in degrees, as in the file.
#pragma once

#include <algorithm>

#include "asset/model/model.h"
#include "scene/components/material_component.h"

namespace oriel::scene {

enum class ShapeType { box, sphere, plane, cylinder };

struct ShapeComponent {
    ShapeType type = ShapeType::box;
    vec3 size{1};
    uint segments = 64;
    float thickness_unit = 1;

    float longest_side() const { return std::max({size.x, type == ShapeType::plane ? 0 : size.y, size.z}); }

    static Fields fields() {
        using Self = ShapeComponent;
        return {field<&Self::type>("type", "A plane faces +Y; a cylinder and a sphere's poles lie along Y")
                    .one_of({"box", "sphere", "plane", "cylinder"}),
                field<&Self::size>("size", "The extent along each axis; a plane ignores Y").range(0, 1e9).in("metres"),
                field<&Self::segments>("segments", "Quads around a cylinder, or both around and along a sphere")
                    .range(3, 2048),
                field<&Self::thickness_unit>("thickness_unit", "Multiplies the `thickness` of its material")
                    .positive(1e9)
                    .in("metres")};
    }
};

struct ClipComponent {
    std::string clip;
    double weight = 1;
    double speed = 1;
    double offset = 0;
    bool loop = true;

    static Fields fields() {
        using Self = ClipComponent;
        return {field<&Self::clip>("clip", "The name or the index of one of the model's clips"),
                field<&Self::weight>("weight", "Its share of a blend").range(0, 1e6),
                field<&Self::speed>("speed", "Multiplies the scene's time; 0 holds the clip at its offset"),
                field<&Self::offset>("offset", "The clip's own time when the scene's is 0").in("seconds"),
                field<&Self::loop>("loop", "Repeat it; false holds its first and last poses beyond its ends")};
    }
};

struct AnimationComponent {
    std::vector<ClipComponent> clips;

    static Fields fields() {
        return {field<&AnimationComponent::clips>("clips", "Clips to blend; with none, the model rests")};
    }
};

struct LightComponent {
    LightType type = LightType::point;
    vec3 color{1};
    float intensity = 1;
    float range = 0;
    float inner_cone = 0;
    float outer_cone = 45;
    bool casts_shadows = true;

    static Fields fields() {
        using Self = LightComponent;
        return {
            field<&Self::type>("type", "Directional and spot lights shine down -Z")
                .one_of({"directional", "point", "spot"}),
            field<&Self::color>("color", "Multiplies the intensity").range(0, 1).in("linear RGB"),
            field<&Self::intensity>("intensity", "Strength").range(0, 1e12).in("lux if directional, else candela"),
            field<&Self::range>("range", "Where a point or spot light ends; 0 is never").range(0, 1e9).in("metres"),
            field<&Self::inner_cone>("inner_cone", "From a spot's axis to where it starts to fade")
                .range(0, 90)
                .in("degrees"),
            field<&Self::outer_cone>("outer_cone", "From a spot's axis to where it ends").positive(90).in("degrees"),
            field<&Self::casts_shadows>("casts_shadows", "Whether geometry blocks it")};
    }
};

struct ProbeComponent {
    vec3 size{1};
    vec3 capture_offset{0};
    float blend_distance = 0;
    float intensity = 1;
    bool box_projection = true;

    static Fields fields() {
        using Self = ProbeComponent;
        return {field<&Self::size>("size", "The box around the origin that it lights; scale is ignored")
                    .positive(1e9)
                    .in("metres"),
                field<&Self::capture_offset>("capture_offset", "From the box's centre to where its picture is taken")
                    .range(-1e9, 1e9)
                    .in("metres"),
                field<&Self::blend_distance>("blend_distance", "How far outside the box it fades out")
                    .range(0, 1e9)
                    .in("metres"),
                field<&Self::intensity>("intensity", "Multiplies its light").range(0, 1e9),
                field<&Self::box_projection>("box_projection",
                                             "Its picture lies on the box's walls; if false, infinitely far away")};
    }
};

struct DecalComponent {
    vec3 size{1};
    MaterialComponent material;
    int order = 0;
    float color_opacity = 1;
    float normal_opacity = 1;
    float roughness_opacity = 1;
    float fade_start = 60;
    float fade_end = 80;

    static Fields fields() {
        using Self = DecalComponent;
        return {
            field<&Self::size>("size", "The box around the origin, before the entity's scale; Z is its depth")
                .positive(1e9)
                .in("metres"),
            field<&Self::material>("material", "Its base colour, alpha, normal texture and roughness are projected"),
            field<&Self::order>("order", "A higher one lies on top; of equals, the later in the file"),
            field<&Self::color_opacity>("color_opacity", "Multiplies the alpha, for the colour").range(0, 1),
            field<&Self::normal_opacity>("normal_opacity", "Likewise for the normal, if it has a normal texture")
                .range(0, 1),
            field<&Self::roughness_opacity>("roughness_opacity", "Likewise for the roughness").range(0, 1),
            field<&Self::fade_start>("fade_start", "From its +Z to the normal of a surface on which it starts to fade")
                .range(0, 180)
                .in("degrees"),
            field<&Self::fade_end>("fade_end", "And to that of one on which it is gone").range(0, 180).in("degrees")};
    }
};

enum class ProjectionType { perspective, orthographic };

struct CameraComponent {
    ProjectionType type = ProjectionType::perspective;
    double fov = 45;
    double height = 2;
    std::optional<double> near;
    std::optional<double> far;
    std::optional<double> aspect_ratio;

    static Fields fields() {
        using Self = CameraComponent;
        return {
            field<&Self::type>("type", "The projection; both look down -Z").one_of({"perspective", "orthographic"}),
            field<&Self::fov>("fov", "The vertical field of a perspective view").positive(179).in("degrees"),
            field<&Self::height>("height", "The height of an orthographic view").positive(1e12).in("metres"),
            field<&Self::near>("near", "The near plane; if absent, fitted to the scene").positive(1e12).in("metres"),
            field<&Self::far>("far", "The far plane; if absent, beyond the scene").positive(1e15).in("metres"),
            field<&Self::aspect_ratio>("aspect_ratio",
                                       "Width over height of a frame that a narrower picture still shows whole")
                .positive(1e6)};
    }
};

struct CopyGrid {
    uvec3 count{1};
    dvec3 spacing{1};
    dvec3 scale{1};
    double random_turn = 0;
    uint seed = 0;

    static Fields fields() {
        using Self = CopyGrid;
        return {field<&Self::count>("count", "Copies along each axis").range(1, 1e7),
                field<&Self::spacing>("spacing", "From one copy to the next").in("metres"),
                field<&Self::scale>("scale", "Scales each copy but not the spacing"),
                field<&Self::random_turn>("random_turn", "Each copy turns about Y by a random angle from 0 to this")
                    .range(0, 360)
                    .in("degrees"),
                field<&Self::seed>("seed", "Picks the random turns")};
    }
};

struct CopiesComponent {
    std::optional<CopyGrid> grid;
    std::string file;

    static Fields fields() {
        using Self = CopiesComponent;
        return {field<&Self::grid>("grid", "Copies in rows, from the entity's origin; X varies fastest, then Y"),
                field<&Self::file>("file", "A text file with one transform a line, in place of a grid").file()};
    }
};

}  // namespace oriel::scene
