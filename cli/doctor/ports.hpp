#pragma once

#include <string>
#include <vector>

#include "hardware/serial/ports.hpp"

namespace hanoi::cli::doctor {

/// A heading, and each port with its USB details.
[[nodiscard]] std::string describe_ports(const std::vector<hardware::PortListing>& ports);

}  // namespace hanoi::cli::doctor
