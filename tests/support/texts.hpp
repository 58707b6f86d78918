#pragma once

#include <ostream>
#include <string_view>

#include <doctest/doctest.h>

/// Fails with the whole text in view, unless it has that part. A macro, so that it names the caller's line.
#define CHECK_MENTIONS(text, part)                                                                    \
    [](std::string_view whole, std::string_view wanted) {                                             \
        CHECK_MESSAGE(whole.find(wanted) != std::string_view::npos, "no '", wanted, "' in: ", whole); \
    }(text, part)
