hanoi_test(planner LINK hanoi_planner RUNS hanoi)
