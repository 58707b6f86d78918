install(FILES hanoid.sysusers DESTINATION lib/sysusers.d RENAME hanoid.conf)
install(FILES 70-hanoid.rules DESTINATION lib/udev/rules.d)

install(FILES hanoid.service DESTINATION lib/systemd/system)
install(FILES hanoid.service DESTINATION lib/systemd/system RENAME hanoid@.service)
install(CODE "
    set(unit_source \"${CMAKE_CURRENT_SOURCE_DIR}/hanoid.service\")
    set(bin_folder \"${CMAKE_INSTALL_BINDIR}\")
    set(doc_folder \"${CMAKE_INSTALL_DOCDIR}\")")
install(SCRIPT FinishUnits.cmake)
