hanoi_test(learning LINK hanoi_learning hanoi_json RUNS hanoi)
