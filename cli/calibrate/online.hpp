#pragma once

#include <string>

#include "cli/client/connection_options.hpp"

namespace hanoi::cli::calibrate {

struct GuidedOptions {
    ConnectionOptions connection;
    bool shift = false;
    /// Empty for none.
    std::string report;
};

/// `hanoi calibrate`, on the terminal that is standard input.
[[nodiscard]] Exit run_guided(const GuidedOptions& options);

/// `hanoi calibrate report`: draws the calibration in force.
[[nodiscard]] Exit run_report(const ConnectionOptions& connection, const std::string& file);

}  // namespace hanoi::cli::calibrate
