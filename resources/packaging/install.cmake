include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(resources ${PROJECT_SOURCE_DIR}/resources)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/indt)

install(TARGETS indt)
install(FILES ${resources}/packaging/indt.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/packaging/indt.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${resources}/icons/indt.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ${resources}/docs ${resources}/samples ${resources}/example ${resources}/python DESTINATION ${CMAKE_INSTALL_DATADIR}/indt
        PATTERN __pycache__ EXCLUDE)
install(FILES ${resources}/packaging/copyright TYPE DOC)
# These are compiled in, so no package of theirs brings their notices along.
install(FILES /usr/share/doc/libcli11-dev/copyright TYPE DOC RENAME copyright.cli11 OPTIONAL)
install(FILES /usr/share/doc/libeigen3-dev/copyright TYPE DOC RENAME copyright.eigen OPTIONAL)
install(FILES /usr/share/doc/nlohmann-json3-dev/copyright TYPE DOC RENAME copyright.json OPTIONAL)

install(TARGETS indt_engine EXPORT indt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/public/indt TYPE INCLUDE)
install(EXPORT indt NAMESPACE indt:: FILE indtConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(indtConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/indtConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The indt developers")
set(CPACK_PACKAGE_DESCRIPTION "Trains a random forest, stores each tree in small sine networks,\nand compares the trees with those decoded from the networks.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also runs ldconfig on installation
# Loaded at run time, where the scan of linked libraries cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-wqy-microhei | fonts-noto-cjk, shared-mime-info")
include(CPack)
