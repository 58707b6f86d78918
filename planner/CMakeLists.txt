# The headers in this folder are the library's interface. Those in the folders named here are internal.
hanoi_library(hanoi_planner FOLDERS . text search methods methods/bfs methods/four_pegs
    PRIVATE fmt::fmt Threads::Threads $<BUILD_INTERFACE:Boost::headers>)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/learning/CMakeLists.txt)
    add_subdirectory(learning)
endif()
