install(TARGETS hanoi hanoid)
install(FILES man/hanoi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES man/hanoid.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

# Not under doc/, which minimal systems leave out: the package copies one to make the first configuration.
file(GLOB examples CONFIGURE_DEPENDS ../config/*.yaml)
install(FILES ${examples} DESTINATION ${CMAKE_INSTALL_DATADIR}/hanoid/examples)

include(PlannerLibrary.cmake)
include(Debian.cmake)
