hanoi_library(hanoi_protocol FOLDERS protocol PRIVATE fmt::fmt)
add_subdirectory(net)
