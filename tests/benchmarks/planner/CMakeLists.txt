hanoi_sources(sources .)
add_executable(bench_planner ${sources})
target_link_libraries(bench_planner PRIVATE hanoi_planner hanoi_test_support benchmark::benchmark)
add_dependencies(bench_planner hanoi)
