#include "scene/io/scene_file.h"

#include <algorithm>

#include "base/error.h"

namespace oriel::scene {

Fields Entity::fields() {
    using Self = Entity;
    Fields all = {
        field<&Self::name>("name", "The entity's name, which `--camera` and the list of ids use"),
        field<&Self::position>("position", "The entity's origin, in its parent's space").in("metres"),
        field<&Self::rotation>("rotation", "The entity's rotation, as a unit quaternion. Default: none")
            .in("x, y, z, w"),
        field<&Self::look_at>("look_at",
                              "The point in the parent's space that the entity's -Z faces, in place of `rotation`")
            .in("metres"),
        field<&Self::scale>("scale", "The entity's scale, applied before its rotation. A negative factor mirrors"),
        field<&Self::attach_to>(
            "attach_to", "The node or joint of the parent's model that the entity follows, and is placed relative to"),
        field<&Self::scene>("scene", "Another scene file, whose entities are placed as this entity's children").file(),
        field<&Self::changes>("changes", "Changes to single entities of the nested scene"),
        field<&Self::stream>("stream",
                             "Lets a program that streams load the nested scene in the background, and unload it"),
        field<&Self::model>("model", "The model to show: a glTF, OBJ, STL, PLY, COLLADA, FBX, URDF or baked file")
            .file(),
        field<&Self::shape>("shape", "A built-in shape, centred on the origin, in place of a model"),
        field<&Self::nature>("nature", "A generated plant or rock, in place of a model"),
        field<&Self::material>("material", "The shape's material, or one that replaces all of the model's"),
        field<&Self::override>(
            "override", "Material keys that change all the model's materials, and leave their other keys and textures"),
        field<&Self::materials>("materials", "Replacements for single materials of the model, or changes to them"),
        field<&Self::variant>("variant", "The name or the index of the model's material variant to show"),
        field<&Self::copies>("copies", "Repeats the model or shape, in the entity's space"),
        field<&Self::animation>("animation",
                                "The model's clips to play. Default: its default clips, once a time is given"),
        field<&Self::nodes>("nodes", "Poses, hides or classes single nodes of the model"),
        field<&Self::joints>("joints", "Sets the joints of a robot. Default: each is at 0"),
        field<&Self::tracks>("tracks", "Values of the entity, its light or its model's nodes that are keyed over time"),
        field<&Self::tint>("tint", "Multiplies the base colour of the entity's materials").range(0, 1).in("linear RGB"),
        field<&Self::emission>("emission", "Light added to what the entity's materials give off")
            .range(0, 1e9)
            .in("linear RGB, nits"),
        field<&Self::data>("data", "Four numbers that the entity's material graphs can read"),
        field<&Self::visible>("visible",
                              "False hides the geometry and the components of the entity and its descendants"),
        field<&Self::casts_shadows>("casts_shadows", "Whether the entity's geometry casts shadows"),
        field<&Self::visibility_layers>(
            "visibility_layers",
            "A bit for each layer that the entity's geometry is on, for the masks of cameras and lights")
            .range(1, all_layers),
        json_field<&Self::metadata>("metadata", "Anything of your own, which is kept as it is"),
        field<&Self::class_id>(
            "class_id", "What the classes picture shows for the entity, and for descendants that have no class id")};
    const Fields components = inner_fields<&Self::components>();
    all.insert(all.end(), components.begin(), components.end());
    // Saved scenes hold these two keys just before "camera".
    all.insert(std::ranges::find(all, std::string_view("camera"), &Field::name),
               {field<&Self::terrain>("terrain", "Ground around the entity's position, in place of a model"),
                field<&Self::scatter>(
                    "scatter", "Plants or rocks placed by rules around the entity's position, in place of a model")});
    all.push_back(field<&Self::children>("children", "The entities that are placed in this entity's space"));
    return all;
}

uint format_of(const JsonObject& document, uint usual) {
    // A later format has keys that this one lacks, and its version is the better thing to report.
    const std::int64_t format = document.whole_number("format").value_or(usual);
    if (format > scene_format) {
        fail("{}/format is {}, but this Oriel reads formats up to {}; use a newer Oriel", document.place(), format,
             scene_format);
    }
    return uint(std::max<std::int64_t>(format, 1));
}

SceneFile parse_scene_file(std::string_view json, std::string_view source) {
    const JsonObject document(json, source);
    format_of(document, scene_format);
    SceneFile file;
    document.read(table_of<SceneFile>(), &file);
    return file;
}

}  // namespace oriel::scene
