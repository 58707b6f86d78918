#pragma once

#include <cstddef>
#include <cstdint>

namespace hanoi::learning {

/// SplitMix64. The standard distributions differ between platforms, and a seeded run must not.
class Random {
public:
    /// Each stream of a seed is a sequence of its own.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_{mix(mix(seed) + stream)} {}

    /// From 0 to count - 1. The counts here are so small that the remainder's bias cannot show.
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
    bool chance(double probability) { return static_cast<double>(next() >> 11U) * 0x1p-53 < probability; }

private:
    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15U); }

    std::uint64_t state_;
};

}  // namespace hanoi::learning
