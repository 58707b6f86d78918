#pragma once

#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace hanoi::test {

/// The environment in which a child's libserialport opens pseudo-terminals. The test names `serial_shim`
/// under RUNS. AddressSanitizer is told not to mind a library that is loaded ahead of its own.
inline std::vector<std::string> with_serial_shim() {
    return {"LD_PRELOAD=" + program("serial_shim.so"), "ASAN_OPTIONS=verify_asan_link_order=0"};
}

}  // namespace hanoi::test
