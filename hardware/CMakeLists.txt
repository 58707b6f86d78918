hanoi_library(hanoi_async FOLDERS async PUBLIC Threads::Threads PRIVATE Boost::headers)

# Every other folder joins the library, so a new arm needs no line here.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} LIST_DIRECTORIES true *)
list(FILTER folders EXCLUDE REGEX "^async$|\\.")
hanoi_library(hanoi_hardware FOLDERS . ${folders} PUBLIC hanoi_async PRIVATE fmt::fmt PkgConfig::serialport)
