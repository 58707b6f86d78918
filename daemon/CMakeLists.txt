hanoi_library(hanoi_protocol FOLDERS protocol PRIVATE fmt::fmt)
add_subdirectory(net)

# The board, the jobs, the supervisor and what the journal keeps of them.
hanoi_library(hanoi_game FOLDERS game journal
    PUBLIC hanoi_planner hanoi_async hanoi_protocol
    PRIVATE fmt::fmt Boost::headers SQLite::SQLite3)

hanoi_library(hanoi_daemon FOLDERS control people system session commands calibrating service
    PUBLIC hanoi_game hanoi_hardware hanoi_calibration hanoi_config hanoi_net
    PRIVATE spdlog::spdlog PkgConfig::systemd)

add_executable(hanoid main.cpp)
target_compile_definitions(hanoid PRIVATE HANOI_VERSION="${PROJECT_VERSION}")
# It only reads the command line, and optimising CLI11 takes longer than the rest of it.
target_compile_options(hanoid PRIVATE -O0)
target_link_libraries(hanoid PRIVATE hanoi_daemon CLI11::CLI11 spdlog::spdlog)
