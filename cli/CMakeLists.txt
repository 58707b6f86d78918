hanoi_sources(sources . *)
add_executable(hanoi ${sources})
target_compile_definitions(hanoi PRIVATE HANOI_VERSION="${PROJECT_VERSION}")
target_link_libraries(hanoi PRIVATE
    hanoi_planner hanoi_learning hanoi_hardware hanoi_calibration hanoi_files hanoi_config hanoi_protocol
    hanoi_json CLI11::CLI11 fmt::fmt)
