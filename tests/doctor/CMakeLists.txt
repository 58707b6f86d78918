add_library(usb_adapter MODULE usb/adapter.cpp)
target_link_libraries(usb_adapter PRIVATE PkgConfig::serialport)
set_target_properties(usb_adapter PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

hanoi_test(doctor LINK hanoi_config RUNS hanoi usb_adapter)
