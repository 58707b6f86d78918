#pragma once

#include "config/yaml/value.hpp"
#include "daemon/settings.hpp"

namespace hanoi::config {

[[nodiscard]] daemon::AccessSettings read_access(const yaml::Value& section);

}  // namespace hanoi::config
