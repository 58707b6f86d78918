add_subdirectory(files)

hanoi_library(hanoi_config FOLDERS . yaml sections
    PUBLIC hanoi_planner hanoi_hardware hanoi_calibration
    PRIVATE hanoi_files fmt::fmt yaml-cpp::yaml-cpp)
