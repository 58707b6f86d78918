// The shell that users are given: the set-up scripts, and the manual's recipe for their CI.
#include <cstdlib>

#include "tests/end_to_end/scenes.hpp"

namespace hanoi::test {
namespace {

std::string path_with(const std::filesystem::path& folder) {
    return fmt::format("PATH={}:{}", folder.string(), std::getenv("PATH"));
}

TEST_CASE("the manual's recipe for users' CI passes, and fails when the arm does") {
    const std::string page = read_file(source_file("docs/your-ci.md"));
    const std::size_t start = page.find('\n', page.find("```bash"));
    std::string recipe = page.substr(start, page.find("```", start) - start);
    const std::vector<std::string> environment{
        path_with(std::filesystem::path{program("hanoid")}.parent_path())};

    const Finished passed = run({"bash", "-c", recipe}, {}, environment);
    CHECK(passed.status == 0);
    CHECK_MENTIONS(passed.out, "table=CCC mishaps=0");

    recipe.insert(recipe.find("--sim-speed"), "--sim-fault dropped-disk@motion:4:50% ");
    CHECK(run({"bash", "-c", recipe}, {}, environment).status == 1);
}

TEST_CASE("each system gets the Boost package that it has") {
    const std::vector<std::pair<std::string, std::string>> systems{
        {"ID=debian\nVERSION_CODENAME=bookworm\n", " libboost1.81-dev "},
        {"ID=raspbian\nID_LIKE=debian\nVERSION_CODENAME=bookworm\n", " libboost1.81-dev "},
        {"ID=raspbian\nID_LIKE=debian\nVERSION_CODENAME=trixie\n", " libboost-dev "},
        {"ID=ubuntu\nID_LIKE=debian\nVERSION_CODENAME=noble\n", " libboost-dev "}};
    for (const auto& [release, package] : systems) {
        const ScratchFolder folder;
        const Finished listed =
            run({"bash", "-c", "source \"$0\" && build_packages", source_file("scripts/setup.sh")}, {},
                {"HANOI_OS_RELEASE=" + folder.write("os-release", release).string()});
        CHECK_MENTIONS(listed.out, package);
    }
}

}  // namespace
}  // namespace hanoi::test
