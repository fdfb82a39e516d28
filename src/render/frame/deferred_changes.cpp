#include "render/frame/deferred_changes.h"

#include "base/fields.h"
#include "proxy/post_assets.h"
#include "render/scene/material_records.h"

namespace oriel {
namespace {

/// Adds all of some settings that can choose a pass or a variant: of a number, only whether it is 0.
void describe_switches(const FieldTable& table, const void* object, std::string& text) {
    for (const Field& field : table.fields) {
        text += ',';
        if (field.has_table()) {
            for (const void* item : field.items(object)) describe_switches(field.table(), item, text);
        } else if (const std::optional<FieldValue> value = field.get(object)) {
            if (const auto* flag = std::get_if<bool>(&*value)) text += *flag ? '1' : '0';
            if (const auto* number = std::get_if<double>(&*value))
                text += std::to_string(field.kind == Field::Kind::choice ? int(*number) : int(*number != 0));
        }
    }
}

/// Styles with equal signatures nearly always need the same pipelines, so that settings can fade without rehearsals.
std::size_t signature_of(std::span<const ViewStyle> styles) {
    std::string text;
    for (const ViewStyle& style : styles) {
        describe_switches(table_of<RenderSettings>(), &style.settings, text);
        if (!style.post) continue;
        text += std::to_string(style.post->tables.size());
        for (const PostMaterial& material : style.post->materials)
            text += ' ' + std::to_string(material.instance.graph->hash);
    }
    return std::hash<std::string>{}(text);
}

}  // namespace

bool SettingsChanges::must_wait(const FrameRequest& request, std::size_t signature, const Rehearse& rehearse) {
    if (drawn_.contains(signature)) return false;
    if (!coming_ || coming_->signature != signature) coming_ = {signature, rehearse(request, {})};
    return !coming_->preparation.is_done();
}

std::span<const ViewStyle> SettingsChanges::styles_for(const FrameRequest& request, const Rehearse& rehearse) {
    if (request.styles.empty()) return {};
    std::vector<ViewIdentity> views;
    views.reserve(request.views.size());
    for (std::size_t index = 0; index < request.extras.size(); ++index)
        views.emplace_back(request.extras[index].id, request.views[index].world, request.extras[index].style);

    const bool is_same_layout = views == views_ && request.styles.size() == shown_.size();
    const auto is_same = [](const ViewStyle& a, const ViewStyle& b) {
        return a.settings == b.settings && a.post == b.post;
    };
    if (is_same_layout && std::ranges::equal(request.styles, shown_, is_same)) {
        coming_.reset();
        return request.styles;
    }
    const std::size_t signature = signature_of(request.styles);
    if (request.may_defer && is_same_layout && must_wait(request, signature, rehearse)) {
        // The host may have destroyed what an earlier pass of its own used.
        for (std::size_t index = 0; index < shown_.size(); ++index) shown_[index].passes = request.styles[index].passes;
        return shown_;
    }
    coming_.reset();
    drawn_.insert(signature);
    views_ = std::move(views);
    shown_.assign(request.styles.begin(), request.styles.end());
    for (ViewStyle& style : shown_) style.passes = nullptr;
    return request.styles;
}

std::vector<uint> MaterialChanges::reserve_kinds() {
    std::vector<uint> kinds;
    for (const std::shared_ptr<const MaterialData>& material : upcoming_->materials) {
        uint& kind = kinds.emplace_back(instance_flags_of(*material));
        if (!material->graph) continue;
        kind |= scene_.materials().masters.use(material->graph) << instance_master_shift;
        reserved_.push_back(material->graph);
    }
    return kinds;
}

void MaterialChanges::release_kinds() {
    for (const auto& graph : std::exchange(reserved_, {})) scene_.materials().masters.release(*graph);
}

void MaterialChanges::prepare(const FrameRequest& request, const Rehearse& rehearse) {
    if (!request.upcoming) return;
    if (request.upcoming != upcoming_) {
        release_kinds();
        upcoming_ = request.upcoming;
        scene_.graph_shaders().keeps_all = true;
        try {
            preparation_ = rehearse(request, reserve_kinds());
        } catch (const std::exception&) {
            // If the materials are to blame, the frame that shows them fails in the same way.
            release_kinds();
            preparation_ = {};
        }
    }
    if (preparation_.is_done()) upcoming_->is_ready = true;
}

void MaterialChanges::end_frame(const FrameRequest& request) {
    if (!upcoming_ || request.upcoming) return;
    release_kinds();
    upcoming_.reset();
    preparation_ = {};
    scene_.graph_shaders().keeps_all = false;
}

}  // namespace oriel
