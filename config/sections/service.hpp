#pragma once

#include "config/yaml/value.hpp"
#include "daemon/settings.hpp"

namespace hanoi::config {

/// Reads `server`, `access`, `turns`, `limits` and `on_fault` from the whole file.
[[nodiscard]] daemon::Settings read_service(const yaml::Value& root);

}  // namespace hanoi::config
