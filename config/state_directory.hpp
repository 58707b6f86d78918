#pragma once

#include <filesystem>

namespace hanoi::config {

/// `$STATE_DIRECTORY`, else `$XDG_STATE_HOME/hanoid`, else `~/.local/state/hanoid`. It may not exist yet.
[[nodiscard]] std::filesystem::path default_state_directory();

}  // namespace hanoi::config
