# Runs at install time, since `cmake --install --prefix` decides only then where the program is.
# It also makes the template unit from hanoid.service, so that the two cannot drift apart.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH bin_folder BASE_DIRECTORY "${prefix}" NORMALIZE)
cmake_path(ABSOLUTE_PATH doc_folder BASE_DIRECTORY "${prefix}" NORMALIZE)
set(units "$ENV{DESTDIR}${prefix}/lib/systemd/system")

set(program "${bin_folder}/hanoid")
if(program MATCHES " ")
    set(program "\"${program}\"")
endif()
string(REPLACE " " "%%20" doc_folder "${doc_folder}")

file(READ "${unit_source}" unit)
string(REPLACE "/usr/bin/hanoid" "${program}" unit "${unit}")
string(REPLACE "/usr/share/doc/hanoid" "${doc_folder}" unit "${unit}")
file(WRITE "${units}/hanoid.service" "${unit}")

string(REPLACE "/etc/hanoid/hanoid.yaml" "/etc/hanoid/%i.yaml" unit "${unit}")
string(REGEX REPLACE "(StateDirectory|SyslogIdentifier)=hanoid" "\\0-%i" unit "${unit}")
string(REGEX REPLACE "Description=[^\n]*" "\\0 %i" unit "${unit}")
file(WRITE "${units}/hanoid@.service" "${unit}")
