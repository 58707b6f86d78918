hanoi_library(hanoi_files PRIVATE fmt::fmt)
