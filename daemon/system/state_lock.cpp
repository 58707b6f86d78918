#include "daemon/system/state_lock.hpp"

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

namespace hanoi::daemon {

StateLock::StateLock(const std::filesystem::path& directory) {
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    // The directory itself is locked, so there is no lock file for anyone to tidy away.
    descriptor_ = open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0) {
        throw std::invalid_argument{fmt::format(
            "cannot use the state directory {} ({}); choose another with --state-dir", directory.string(),
            (error ? error : std::error_code{errno, std::generic_category()}).message())};
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        close(descriptor_);
        throw std::runtime_error{fmt::format(
            "the state directory {} is in use by another hanoid; stop that one, or give this one its "
            "own with --state-dir",
            directory.string())};
    }
}

StateLock::~StateLock() {
    close(descriptor_);
}

}  // namespace hanoi::daemon
