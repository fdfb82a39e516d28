#include "base/error.h"
#include "base/field_io.h"
#include "engine/internals.h"
#include "scene/io/host_schema.h"
#include "scene/io/scene_file.h"

namespace oriel::inline v1 {

struct Settings::Values {
    RenderSettings render;
};

// Values are never changed in place, so copies can share them. Null stands for the defaults.
Settings::Settings() = default;

const RenderSettings& Internals::values(const Settings& settings) {
    static const RenderSettings defaults;
    return settings.values_ ? settings.values_->render : defaults;
}

Settings Internals::make_settings(const RenderSettings& values) {
    Settings settings;
    settings.values_ = std::make_shared<const Settings::Values>(Settings::Values{values});
    return settings;
}

Settings& Settings::set(std::string_view path, std::string_view value) {
    RenderSettings changed = Internals::values(*this);
    set_field(table_of<RenderSettings>(), &changed, path, value);
    return *this = Internals::make_settings(changed);
}

Settings& Settings::set_number(std::string_view path, double value) {
    return set(path, fmt::format("{}", value));
}

std::string Settings::get(std::string_view path) const {
    return get_field(table_of<RenderSettings>(), &Internals::values(*this), path);
}

bool Settings::operator==(const Settings& other) const {
    return Internals::values(*this) == Internals::values(other);
}

std::vector<std::string> Settings::paths() {
    return field_paths(table_of<RenderSettings>());
}

std::string Settings::reference() {
    return "# Settings\n\n"
           "Set these under `settings` in a [scene file](scene-file.md), with `--set GROUP.KEY=VALUE`, or with\n"
           "`Settings::set`. `oriel schema --reference settings` prints this page.\n" +
           field_reference(table_of<RenderSettings>());
}

bool Internals::inherits_classes(const scene::World& world) {
    return world.settings->labels.inherit_classes;
}

std::string Scene::schema() {
    return scene::scene_schema();
}

std::string Scene::reference() {
    return "# Scene file keys\n\n"
           "Every key of a [scene file](scene-file.md), apart from its [settings](settings.md).\n"
           "`oriel schema --reference scene` prints this page.\n" +
           field_reference(table_of<scene::SceneFile>(), {"settings"});
}

Settings Scene::settings() const {
    return Internals::make_settings(*Internals::state(*this)->world.settings);
}

void Scene::set_settings(const Settings& settings) {
    *Internals::state(*this)->world.settings = Internals::values(settings);
}

}  // namespace oriel::inline v1
