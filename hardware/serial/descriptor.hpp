#pragma once

#include <string>
#include <utility>

#include <unistd.h>

namespace hanoi::hardware {

/// A file descriptor that is closed with its owner. Negative for none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_{number} {}
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

struct Drained {
    std::string bytes;
    /// The other end has gone.
    bool ended = false;
};

/// What a non-blocking descriptor has ready, up to a limit that keeps a babbling device from starving the
/// loop.
[[nodiscard]] Drained drain(int descriptor);

}  // namespace hanoi::hardware
