#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "tests/support/line_stream.hpp"
#include "tests/support/paths.hpp"

namespace hanoi::test {

/// A child process, killed when this is destroyed or the test program dies.
class Process {
public:
    /// `environment` holds NAME=value settings, on top of our own.
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Its standard input and output.
    [[nodiscard]] LineStream& io() { return *io_; }
    /// What it has written to standard error so far.
    [[nodiscard]] std::string errors() const;
    [[nodiscard]] pid_t id() const { return id_; }

    void signal(int number) const;
    /// The exit status, or 128 plus the signal that ended it.
    int wait();

private:
    ScratchFolder folder_;
    std::optional<LineStream> io_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

struct Finished {
    int status;
    std::string out;
    std::string err;
};

[[nodiscard]] Finished run(const std::vector<std::string>& command, std::string_view input = {},
                           const std::vector<std::string>& environment = {});
/// Runs this build's `hanoi`.
[[nodiscard]] Finished run_hanoi(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace hanoi::test
