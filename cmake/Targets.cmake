# The .cpp files directly in each of the folders, which may be patterns.
function(hanoi_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    list(TRANSFORM patterns REPLACE "^\\./" "")
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# hanoi_library(NAME [FOLDERS ...] [PUBLIC ...] [PRIVATE ...]): a static library and what it may use.
function(hanoi_library name)
    cmake_parse_arguments(arg "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
    if(NOT arg_FOLDERS)
        set(arg_FOLDERS .)
    endif()
    hanoi_sources(sources ${arg_FOLDERS})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# hanoi_test(NAME [LINK ...] [RUNS ...]): this folder's doctest cases, as the program test_NAME.
# RUNS names the programs that they start.
function(hanoi_test name)
    cmake_parse_arguments(arg "" "" "LINK;RUNS" ${ARGN})
    hanoi_sources(sources .)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE hanoi_test_main hanoi_test_support ${arg_LINK})
    # Optimising doctest's macros takes far longer than running them.
    target_compile_options(test_${name} PRIVATE -O0)
    if(arg_RUNS)
        add_dependencies(test_${name} ${arg_RUNS})
    endif()
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# Adds each folder below this one that has a CMakeLists.txt, but for the ones named.
function(hanoi_add_folders_except)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list ${lists})
        cmake_path(GET list PARENT_PATH folder)
        if(NOT folder IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
