hanoi_test(learning LINK hanoi_learning hanoi_json RUNS hanoi)
target_sources(test_learning PRIVATE ${PROJECT_SOURCE_DIR}/cli/svg.cpp)
