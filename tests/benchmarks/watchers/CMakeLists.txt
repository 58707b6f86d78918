hanoi_sources(sources .)
add_executable(bench_watchers ${sources})
target_link_libraries(bench_watchers PRIVATE hanoi_test_support)
add_dependencies(bench_watchers hanoid)
