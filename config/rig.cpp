#include "config/rig.hpp"

#include <utility>

#include <fmt/format.h>

#include "calibration/checks.hpp"
#include "config/calibration_file.hpp"
#include "hardware/drivers.hpp"

namespace hanoi::config {
namespace {

template <typename Check>
auto blaming(const std::optional<std::filesystem::path>& file, Check check) {
    try {
        return check();
    } catch (const calibration::Unworkable& error) {
        throw calibration::Unworkable{
            fmt::format("{}: {}", file ? file->string() : "the default configuration", error.what())};
    }
}

}  // namespace

calibration::Setup rig_setup(const Config& config) {
    blaming(config.file, [&] { calibration::check_board_and_tool(config.board, config.arm); });
    return {.board = config.board,
            .arm = config.arm,
            .reach = hardware::find_driver(config.arm.driver).reach(config.arm),
            .puzzle = config.puzzle};
}

std::optional<calibration::Rig> load_rig(const Config& config) {
    if (has_calibration(config.calibration_file)) {
        return read_rig(config, config.calibration_file);
    }
    const calibration::Setup setup = rig_setup(config);
    const auto ideal = default_calibration(config);
    if (!ideal) {
        return std::nullopt;
    }
    return blaming(config.file, [&] { return calibration::Rig{setup, *ideal}; });
}

calibration::Rig read_rig(const Config& config, const std::filesystem::path& calibration_file) {
    const calibration::Setup setup = rig_setup(config);
    return blaming(calibration_file,
                   [&] { return calibration::Rig{setup, read_calibration(calibration_file)}; });
}

std::optional<calibration::Calibration> default_calibration(const Config& config) {
    const hardware::Driver& driver = hardware::find_driver(config.arm.driver);
    if (!driver.simulated()) {
        return std::nullopt;
    }
    calibration::Calibration ideal = calibration::ideal_calibration(
        config.board, {driver.table_centre(config.arm)}, config.arm.grip_offset_mm);
    ideal.taught_under = calibration::record_of(config.arm);
    return ideal;
}

}  // namespace hanoi::config
