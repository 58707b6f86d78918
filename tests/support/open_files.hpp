#pragma once

#include <sys/resource.h>

namespace hanoi::test {

/// For a program that holds its own ends of more connections than the usual limit of 1,024 allows.
inline void allow_many_open_files() {
    rlimit descriptors{};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace hanoi::test
