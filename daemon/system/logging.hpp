#pragma once

namespace hanoi::daemon {

/// Sends spdlog's default logger to standard error, by way of a thread, so that a full pipe or a paused
/// terminal cannot hold up the loop. Under systemd each line carries its priority in place of the time.
void start_logging();

/// Writes out what is waiting. If nobody is reading the log, it ends the process with that status instead.
void finish_logging(int exit_status);

}  // namespace hanoi::daemon
