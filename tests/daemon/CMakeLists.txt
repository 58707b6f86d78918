hanoi_test(daemon LINK hanoi_daemon)
