#pragma once

#include <future>
#include <string>
#include <vector>

#include <doctest/doctest.h>

namespace hanoi::test {

/// Runs the test for each case at the same time, as most of them only wait.
template <typename Test>
void for_each_of(const std::vector<std::string>& cases, Test test) {
    std::vector<std::future<void>> runs;
    runs.reserve(cases.size());
    for (const std::string& name : cases) {
        runs.push_back(std::async(std::launch::async, [&] {
            CAPTURE(name);
            CHECK_NOTHROW(test(name));
        }));
    }
    for (std::future<void>& run : runs) {
        run.get();
    }
}

}  // namespace hanoi::test
