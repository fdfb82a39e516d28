#include "asset/import/assimp/mtl.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/spelling.h"
#include "base/text_scan.h"

namespace oriel::assimp {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Returns the next word, or all that lies between the quotes that come next.
std::string_view take_file_name(std::string_view& text) {
    text = without_blanks(text);
    const std::size_t end = text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
    if (end == std::string_view::npos) return take_word(text);
    const std::string_view name = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    return name;
}

/// Returns the file that the rest of a statement names. Its name may have spaces even without quotes.
std::string_view file_name_in(std::string_view text) {
    text = without_blanks(text);
    if (text.starts_with('"')) return take_file_name(text);
    text = name_before_comment(text);
    const std::string_view before_hash = without_blanks(text.substr(0, text.rfind(" #")));
    const bool has_no_dot_after = text.find('.', before_hash.size()) == std::string_view::npos;
    return has_no_dot_after && before_hash.find('.') != std::string_view::npos ? before_hash : text;
}

/// Takes the options from before the name of a map's file, and returns whether they clamp it. assimp takes three
/// numbers for each of the options that may have fewer.
bool take_map_options(std::string_view& text) {
    bool clamps = false;
    for (std::string_view rest = text;; rest = text) {
        const std::string option = lower_case(take_word(rest));
        if (is_one_of(option, {"-o", "-s", "-t", "-mm"})) {
            for (text = rest; number_in<double>(take_word(rest));) text = rest;
        } else if (is_one_of(option, {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-imfchan", "-texres",
                                      "-type"})) {
            const std::string value = lower_case(take_word(rest));
            clamps |= option == "-clamp" && value == "on";
            text = rest;
        } else {
            return clamps;
        }
    }
}

/// Returns a map's arguments with its path from the model's folder, given that of its library.
std::string cleaned_map(std::string_view arguments, const std::string& folder) {
    const bool clamps = take_map_options(arguments);
    const std::string_view file = file_name_in(arguments);
    if (file.empty()) return {};
    const bool is_absolute = file.starts_with('/') || file.starts_with('\\') || file.substr(1).starts_with(':');
    const std::string path = (is_absolute ? "" : folder) + std::string(file);
    return fmt::format("{}{}{}", clamps ? "-clamp on " : "", path.starts_with('-') ? "./" : "", path);
}

std::string cleaned_arguments(const std::string& keyword, std::string_view arguments, const std::string& folder) {
    if (keyword == "newmtl") return std::string(name_before_comment(arguments));
    if (keyword.starts_with("map_") || is_one_of(keyword, {"bump", "norm", "disp", "refl"})) {
        return cleaned_map(arguments, folder);
    }
    const std::string_view numbers = without_blanks(arguments.substr(0, arguments.find('#')));
    // One number stands for a grey, and assimp takes it for a red.
    const bool is_grey = is_one_of(keyword, {"ka", "kd", "ks", "ke"}) && number_in<double>(numbers);
    return is_grey ? fmt::format("{0} {0} {0}", numbers) : std::string(numbers);
}

}  // namespace

std::string_view name_before_comment(std::string_view text) {
    std::string_view rest = text;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
        if (word == "#") return without_blanks({text.begin(), word.begin()});
    }
    return without_blanks(text);
}

std::vector<std::string> MtlLibraries::read(std::string_view statement) {
    std::vector<std::string> added;
    for (const Library& library : find_all(statement)) {
        if (!paths_.insert(library.path).second) continue;
        reader_.diagnostics.tolerate("drawn without its materials", [&] {
            const std::string_view given = text_of(reader_.side_files.use(library.file));
            if (given.size() > limits::description_file_bytes) {
                fail("mtllib names {}, which is past the limit of {} bytes", library.path,
                     limits::description_file_bytes);
            }
            const std::string text =
                cleaned(without_byte_order_mark(given), library.path.substr(0, library.path.rfind('/') + 1));
            // The name has no folder, which assimp would put before even an absolute path.
            const std::string& name = added.emplace_back(fmt::format("{}.mtl", files_.size()));
            files_[name] = text_of(reader_.keep({text.begin(), text.end()}));
        });
    }
    return added;
}

/// Exporters write the path that a library had on their machine, so it is also looked for beside the model.
MtlLibraries::Library MtlLibraries::find(std::string_view name) {
    FileReference reference{"mtllib", std::string(name), std::string(name)};
    std::ranges::replace(reference.file_name, '\\', '/');
    const auto read_at = [&](const FileReference& place) {
        return Library{place.file_name, reader_.side_files.read(place, limits::description_file_bytes + 1)};
    };
    Library as_written = read_at(reference);
    if (as_written.file.bytes) return as_written;
    Library beside = read_at(beside_model(reference));
    return beside.file.bytes ? beside : as_written;
}

/// The statement lists names, but is more often one name that has spaces.
std::vector<MtlLibraries::Library> MtlLibraries::find_all(std::string_view names) {
    names = name_before_comment(names);
    if (names.empty()) return {};
    std::vector<Library> whole;
    if (!names.starts_with('"') && whole.emplace_back(find(file_name_in(names))).file.bytes) return whole;
    std::vector<Library> listed;
    for (std::string_view name; !(name = take_file_name(names)).empty();) {
        check_stop();
        listed.push_back(find(name));
        if (!whole.empty() && !listed.front().file.bytes) return whole;
    }
    return listed;
}

/// assimp reads past the end of a statement that is cut short, and of a file that ends in one.
std::string MtlLibraries::cleaned(std::string_view text, const std::string& folder) {
    constexpr std::size_t longest_statement = 1000;
    std::string result = "# materials\n";
    while (!text.empty()) {
        std::string_view line = take_line(text);
        if (line.find('\0') != std::string_view::npos) continue;
        const std::string_view keyword = take_word(line);
        const std::string arguments = cleaned_arguments(lower_case(keyword), line, folder);
        if (arguments.empty() || keyword.size() + arguments.size() >= longest_statement) continue;
        if (lower_case(keyword) == "newmtl") materials_.insert(arguments);
        fmt::format_to(std::back_inserter(result), "{} {}\n", keyword, arguments);
    }
    return result + "# end\n";
}

}  // namespace oriel::assimp
