hanoi_test(calibration LINK hanoi_calibration hanoi_config fmt::fmt RUNS hanoi hanoid)
