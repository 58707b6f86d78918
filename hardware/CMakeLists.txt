hanoi_library(hanoi_async FOLDERS async PUBLIC Threads::Threads PRIVATE Boost::headers)
