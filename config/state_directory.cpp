#include "config/state_directory.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include <pwd.h>
#include <unistd.h>

namespace hanoi::config {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::filesystem::path home_folder() {
    if (const std::string_view home = variable("HOME"); !home.empty()) {
        return home;
    }
    if (const passwd* user = getpwuid(getuid())) {
        return user->pw_dir;
    }
    throw std::invalid_argument{"there is no home folder to keep the state in; set STATE_DIRECTORY"};
}

}  // namespace

std::filesystem::path default_state_directory() {
    // systemd joins a unit's state directories with colons.
    if (const std::string_view given = variable("STATE_DIRECTORY"); !given.empty()) {
        return given.substr(0, given.find(':'));
    }
    // The XDG specification says to ignore a relative path.
    const std::filesystem::path base = variable("XDG_STATE_HOME");
    return (base.is_absolute() ? base : home_folder() / ".local/state") / "hanoid";
}

}  // namespace hanoi::config
