#include "asset/import/urdf/packages.h"

#include "asset/import/xml.h"
#include "asset/input_limits.h"
#include "base/error.h"
#include "base/text_scan.h"

namespace oriel::robot {

namespace fs = std::filesystem;

Packages::Packages(const fs::path& urdf_file, const LoadOptions& options) : confine_to_(options.confine_to) {
    for (const fs::path& folder : options.allow) allowed_.push_back(canonical_form(folder / "."));
    for (fs::path& folder : allowed_) folder = folder.has_filename() ? folder : folder.parent_path();
    fs::path folder = canonical_form(fs::absolute(urdf_file).parent_path());
    for (above_.push_back(folder); folder.has_relative_path(); above_.push_back(folder)) folder = folder.parent_path();
    const auto found =
        std::ranges::find_if(above_, [&](const fs::path& one) { return may_look_at(one / "package.xml"); });
    if (found != above_.end()) own_package_ = *found;
}

LoadOptions Packages::with_own_folders(LoadOptions options) const {
    options.allow.push_back(own_package_.empty() ? above_.front() : own_package_);
    return options;
}

/// True if the path exists, within the folder that files are confined to.
bool Packages::may_look_at(const fs::path& path) const {
    std::error_code absent;
    return is_inside(path, confine_to_) && fs::exists(path, absent);
}

/// A package has the name that its manifest gives it, and a copy of one often has another for its folder.
bool Packages::is_package(const fs::path& folder, std::string_view name) const {
    if (folder.filename() == name) return true;
    if (folder.empty() || !may_look_at(folder / "package.xml")) return false;
    try {
        const Bytes text = InputFile(folder / "package.xml", folder).read(limits::description_file_bytes, "a manifest");
        tinyxml2::XMLDocument document;
        return without_blanks(xml::text(xml::parse(document, text_of(text), "package").FirstChildElement("name"))) ==
               name;
    } catch (const Error&) {
        return false;
    }
}

std::vector<fs::path> Packages::candidate_roots(const std::string& package) const {
    std::vector<fs::path> roots;
    if (is_package(own_package_, package)) roots.push_back(own_package_);
    for (const fs::path& folder : allowed_) roots.push_back(is_package(folder, package) ? folder : folder / package);
    // PyBullet's files name a folder beside themselves. Further up lie the other packages of a workspace, which are
    // looked for so that the error can say which folder to allow.
    for (const fs::path& folder : above_) roots.push_back(folder / package);
    // A copy of a package may have neither its name nor its manifest.
    roots.insert(roots.end(), allowed_.begin(), allowed_.end());
    return roots;
}

FileReference Packages::locate(const std::string& place, const std::string& url) const {
    constexpr std::string_view package_scheme = "package://", file_scheme = "file://";
    if (url.starts_with(file_scheme)) return {place, url, url.substr(file_scheme.size())};
    if (!url.starts_with(package_scheme)) {
        if (url.find("://") == std::string::npos) return {place, url, url};
        fail("{} is '{:.200}', and nothing is fetched from a network; put the file in the robot's package", place, url);
    }
    const std::size_t slash = std::min(url.find('/', package_scheme.size()), url.size());
    const std::string package = url.substr(package_scheme.size(), slash - package_scheme.size());
    const std::string within = url.substr(std::min(url.find_first_not_of('/', slash), url.size()));
    for (const fs::path& root : candidate_roots(package)) {
        if (!may_look_at(root)) continue;
        const fs::path file = resolve(root, within, confine_to_);
        if (may_look_at(file)) return {place, url, file.string()};
    }
    fail(
        "{0} is '{1:.200}', but no package \"{2:.80}\" with that file was found; name the package's folder with "
        "--allow, or with allow= in a program",
        place, url, package);
}

}  // namespace oriel::robot
