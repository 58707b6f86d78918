#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>

/// Fails with the whole text in view, unless it has that part.
#define CHECK_MENTIONS(text, part)                                                           \
    do {                                                                                     \
        const std::string whole_text{text};                                                  \
        CHECK_MESSAGE(whole_text.find(part) != std::string::npos, "no '", std::string{part}, \
                      "' in: ", whole_text);                                                 \
    } while (false)
