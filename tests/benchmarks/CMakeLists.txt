find_package(benchmark REQUIRED)
hanoi_add_folders_except()
