#include <fstream>
#include <iterator>
#include <span>
#include <string>

#include "tests/fuzz/fuzz.hpp"

int main(int argc, char** argv) {
    hanoi::fuzz::require(argc > 1, "there are seeds to replay");
    for (const char* name : std::span{argv + 1, argv + argc}) {
        std::fprintf(stderr, "%s\n", name);
        std::ifstream seed{name, std::ios::binary};
        hanoi::fuzz::require(seed.is_open(), "the seed can be read");
        hanoi::fuzz::try_input(std::string{std::istreambuf_iterator<char>{seed}, {}});
    }
}
