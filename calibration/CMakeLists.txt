hanoi_library(hanoi_calibration FOLDERS . paths fitting
    PUBLIC hanoi_planner hanoi_hardware
    PRIVATE fmt::fmt Eigen3::Eigen)
