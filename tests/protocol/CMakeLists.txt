hanoi_test(protocol LINK hanoi_protocol)
