# For other projects: find_package(hanoi) gives the target hanoi::planner.
include(CMakePackageConfigHelpers)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/hanoi)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hanoi)

set_target_properties(hanoi_planner PROPERTIES EXPORT_NAME planner)
target_compile_features(hanoi_planner INTERFACE cxx_std_20)
install(TARGETS hanoi_planner EXPORT hanoi-targets ARCHIVE COMPONENT planner INCLUDES DESTINATION ${include_folder})
install(EXPORT hanoi-targets NAMESPACE hanoi:: DESTINATION ${package_folder} COMPONENT planner)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/planner/*.hpp)
install(FILES ${headers} DESTINATION ${include_folder}/planner COMPONENT planner)

write_basic_package_version_file(hanoi-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES hanoi-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/hanoi-config-version.cmake
    DESTINATION ${package_folder} COMPONENT planner)
