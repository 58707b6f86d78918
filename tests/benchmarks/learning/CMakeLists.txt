add_executable(bench_learners learners.cpp)
target_link_libraries(bench_learners PRIVATE hanoi_learning fmt::fmt)
