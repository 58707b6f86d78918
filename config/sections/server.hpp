#pragma once

#include "config/yaml/value.hpp"
#include "daemon/settings.hpp"

namespace hanoi::config {

/// Refuses to listen beyond loopback unless `access` has a token.
[[nodiscard]] daemon::ServerSettings read_server(const yaml::Value& section,
                                                 const daemon::AccessSettings& access);

}  // namespace hanoi::config
