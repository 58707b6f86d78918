#pragma once

#include <functional>

#include "hardware/async/loop.hpp"

namespace hanoi::async {

/// Calls back whenever the descriptor has bytes to read or has hung up. The callback must read them all, and
/// may destroy the result. The descriptor stays the caller's.
[[nodiscard]] Pending when_readable(Loop& loop, int descriptor, std::function<void()> callback);

}  // namespace hanoi::async
