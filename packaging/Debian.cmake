set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hanoid maintainers")
set(CPACK_STRIP_FILES ON)
# With DESTDIR the install scripts see the real prefix, which they write into the units.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"A daemon that plans shortest solutions and plays them on a Dobot Magician, a
Grbl or Marlin machine, a uArm Swift Pro or a simulated arm, for clients on a
TCP port and a web page. It comes with a command-line tool and the planner as
a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The service user is made by systemd-sysusers, and the unit reloads with procps's kill.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "procps, systemd | systemd-standalone-sysusers | systemd-sysusers")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, udev")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
