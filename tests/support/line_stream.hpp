#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace hanoi::test {

/// How long a test waits for something that should happen at once. Only a hang ever uses it up.
inline constexpr std::chrono::seconds patience{60};

/// Blocking lines over a socket that it owns. A read throws once `patience` runs out.
class LineStream {
public:
    explicit LineStream(int descriptor) : descriptor_{descriptor} {}
    ~LineStream();
    LineStream(LineStream&& other) noexcept;
    LineStream& operator=(LineStream&&) = delete;

    /// Connects to 127.0.0.1.
    [[nodiscard]] static LineStream connect(int port);

    /// False if the other side has gone.
    bool write(std::string_view bytes) const;
    void close_sending_side() const;
    /// Without its ending; nothing at the end of the stream.
    std::optional<std::string> read_line();
    std::string read_to_end();
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    bool fill();

    int descriptor_;
    std::string unread_;
};

}  // namespace hanoi::test
