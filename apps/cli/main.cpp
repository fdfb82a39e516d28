// The command line: what each command takes, and the exit status.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "bench/scenes.h"
#include "cli/interruption.h"
#include "cli/report.h"
#include "cli/shoot.h"

namespace oriel::cli {
namespace {

namespace fs = std::filesystem;

enum ExitStatus { done = 0, failure = 1, bad_usage = 2 };

/// Exactly `count` finite numbers, with one of `separators` between each two.
template <class Number, std::size_t count>
std::optional<std::array<Number, count>> parse_numbers(std::string text, std::string_view separators) {
    std::erase(text, ' ');
    std::array<Number, count> numbers{};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) {
            if (next == end || separators.find(*next) == std::string_view::npos) return std::nullopt;
            ++next;
        }
        const std::from_chars_result result = std::from_chars(next, end, numbers[i]);
        if (result.ec != std::errc() || !std::isfinite(numbers[i])) return std::nullopt;
        next = result.ptr;
    }
    if (next != end) return std::nullopt;
    return numbers;
}

/// Adds a flag whose value goes to `take`. What that throws as an Error is reported as bad usage of the flag.
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        const std::function<void(const std::string&)>& take) {
    const auto checked = [=](const std::string& text) {
        try {
            take(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return app.add_option_function<std::string>(name, checked, help)->type_name(form);
}

/// An empty name, as an unset shell variable gives, must not pass for a flag that was left out.
void add_file(CLI::App& app, const std::string& name, const std::string& help, fs::path& file) {
    add_parsed(app, name, "FILE", help, [&file](const std::string& text) {
        if (text.empty()) throw Error("the file's name is empty");
        file = text;
    });
}

void add_size(CLI::App& app, Size& size) {
    add_parsed(app, "--size", "WxH", fmt::format("In pixels (default {}x{})", size.width, size.height),
               [&size](const std::string& text) {
                   const auto sides = parse_numbers<std::uint32_t, 2>(text, "xX");
                   if (!sides || std::ranges::min(*sides) == 0 || std::ranges::max(*sides) > Size::max_side) {
                       throw Error(fmt::format("\"{}\" is not WxH with sides from 1 to {}", text, Size::max_side));
                   }
                   size = {(*sides)[0], (*sides)[1]};
               });
}

void add_point(CLI::App& app, const std::string& name, const std::string& help, std::optional<Vec3>& point) {
    add_parsed(app, name, "X,Y,Z", help, [&point](const std::string& text) {
        const auto parts = parse_numbers<double, 3>(text, ",");
        if (!parts) throw Error(fmt::format("\"{}\" is not three numbers, such as 0,1.5,-2", text));
        point = {(*parts)[0], (*parts)[1], (*parts)[2]};
    });
}

void add_assignments(CLI::App& app, Assignments& assignments) {
    const auto take = [&assignments](const std::string& text) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) throw Error(fmt::format("\"{}\" is not PATH=VALUE", text));
        assignments.emplace_back(CLI::detail::trim_copy(text.substr(0, equals)), text.substr(equals + 1));
        // A host's group of settings is not known until its scene has been loaded.
        const std::string& path = assignments.back().first;
        const auto is_in_group = [&](const std::string& known) {
            return known.starts_with(path.substr(0, path.find('.')) + '.');
        };
        if (std::ranges::any_of(Settings::paths(), is_in_group)) Settings().set(path, assignments.back().second);
    };
    add_parsed(app, "--set", "PATH=VALUE", "Any setting; repeatable", take)->trigger_on_parse();
}

void add_engine(CLI::App& app, EngineOptions& options) {
    app.add_option("--device", options.device, "auto (default), gpu, cpu, an index, a UUID or cuda:N")
        ->type_name("DEVICE");
    app.add_flag("--validate", options.validation, "Run Vulkan's validation layer, and fail on any message");
}

/// As with files, an empty name is an error.
CLI::Option* add_folder(CLI::App& app, const std::string& name, const std::string& help,
                        const std::function<void(const fs::path&)>& take) {
    return add_parsed(app, name, "FOLDER", help, [take](const std::string& text) {
        if (text.empty()) throw Error("the folder's name is empty");
        if (std::error_code unreadable; !fs::is_directory(text, unreadable)) throw Error(text + " is not a folder");
        take(text);
    });
}

void add_file_access(CLI::App& app, SceneArguments& scene) {
    add_folder(app, "--allow", "Let models read in this folder as well as in their own; repeatable",
               [&scene](const fs::path& folder) { scene.allow.push_back(folder); })
        ->trigger_on_parse();
    add_folder(app, "--confine", "Refuse to read the scene's files outside this folder",
               [&scene](const fs::path& folder) { scene.confine_to = folder; });
}

void add_scene(CLI::App& app, SceneArguments& scene, const std::string& name = "scene",
               const std::string& help = "A glTF, OBJ, STL, PLY, COLLADA, FBX, URDF or baked model, or a scene .json") {
    app.add_option(name, scene.file, help)->type_name("FILE")->required();
    add_file_access(app, scene);
}

void add_outputs(CLI::App& app, std::map<Output, fs::path>& outputs) {
    add_parsed(
        app, "-o,--output", "FILE",
        ".png or .jpg for display, .exr or .npy for linear light, or one of each (default render.png)",
        [&outputs](const std::string& file) {
            const std::string extension = CLI::detail::to_lower(fs::path(file).extension().string());
            const bool is_display = extension == ".png" || extension == ".jpg" || extension == ".jpeg";
            if (!is_display && extension != ".exr" && extension != ".npy") {
                throw Error(fmt::format("{} must end in .png, .jpg, .exr or .npy", file));
            }
            const auto [entry, is_new] = outputs.emplace(is_display ? Output::display : Output::linear, file);
            if (!is_new)
                throw Error(fmt::format("{} and {} are the same picture; keep one", entry->second.string(), file));
        })
        ->trigger_on_parse();
    for (const OutputInfo& info : output_table) {
        if (info.resampling == Resampling::color) continue;
        const char* formats = info.channels == 1 ? ".npy, .exr or a 16-bit .png" : ".npy or .exr";
        add_parsed(app, "--" + CLI::detail::find_and_replace(std::string(info.name), "_", "-"), "FILE",
                   fmt::format("{}, as {}", info.help, formats),
                   [&outputs, output = info.output](const std::string& file) {
                       check_format(output, file);
                       outputs[output] = file;
                   });
    }
}

void add_seconds(CLI::App& app, const std::string& name, const std::string& help, std::optional<double>& seconds) {
    add_parsed(app, name, "SECONDS", help, [&seconds](const std::string& text) {
        const auto number = parse_numbers<double, 1>(text, "");
        if (!number) throw Error(fmt::format("\"{}\" is not a number of seconds", text));
        seconds = number->front();
    });
}

void add_animation(CLI::App& app, RenderArguments& arguments) {
    add_file(app, "--camera-path", "A JSON file of timed keys for the camera to follow", arguments.camera_path);
    app.get_option("--camera-path")->excludes("--camera", "--eye", "--target");
    add_seconds(app, "--time", "The moment to draw, or where a sequence starts", arguments.seconds);
    app.add_option("--clip", arguments.clip, "The clip that a bare model plays")->type_name("NAME");
    add_seconds(app, "--until", "Where a sequence, such as -o ####.png, ends (default: with the path or the clip)",
                arguments.until_seconds);
    add_parsed(app, "--fps", "N", "Frames a second (default 30)", [&arguments](const std::string& text) {
        const auto rate = parse_numbers<double, 1>(text, "");
        if (!rate || rate->front() < 1e-6) throw Error(fmt::format("\"{}\" is not a number above 0", text));
        arguments.frames_per_second = rate->front();
    });
    add_seconds(app, "--previous-time", "What motion is measured from (default: one frame before --time)",
                arguments.previous_seconds);
    add_point(app, "--previous-eye", "Where the camera stood then", arguments.previous_eye);
    add_point(app, "--previous-target", "What it looked at", arguments.previous_target);
    app.get_option("--camera-path")->excludes("--previous-eye", "--previous-target");
}

void add_calibration(CLI::App& app, RenderArguments& arguments) {
    add_parsed(app, "--intrinsics", "FX,FY,CX,CY",
               "OpenCV's, in pixels of --size; or all nine numbers of its matrix, row by row",
               [&arguments](const std::string& text) {
                   auto numbers = parse_numbers<double, 4>(text, ",");
                   const auto k = parse_numbers<double, 9>(text, ",");
                   if (k && *k == std::array{(*k)[0], 0.0, (*k)[2], 0.0, (*k)[4], (*k)[5], 0.0, 0.0, 1.0}) {
                       numbers = {(*k)[0], (*k)[4], (*k)[2], (*k)[5]};
                   }
                   if (!numbers)
                       throw Error(fmt::format("\"{}\" is neither FX,FY,CX,CY nor FX,0,CX,0,FY,CY,0,0,1", text));
                   arguments.intrinsics = {(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
                   Camera().set_intrinsics(*arguments.intrinsics, {1, 1});
               })
        ->excludes("--fov");
    add_parsed(app, "--lens", "NAME", "The lens's model: pinhole, rational, thin_prism, fisheye or equirectangular",
               [&arguments](const std::string& text) {
                   const std::map<std::string, LensModel> models{{"pinhole", LensModel::pinhole},
                                                                 {"rational", LensModel::pinhole},
                                                                 {"thin_prism", LensModel::pinhole},
                                                                 {"fisheye", LensModel::fisheye},
                                                                 {"equirectangular", LensModel::equirectangular}};
                   const auto found = models.find(CLI::detail::to_lower(text));
                   if (found == models.end())
                       throw Error(fmt::format(
                           "\"{}\" is none of pinhole, rational, thin_prism, fisheye and equirectangular", text));
                   arguments.lens = found->second;
               });
    add_parsed(app, "--distortion", "K1,K2,P1,P2,...", "OpenCV's coefficients: 4, 5, 8, 12 or 14, or a fisheye's 4",
               [&arguments](const std::string& text) {
                   arguments.distortion.clear();
                   for (const std::string& part : CLI::detail::split(text, ',')) {
                       const auto number = parse_numbers<double, 1>(part, "");
                       if (!number) throw Error(fmt::format("\"{}\" is not a list of numbers, parted by commas", text));
                       arguments.distortion.push_back(number->front());
                   }
                   Distortion::from_opencv(LensModel::pinhole, arguments.distortion);
               });
    CLI::Option* convention = add_parsed(app, "--convention", "NAME", "The camera's axes in --pose: opencv or opengl",
                                         [&arguments](const std::string& text) {
                                             const std::string name = CLI::detail::to_lower(text);
                                             if (name != "opencv" && name != "opengl")
                                                 throw Error(fmt::format("\"{}\" is neither opencv nor opengl", text));
                                             arguments.convention =
                                                 name == "opencv" ? Convention::opencv : Convention::opengl;
                                         });
    CLI::Option* pose =
        add_parsed(app, "--pose", "16 NUMBERS", "The 4x4 matrix from the camera's space to the world's, row by row",
                   [&arguments](const std::string& text) {
                       const auto rows = parse_numbers<double, 16>(text, ",");
                       if (!rows) throw Error(fmt::format("\"{}\" is not 16 numbers, parted by commas", text));
                       Matrix& columns = arguments.pose.emplace();
                       for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = (*rows)[i % 4 * 4 + i / 4];
                       Camera().set_pose(columns, Convention::opengl);
                   });
    pose->needs(convention)->excludes("--eye", "--target", "--camera-path");
    convention->needs(pose);
}

void check_animation(const RenderArguments& arguments) {
    const auto require = [](bool condition, const std::string& message) {
        if (!condition) throw CLI::ValidationError(message);
    };
    require(!arguments.clip || !is_scene_file(arguments.scene.file), "--clip is for a bare model, not a scene file");
    const auto numbered_count =
        std::ranges::count_if(arguments.outputs, [](const auto& output) { return is_numbered(output.second); });
    if (numbered_count == 0) {
        return require(!arguments.until_seconds, "--until needs numbered outputs, such as -o frames/####.png");
    }
    require(numbered_count == std::ssize(arguments.outputs), "every output of a sequence needs ## in its name");
    require(arguments.frames == 0 && arguments.statistics.empty(), "a sequence takes neither --frames nor --stats");
    require(!arguments.previous_seconds && !arguments.previous_eye && !arguments.previous_target,
            "a sequence measures motion from the frame before, and takes no --previous flags");
    require(!arguments.until_seconds || *arguments.until_seconds > arguments.seconds.value_or(0),
            "--until must be later than --time");
}

void add_render(CLI::App& program, RenderArguments& arguments) {
    CLI::App& app = *program.add_subcommand("render", "Draw a model or a scene");
    add_scene(app, arguments.scene);
    add_parsed(app, "--up", "AXIS", "The axis that points up around a bare model: y or z (default y)",
               [&arguments](const std::string& text) {
                   const std::string name = CLI::detail::to_lower(text);
                   if (name != "y" && name != "z") throw Error(fmt::format("\"{}\" is neither y nor z", text));
                   arguments.scene.up = name == "z" ? UpAxis::z : UpAxis::y;
               });
    add_outputs(app, arguments.outputs);
    add_parsed(app, "--depth-unit", "METRES", "What one level of a depth PNG stands for (default 0.001)",
               [&arguments](const std::string& text) {
                   const auto unit = parse_numbers<double, 1>(text, "");
                   if (!unit || unit->front() <= 0) throw Error(fmt::format("\"{}\" is not a number above 0", text));
                   arguments.depth_unit = unit->front();
               })
        ->needs("--depth");
    add_size(app, arguments.size);
    add_point(app, "--eye", "Where the camera stands", arguments.eye);
    add_point(app, "--target", "What it looks at", arguments.target);
    add_parsed(app, "--fov", "DEGREES", "The vertical field of view", [&arguments](const std::string& text) {
        const auto degrees = parse_numbers<double, 1>(text, "");
        if (!degrees || degrees->front() <= 0 || degrees->front() >= 180) {
            throw Error(fmt::format("\"{}\" is not a number above 0 and below 180", text));
        }
        arguments.fov_degrees = degrees->front();
    });
    app.add_option("--camera", arguments.camera, "A camera of the scene, by name or index")->type_name("NAME");
    app.add_option("--variant", arguments.variant, "The set of materials to show, for every model that has it")
        ->type_name("NAME");
    add_animation(app, arguments);
    add_calibration(app, arguments);
    add_file(app, "--env", "An equirectangular .hdr or .exr to light the scene", arguments.environment);
    add_parsed(
        app, "--sun", "ELEVATION,BEARING",
        "Place the sun: degrees above the horizon, and toward +X from -Z (with +Z up, +Y)",
        [&arguments](const std::string& text) {
            arguments.sun = parse_numbers<double, 2>(text, ",");
            if (arguments.sun && std::abs(arguments.sun->front()) <= 90) return;
            throw Error(fmt::format("\"{}\" is not an elevation from -90 to 90 and a bearing, such as 20,135", text));
        });
    add_assignments(app, arguments.assignments);
    app.add_option("--frames", arguments.frames, "Draw this many real-time frames and report their medians")
        ->type_name("N")
        ->check(CLI::Range(1u, max_frames).description(""));
    add_file(app, "--stats", "Write times and counts as JSON; - is standard output", arguments.statistics);
    add_engine(app, arguments.engine);
    app.callback([&arguments] {
        check_animation(arguments);
        render(arguments);
    });
}

void add_edit(CLI::App& program, EditArguments& arguments) {
    CLI::App& app = *program.add_subcommand("edit", "Open the editor");
    app.add_option("scene", arguments.scene.file, "A scene .json or a model (default: a new scene)")
        ->type_name("FILE")
        ->check(CLI::ExistingFile.description(""));
    add_file_access(app, arguments.scene);
    add_engine(app, arguments.engine);
    app.callback([&arguments] { edit(arguments); });
}

void add_info(CLI::App& program, InfoArguments& arguments) {
    CLI::App& app = *program.add_subcommand("info", "Say what a model or a scene holds");
    add_scene(app, arguments.scene);
    CLI::Option* json = app.add_flag("--json", arguments.json, "Print JSON");
    CLI::Option* ids = app.add_flag("--ids", arguments.ids, "List what each id names instead, as CSV")->excludes(json);
    CLI::Option* nodes =
        app.add_flag("--nodes", arguments.nodes, "List each model's nodes and joints instead, as a tree")
            ->excludes(json, ids);
    CLI::Option* materials = app.add_flag("--materials", arguments.materials, "List each model's materials instead")
                                 ->excludes(json, ids, nodes);
    app.add_option("--vertices", arguments.vertices, "List the vertices of a model's node instead, as CSV")
        ->type_name("NODE")
        ->excludes(json, ids, nodes, materials);
    app.callback([&arguments] { info(arguments); });
}

void add_bake(CLI::App& program, BakeArguments& arguments) {
    CLI::App& app = *program.add_subcommand("bake", "Convert a model to a form that loads with no building");
    add_scene(app, arguments.model, "model", "A glTF, OBJ, STL, PLY, COLLADA, FBX or URDF model");
    add_file(app, "-o,--output", "A .oriel file (default: the model's name, in this folder)", arguments.output);
    app.add_flag("--lossless", arguments.lossless, "Do not compress textures, which then take four times the memory");
    app.callback([&arguments] { bake(arguments); });
}

void add_bench(CLI::App& program, BenchArguments& arguments) {
    CLI::App& app = *program.add_subcommand("bench", "Time the standard scenes");
    app.add_option("names", arguments.names, "Benchmarks or single cases (default: all)")
        ->type_name("NAME")
        ->check(CLI::IsMember(bench::names()));
    app.add_option("--data", arguments.data, "The folder with scenes/, env/ and light/; without it, only spheres runs")
        ->type_name("FOLDER")
        ->check(CLI::ExistingDirectory.description(""));
    add_size(app, arguments.size);
    app.add_option("--frames", arguments.frames, "Timed frames (default 100, or 5 on a CPU device)")
        ->type_name("N")
        ->check(CLI::Range(1u, max_frames).description(""));
    add_assignments(app, arguments.assignments);
    app.add_flag("--compare", arguments.compares, "Measure how far a frame of each case is from a path-traced still");
    app.add_flag("--no-hardware", arguments.skip_hardware, "Do not time the hardware back end beside each figure");
    app.add_flag("--passes", arguments.passes, "List the time of each pass");
    add_file(app, "--json", "Write the figures as JSON; - is standard output", arguments.json);
    app.add_option("--save", arguments.picture_folder, "Save a frame of each case in this folder")->type_name("FOLDER");
    add_engine(app, arguments.engine);
    app.callback([&arguments] { bench(arguments); });
}

void add_doctor(CLI::App& program, EngineOptions& options) {
    CLI::App& app = *program.add_subcommand("doctor", "List devices, draw a test frame and explain a missing GPU");
    add_engine(app, options);
    app.callback([&options] { doctor(options); });
}

void add_schema(CLI::App& program, std::string& page) {
    CLI::App& app = *program.add_subcommand("schema", "Print the JSON Schema of scene files");
    app.add_option("--reference", page, "Print a Markdown reference instead")
        ->type_name("PAGE")
        ->check(CLI::IsMember({"scene", "settings"}));
    app.callback([&page] {
        fmt::print("{}", page.empty() ? Scene::schema() : page == "scene" ? Scene::reference() : Settings::reference());
    });
}

int run(int count, char** words) {
    CLI::App program("Oriel, a compute renderer", "oriel");
    program.set_version_flag("--version", std::string(version()));
    program.require_subcommand(0, 1);
    program.failure_message([](const CLI::App*, const CLI::Error& error) {
        const std::string text = printable(error.what());
        return fmt::format("{}{}\nRun with --help for more.\n", text.starts_with("oriel: ") ? "" : "oriel: ", text);
    });

    RenderArguments render_arguments;
    EditArguments edit_arguments;
    InfoArguments info_arguments;
    BakeArguments bake_arguments;
    BenchArguments bench_arguments;
    EngineOptions doctor_options;
    std::string schema_page;
    add_render(program, render_arguments);
    add_edit(program, edit_arguments);
    add_info(program, info_arguments);
    add_bake(program, bake_arguments);
    add_doctor(program, doctor_options);
    add_schema(program, schema_page);
    add_bench(program, bench_arguments);

    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? done : bad_usage;
    } catch (const UsageError& error) {
        program.exit(CLI::ValidationError(error.what()));
        return bad_usage;
    }
    if (program.get_subcommands().empty()) {
        fmt::print(stderr, "{}", program.help());
        return bad_usage;
    }
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
    return done;
}

}  // namespace
}  // namespace oriel::cli

int main(int count, char** words) {
    try {
        oriel::cli::end_cleanly_on_signals();
        return oriel::cli::run(count, words);
    } catch (const std::bad_alloc&) {
        std::fputs("oriel: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "oriel: %s\n", oriel::printable(error.what()).c_str());
    }
    return oriel::cli::failure;
}
