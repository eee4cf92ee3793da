include(CMakePackageConfigHelpers)

add_library(libmonosurf SHARED monosurf.c)
target_include_directories(libmonosurf PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(libmonosurf PRIVATE console)
if(APPLE)
  target_link_options(libmonosurf PRIVATE LINKER:-exported_symbol,_monosurf_*)
else()
  # A thread that reaps a child can outlast a call, so the code must never be unloaded.
  target_link_options(libmonosurf PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    $<$<NOT:$<PLATFORM_ID:Windows>>:LINKER:-z,nodelete>)
endif()
set_target_properties(libmonosurf PROPERTIES
  OUTPUT_NAME monosurf EXPORT_NAME monosurf
  VERSION ${PROJECT_VERSION} SOVERSION 0
  C_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(websurf example/websurf.c)
target_link_libraries(websurf PRIVATE libmonosurf)
set_target_properties(websurf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/MonoSurf)
file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(monosurf.pc.in monosurf.pc @ONLY)
write_basic_package_version_file(MonoSurfConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
install(TARGETS libmonosurf EXPORT MonoSurf
  LIBRARY COMPONENT library NAMELINK_COMPONENT development)
install(EXPORT MonoSurf NAMESPACE MonoSurf:: FILE MonoSurfConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/MonoSurfConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/monosurf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES include/monosurf.h TYPE INCLUDE)
