hanoi_test(async LINK hanoi_async)
