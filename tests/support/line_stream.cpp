#include "tests/support/line_stream.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace hanoi::test {

LineStream::~LineStream() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

LineStream::LineStream(LineStream&& other) noexcept
    : descriptor_{std::exchange(other.descriptor_, -1)}, unread_{std::move(other.unread_)} {}

LineStream LineStream::connect(int port) {
    LineStream stream{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (::connect(stream.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::system_error{errno, std::generic_category(), "connect"};
    }
    const int on = 1;
    setsockopt(stream.descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return stream;
}

bool LineStream::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
}

void LineStream::close_sending_side() const {
    shutdown(descriptor_, SHUT_WR);
}

std::optional<std::string> LineStream::read_line() {
    while (unread_.find('\n') == std::string::npos) {
        if (!fill()) {
            return std::nullopt;
        }
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

std::string LineStream::read_to_end() {
    while (fill()) {
    }
    return std::exchange(unread_, {});
}

bool LineStream::fill() {
    pollfd readable{descriptor_, POLLIN, 0};
    if (poll(&readable, 1, static_cast<int>(std::chrono::milliseconds{patience}.count())) == 0) {
        throw std::runtime_error{"nothing more arrived after: " + unread_};
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
    if (count > 0) {
        unread_.append(bytes.data(), static_cast<std::size_t>(count));
    }
    return count > 0;
}

}  // namespace hanoi::test
