#pragma once

#include <span>
#include <string_view>

namespace hanoi::daemon::net {

struct PageFile {
    std::string_view name;
    std::string_view content;
};

/// The files of daemon/page, compiled in by EmbedPage.cmake.
[[nodiscard]] std::span<const PageFile> page_files();

}  // namespace hanoi::daemon::net
