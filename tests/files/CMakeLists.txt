hanoi_test(files LINK hanoi_files)
