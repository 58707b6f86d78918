#include <memory>

#include <CLI/CLI.hpp>

#include "cli/calibrate/offline.hpp"
#include "cli/subcommand.hpp"

namespace hanoi::cli::calibrate {
namespace {

Action declare_calibrate(CLI::App& command) {
    const auto fit_options = std::make_shared<FitOptions>();
    CLI::App* fit =
        command.add_subcommand("fit", "Fit a calibration to a file of points, with no arm or daemon");
    fit->add_option("POINTS", fit_options->points, "CSV with the columns cell, x, y and z, in mm")
        ->required()
        ->type_name("FILE");
    fit->add_option("--config", fit_options->config, "The rig's configuration")
        ->required()
        ->type_name("FILE");
    fit->add_option("--output", fit_options->output, "The calibration to write")
        ->required()
        ->type_name("FILE");
    fit->add_option("--report", fit_options->report, "Also draw the board and the residuals")
        ->type_name("FILE.svg");
    command.require_subcommand(1);
    return [fit_options] { return run_offline_fit(*fit_options); };
}

const Subcommand calibrate_subcommand{"calibrate", "Teach the arm where the cells are", declare_calibrate};

}  // namespace
}  // namespace hanoi::cli::calibrate
