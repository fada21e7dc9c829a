# What `cmake --install` and CPack deliver (docs/embedding.md).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
foreach(kind static shared)
  install(TARGETS scree_${kind} scree_c_${kind} scree_occlusion_${kind} scree_occlusion_c_${kind}
    EXPORT scree-${kind} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT scree-${kind} NAMESPACE scree:: DESTINATION ${config})
endforeach()
write_basic_package_version_file(scree-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(scree-config.cmake.in scree-config.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/scree-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/scree-config-version.cmake DESTINATION ${config})
if(SCREE_SYSTEM_LIBRARIES)
  install(FILES ${PROJECT_SOURCE_DIR}/cmake/ScreeDependencies.cmake DESTINATION ${config})
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/scree TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/shaders/scree_occlusion.glsl DESTINATION ${CMAKE_INSTALL_DATADIR}/scree)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

# The licences of the code that is compiled into the libraries.
install(FILES ${box2d_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME box2d.txt)
get_target_property(dependencies scree_static SCREE_DEPENDENCIES)
foreach(name IN LISTS dependencies)
  get_target_property(licence scree::needs_${name} SCREE_LICENCE)
  if(licence)
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name}.txt)
  endif()
endforeach()

# Its paths are relative to the file, so that the installed tree can be moved.
function(scree_install_pkg_config file description)
  set(private "")
  if(SCREE_SYSTEM_LIBRARIES)
    get_target_property(dependencies ${file}_static SCREE_DEPENDENCIES)
    foreach(name IN LISTS dependencies)
      list(APPEND private ${scree_${name}_LIBRARIES})
    endforeach()
  endif()
  list(APPEND private ${SCREE_CXX_RUNTIME})
  list(TRANSFORM private PREPEND -l REGEX "^[^-/]")
  list(JOIN private " " private)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH includes ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(scree.pc.in ${file}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
scree_install_pkg_config(scree "${PROJECT_DESCRIPTION}")
scree_install_pkg_config(scree_occlusion "3D particles that a depth map stops")

if(SCREE_BUILD_APPS)
  foreach(program scree_cli scree_sandbox)
    get_target_property(name ${program} OUTPUT_NAME)
    if(BUILD_SHARED_LIBS)
      set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
    endif()
    add_custom_command(OUTPUT ${name}.1
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
        -DOUTPUT=${name}.1 -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
      DEPENDS ${program} ManPage.cmake VERBATIM)
    add_custom_target(${program}_manual ALL DEPENDS ${name}.1)
    install(TARGETS ${program})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash RENAME ${name}
      DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Scree maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "Falling sand, liquids, fire, pressure and pixel rigid bodies for games, and 3D\n\
particles that a depth map stops: the libraries, their headers, a command and a sandbox.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  if(SCREE_SYSTEM_LIBRARIES)
    # For linking the static libraries.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libhwy-dev, libpng-dev, libsqlite3-dev, \
libtomlplusplus-dev, libxxhash-dev, libzstd-dev, pkg-config")
  endif()
  include(CPack)
endif()
