#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hanoi::test {

/// A file of the checkout, such as "config/dobot.yaml".
[[nodiscard]] std::filesystem::path source_file(std::string_view relative);
/// A program of this build, such as "hanoid".
[[nodiscard]] std::string program(std::string_view name);

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// A new folder, removed with all that is in it.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view text) const;

private:
    std::filesystem::path path_;
};

}  // namespace hanoi::test
