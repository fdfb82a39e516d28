#include "engine/custom_passes.h"

#include <algorithm>

#include "base/error.h"

namespace oriel::inline v1 {
namespace {

constexpr std::size_t max_buffers = 8;  // as in oriel/pass.glsl

static_assert(int(PassPoint::hdr) == int(UserPass::Point::hdr) && int(PassPoint::ldr) == int(UserPass::Point::ldr));

/// Catches a wrong or cut file. Beyond that, the code is trusted, as Vulkan trusts it.
bool is_compute_shader(const std::vector<std::uint32_t>& code) {
    constexpr std::uint32_t magic = 0x07230203, header_words = 5, op_entry_point = 15, op_function_end = 56;
    constexpr std::uint32_t compute_model = 5, main_name = 0x6e69616d;
    if (code.size() <= header_words || code[0] != magic) return false;
    bool has_main = false;
    std::uint32_t opcode = 0;
    for (std::size_t at = header_words; at < code.size(); at += code[at] >> 16) {
        const std::uint32_t words = code[at] >> 16;
        if (words == 0 || at + words > code.size()) return false;
        opcode = code[at] & 0xffff;
        has_main |= opcode == op_entry_point && words >= 5 && code[at + 1] == compute_model &&
                    code[at + 3] == main_name && code[at + 4] == 0;
    }
    return has_main && opcode == op_function_end;
}

void check_pass(const CustomPass& pass) {
    if (pass.name.empty()) fail("a custom pass needs a name");
    if (pass.spirv.empty() && !pass.record) fail("the pass {} needs a shader or a recording callback", pass.name);
    if (!pass.spirv.empty() && !is_compute_shader(pass.spirv)) {
        fail("the code of the pass {} is not the SPIR-V of a compute shader with the entry point main", pass.name);
    }
    const bool reads_scene = pass.reads_depth || pass.reads_normals || pass.reads_motion || pass.reads_ids ||
                             pass.reads_surfaces || pass.chosen_entities;
    if (pass.point == PassPoint::before_geometry && (pass.writes_color || reads_scene)) {
        fail("the pass {} runs before geometry, where there is no colour or depth yet", pass.name);
    }
    if (pass.buffers.size() > max_buffers) {
        fail("the pass {} has {} buffers, but may have {}", pass.name, pass.buffers.size(), max_buffers);
    }
}

void check_buffers_agree(const CustomPass& pass, const CustomPass& other) {
    for (const PassBuffer& buffer : pass.buffers) {
        const auto same = std::ranges::find(other.buffers, buffer.name, &PassBuffer::name);
        if (same == other.buffers.end() || same->bytes == buffer.bytes) continue;
        fail("the pass {} gives the buffer {} {} bytes, but the pass {} gives it {}", pass.name, buffer.name,
             buffer.bytes, other.name, same->bytes);
    }
}

void add_labels(const CustomPass& pass, OutputSet& labels) {
    if (pass.reads_normals) labels.add(Output::normal);
    if (pass.reads_motion) labels.add(Output::motion);
    if (pass.reads_ids) labels.add(Output::ids);
}

PassContext to_context(const UserPassRecording& recording, const Settings& settings) {
    const auto memory = [](const UserPassRecording::Range& range) {
        return PassMemory{range.buffer, range.offset, range.size, range.address};
    };
    PassContext context{.commands = recording.commands,
                        .settings = settings,
                        .view_table = memory(recording.view_table),
                        .source = memory(recording.source),
                        .target = memory(recording.target),
                        .depth = memory(recording.depth),
                        .normals = memory(recording.normals),
                        .motion = memory(recording.motion),
                        .ids = memory(recording.ids),
                        .surfaces = memory(recording.surfaces),
                        .chosen_ids = memory(recording.chosen_ids),
                        .chosen_depth = memory(recording.chosen_depth)};
    for (const auto& [index, size, first_pixel, row_pitch] : recording.views) {
        context.views.push_back({index, {size.x, size.y}, first_pixel, row_pitch});
    }
    for (const UserPassRecording::Range& range : recording.buffers) context.buffers.push_back(memory(range));
    return context;
}

}  // namespace

void CustomPasses::add(CustomPass pass) {
    check_pass(pass);
    check_buffers_agree(pass, pass);
    for (const auto& other : entries_) {
        if (other->name == pass.name) fail("there is already a pass {}; remove it first", pass.name);
        check_buffers_agree(pass, *other);
    }
    entries_.push_back(std::make_shared<const CustomPass>(std::move(pass)));
}

void CustomPasses::remove(std::string_view name) {
    if (std::erase_if(entries_, [&](const auto& pass) { return pass->name == name; }) == 0) {
        fail("there is no custom pass {}", name);
    }
}

std::shared_ptr<const UserPassList> CustomPasses::for_views_with(const Settings& settings) const {
    if (entries_.empty()) return nullptr;
    auto list = std::make_shared<UserPassList>();
    for (const std::shared_ptr<const CustomPass>& pass : entries_) {
        UserPass& user = list->passes.emplace_back(UserPass{.name = pass->name,
                                                            .point = UserPass::Point(pass->point),
                                                            .reads_depth = pass->reads_depth,
                                                            .writes_color = pass->writes_color,
                                                            .reads_surfaces = pass->reads_surfaces});
        add_labels(*pass, user.labels);
        if (pass->chosen_entities) user.chosen_objects.emplace();
        if (!pass->spirv.empty()) user.spirv = {pass, &pass->spirv};
        if (pass->parameters) user.parameters = pass->parameters(settings).words();
        for (const auto& [name, bytes, writes] : pass->buffers) {
            user.buffers.push_back({name, bytes, writes ? gpu::Access::modify : gpu::Access::read});
        }
        if (!pass->record) continue;
        user.record = [pass, settings](const UserPassRecording& recording) {
            pass->record(to_context(recording, settings));
        };
    }
    return list;
}

OutputSet CustomPasses::labels_read() const {
    OutputSet labels;
    for (const std::shared_ptr<const CustomPass>& pass : entries_) {
        add_labels(*pass, labels);
        if (pass->chosen_entities) labels.add(Output::ids);
    }
    return labels;
}

EntityChoices CustomPasses::choose_entities() const {
    EntityChoices choices;
    // A copy, since a callback may add or remove passes.
    for (const std::shared_ptr<const CustomPass>& pass : std::vector(entries_)) {
        if (pass->chosen_entities) choices[pass->name] = pass->chosen_entities();
    }
    return choices;
}

}  // namespace oriel::inline v1
