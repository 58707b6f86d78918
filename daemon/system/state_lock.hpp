#pragma once

#include <filesystem>

namespace hanoi::daemon {

/// Makes the state directory if need be, and keeps any other daemon out of it. The lock dies with the
/// process.
class StateLock {
public:
    /// Throws, with the cause and the remedy.
    explicit StateLock(const std::filesystem::path& directory);
    ~StateLock();
    StateLock(const StateLock&) = delete;
    StateLock& operator=(const StateLock&) = delete;

private:
    int descriptor_ = -1;
};

}  // namespace hanoi::daemon
