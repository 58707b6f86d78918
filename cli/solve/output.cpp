#include "cli/solve/output.hpp"

#include <cerrno>
#include <csignal>
#include <system_error>

#include <poll.h>
#include <unistd.h>

#include "planner/notation.hpp"

namespace hanoi::cli::solve {

Output::Output() {
    std::signal(SIGPIPE, SIG_IGN);
}

void Output::print_moves(std::span<const planner::Move> moves, std::string_view before, char after) {
    const std::size_t used = buffer_.size();
    buffer_.resize(used + moves.size() * (before.size() + 3));
    char* next = buffer_.data() + used;
    for (const planner::Move move : moves) {
        for (const char symbol : before) {
            *next++ = symbol;
        }
        *next++ = planner::letter_of(move.from);
        *next++ = planner::letter_of(move.to);
        *next++ = after;
    }
    flush_if_full();
}

void Output::flush_if_full() {
    constexpr std::size_t pipe_capacity = 65'536;
    if (buffer_.size() >= pipe_capacity) {
        flush();
    }
}

void Output::flush() {
    for (std::size_t done = 0; done < buffer_.size();) {
        const ssize_t written = write(STDOUT_FILENO, buffer_.data() + done, buffer_.size() - done);
        if (written >= 0) {
            done += static_cast<std::size_t>(written);
        } else if (errno == EPIPE || errno == ECONNRESET) {
            throw ReaderGone{};
        } else if (errno == EAGAIN) {
            pollfd room{STDOUT_FILENO, POLLOUT, 0};
            poll(&room, 1, -1);
        } else if (errno != EINTR) {
            throw std::system_error{errno, std::generic_category(), "cannot write the plan"};
        }
    }
    buffer_.clear();
}

}  // namespace hanoi::cli::solve
