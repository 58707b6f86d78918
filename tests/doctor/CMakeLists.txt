hanoi_test(doctor LINK hanoi_config RUNS hanoi)
target_sources(test_doctor PRIVATE ${PROJECT_SOURCE_DIR}/cli/doctor/ports.cpp)
