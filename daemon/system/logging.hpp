#pragma once

namespace hanoi::daemon {

/// Sends spdlog's default logger to standard error, by way of a thread, so that a full pipe or a paused
/// terminal cannot hold up the loop. Under systemd each line carries its priority in place of the time.
class Logging {
public:
    Logging();
    /// Writes out what is waiting.
    ~Logging();
    Logging(const Logging&) = delete;
    Logging& operator=(const Logging&) = delete;
};

}  // namespace hanoi::daemon
