// The record of an entity's nested scene, and the prefab of its file.
#include <fmt/ranges.h>

#include "asset/input_limits.h"
#include "base/field_io.h"
#include "base/file.h"
#include "scene/io/entity_loader.h"
#include "scene/io/load.h"
#include "scene/nest/changes.h"

namespace oriel::scene {
namespace {

std::string text_of_changes(const std::vector<ChangeEntry>& changes) {
    std::string text;
    for (const ChangeEntry& change : changes) text += write_fields(table_of<ChangeEntry>(), &change);
    return text;
}

}  // namespace

void EntityLoader::check_nesting(const std::filesystem::path& path) const {
    if (lower_extension(path) != ".json")
        fail("{}: a scene file's name ends in .json; give a model as \"model\"", path.string());
    const std::vector<std::filesystem::path>& chain = context_->scope.chain;
    std::vector<std::string> cycle;
    for (auto file = std::ranges::find(chain, canonical_form(path)); file != chain.end(); ++file)
        cycle.push_back(file->filename().string());
    if (!cycle.empty()) fail("the scene would hold itself: {} holds {}", fmt::join(cycle, " holds "), cycle.front());
    if (chain.size() >= limits::nesting_depth)
        fail("{}: lies more than {} scene files deep", path.string(), limits::nesting_depth);
}

std::shared_ptr<const Prefab> EntityLoader::prefab_at(const std::filesystem::path& path) {
    check_nesting(path);
    NestScope scope = context_->scope;
    scope.chain.push_back(canonical_form(path));
    // The file's own paths are relative to where it is named, even if that is a link.
    const SharedAssets::Version version(canonical_form(path.parent_path()) / path.filename(), FileStamp(path));
    const std::shared_ptr<const Prefab> prefab =
        scope.assets->prefabs.get(version, [&] { return load_prefab(path, options_, scope); });
    if (prefabs_.insert(prefab).second)
        warnings_.insert(warnings_.end(), prefab->warnings.begin(), prefab->warnings.end());
    return prefab;
}

std::shared_ptr<const Nest> EntityLoader::load_nest(const Entity& entry, const std::string& place,
                                                    const Earlier& earlier) {
    const std::filesystem::path file = referred_from(place + "/scene", [&] {
        const std::filesystem::path path =
            std::filesystem::absolute(resolve(folder_, entry.scene, options_.confine_to));
        check_nesting(path);
        return InputFile(path, options_.confine_to, FileRole::scene).path();
    });
    std::vector<ChangeEntry> changes = entry.changes;
    for (ChangeEntry& change : changes) resolve_files(table_of<ChangeEntry>(), &change, folder_, options_.confine_to);

    const Nest* before = earlier.snapshot.nest.get();
    const bool is_same =
        before != nullptr && before->file == file && text_of_changes(changes) == text_of_changes(earlier.entry.changes);
    Nest nest = is_same ? *before : Nest{.file = file, .place = place, .context = context_};
    if (!is_same && !changes.empty())
        nest.unread = std::make_shared<const std::vector<ChangeEntry>>(std::move(changes));
    nest.stream = entry.stream;
    // Only this loader knows the assets without files that the changes of a living scene may name.
    const bool can_wait = nest.stream && options_.streaming && (is_same || before == nullptr);
    if (nest.prefab || can_wait) return std::make_shared<const Nest>(std::move(nest));

    nest = open_nest(std::move(nest), *this);
    for (const auto& [things, tally] : nest.prefab->tallies) add_to(tallies, things, tally, place + "/scene");
    return std::make_shared<const Nest>(std::move(nest));
}

}  // namespace oriel::scene
