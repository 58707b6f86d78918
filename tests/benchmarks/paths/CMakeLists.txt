add_executable(bench_paths paths.cpp)
target_link_libraries(bench_paths PRIVATE hanoi_config hanoi_calibration fmt::fmt)
