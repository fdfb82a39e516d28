#include "proxy/settings/post_settings.h"

namespace oriel {
namespace {

Field automatic_exposure_field() {
    enum class Choice { off, metered, gentle };
    Field result{.name = "auto",
                 .help =
                     "Automatic exposure. true meters each view to mid grey and adapts over time; gentle corrects only "
                     "a view whose lit surfaces are too dark or too bright",
                 .kind = Field::Kind::choice,
                 .choices = {"false", "true", "gentle"}};
    result.get = [](const void* owner) -> std::optional<FieldValue> {
        const auto& settings = *static_cast<const ExposureSettings*>(owner);
        return field_detail::to_value(settings.adapts()    ? Choice::metered
                                      : settings.automatic ? Choice::gentle
                                                           : Choice::off);
    };
    result.set = [](void* owner, const FieldValue& value) {
        auto& settings = *static_cast<ExposureSettings*>(owner);
        const auto choice = field_detail::from_value<Choice>(value);
        settings.automatic = choice != Choice::off;
        settings.to_mid_grey = choice == Choice::metered;
    };
    return result;
}

}  // namespace

Fields TonemapSettings::fields() {
    return {field<&TonemapSettings::tone_operator>("operator", "The curve from scene light to the display")
                .one_of({"pbr_neutral", "aces", "agx", "linear"})};
}

Fields ExposureSettings::fields() {
    using Self = ExposureSettings;
    return {
        automatic_exposure_field(),
        field<&Self::scale>("scale", "Multiplies the radiance before the tone curve, in addition to automatic exposure")
            .positive(1e9),
        field<&Self::compensation>("compensation", "With auto=true: how far above mid grey the exposure aims")
            .range(-16, 16)
            .in("stops"),
        field<&Self::min_gain>("min_gain", "With auto=true: the lowest exposure").range(-40, 40).in("stops"),
        field<&Self::max_gain>("max_gain", "With auto=true: the highest exposure. Lower it to let a night stay dark")
            .range(-40, 40)
            .in("stops"),
        field<&Self::low_percentile>("low_percentile",
                                     "With auto=true: pixels darker than this percentile are not metered")
            .range(0, 100),
        field<&Self::high_percentile>("high_percentile",
                                      "With auto=true: pixels brighter than this percentile are not metered")
            .range(0, 100),
        field<&Self::brighten_time>("brighten_time",
                                    "With auto=true: the time constant of a rising exposure in real-time frames")
            .range(0, 1e6)
            .in("seconds"),
        field<&Self::darken_time>("darken_time",
                                  "With auto=true: the time constant of a falling exposure in real-time frames")
            .range(0, 1e6)
            .in("seconds")};
}

Fields AntialiasingSettings::fields() {
    using Self = AntialiasingSettings;
    return {field<&Self::samples>("samples", "The number of colour samples in a still").range(1, 1024).in("per pixel"),
            field<&Self::mode>("mode",
                               "The anti-aliasing of real-time frames and of stills with one sample. With taa, such a "
                               "still takes 16 samples")
                .one_of({"none", "smaa", "taa"}),
            field<&Self::quality>("quality", "With mode=smaa: a higher quality finds fainter and longer edges")
                .one_of({"low", "medium", "high", "ultra"})};
}

Fields BloomSettings::fields() {
    using Self = BloomSettings;
    return {field<&Self::enabled>("enabled", "Spread some of each pixel's light around it"),
            field<&Self::intensity>("intensity", "The share of the light that is spread").range(0, 1),
            field<&Self::radius>("radius", "The width of the widest glow").range(0.001, 1).in("picture heights"),
            field<&Self::threshold>("threshold", "Light below this level is not spread")
                .range(0, 6e4)
                .in("exposed light: 1 is white"),
            field<&Self::clamp>("clamp", "Light above this level is not spread").positive(6e4).in("exposed light")};
}

Fields GradeSettings::fields() {
    using Self = GradeSettings;
    return {
        field<&Self::temperature>(
            "temperature",
            "White balance: the colour temperature of the light that shows as white. A higher one warms the picture")
            .range(2000, 15000)
            .in("kelvins"),
        field<&Self::tint>("tint", "White balance: shifts the picture toward green below 0, and toward magenta above")
            .range(-1, 1),
        field<&Self::contrast>("contrast", "Multiplies the stops between a colour and mid grey").range(0.1, 4),
        field<&Self::saturation>("saturation", "Multiplies the saturation; 0 gives a grey picture").range(0, 4),
        field<&Self::vignette>("vignette", "The share of the light that the corners lose").range(0, 1),
        field<&Self::vignette_start>("vignette_start", "Where the vignette begins: 0 is the centre, and 1 the corners")
            .range(0, 0.99),
        field<&Self::lift>("lift", "What black becomes").range(-1, 1).in("sRGB"),
        field<&Self::gamma>("gamma", "The gamma of each channel; above 1 it brightens the midtones").range(0.1, 10),
        field<&Self::gain>("gain", "What white becomes").range(0, 10).in("sRGB"),
        field<&Self::lut>("lut", "A colour look-up table, as a .cube file, which is applied last, to the sRGB values")
            .file(),
        field<&Self::lut_weight>("lut_weight", "How much of the effect is applied, from none at 0 to all at 1")
            .range(0, 1),
        field<&Self::dither>("dither",
                             "Dither the display picture to hide banding. The linear tone operator is never dithered")};
}

Fields PostMaterialEntry::fields() {
    using Self = PostMaterialEntry;
    return {
        field<&Self::graph>("graph", "The file of a post-process graph, which says whether it is HDR or LDR").file(),
        field<&Self::order>("order",
                            "A material with a lower order runs earlier in its stage; equal orders run as listed"),
        field<&Self::weight>("weight", "How much of the effect is applied, from none at 0 to all at 1").range(0, 1),
        dictionary_field<&Self::parameters>("parameters", "Values for the graph's parameters"),
        dictionary_field<&Self::textures>("textures", "Image files for the graph's textures").file()};
}

Fields PostSettings::fields() {
    using Self = PostSettings;
    return {field<&Self::enabled>("enabled", "Run post-process materials, those of volumes too"),
            field<&Self::volumes>("volumes", "Let post-process volumes change the settings of the cameras in them"),
            field<&Self::materials>("materials", "Graphs that change the whole picture")};
}

Fields PostVolume::fields() {
    using Self = PostVolume;
    return {
        field<&Self::size>("size", "Of a box around the entity's origin").positive(1e9).in("metres"),
        field<&Self::unbounded>("unbounded", "Reach every camera, in place of the box"),
        field<&Self::blend_distance>("blend_distance", "How far outside the box it fades away")
            .range(0, 1e9)
            .in("metres"),
        field<&Self::weight>("weight", "How far it takes the settings toward its own").range(0, 1),
        field<&Self::priority>("priority", "A higher one is blended in later"),
        field<&Self::tonemap>("tonemap", "The tone mapping settings that it changes"),
        field<&Self::exposure>("exposure", "The exposure settings that it changes"),
        field<&Self::bloom>("bloom", "The bloom settings that it changes"),
        field<&Self::grade>("grade", "The grading settings that it changes"),
        field<&Self::materials>("materials", "Post-process materials that it adds, or changes by naming their graph")};
}

}  // namespace oriel
