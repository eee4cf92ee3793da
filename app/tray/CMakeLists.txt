pkg_check_modules(GTK IMPORTED_TARGET gtk+-3.0>=3.24)
if(NOT GTK_FOUND)
  message(STATUS "No GTK 3, so monosurf-tray is not built")
  return()
endif()
pkg_check_modules(INDICATOR IMPORTED_TARGET ayatana-appindicator3-0.1)
pkg_get_variable(compile_resources gio-2.0 glib_compile_resources)

set(asset_folder ${CMAKE_CURRENT_SOURCE_DIR}/assets)
set(icon_suffix .svg)
file(GLOB assets CONFIGURE_DEPENDS assets/*)
if(WIN32)
  include(windows.cmake)
endif()
add_custom_command(
  OUTPUT assets.c
  COMMAND ${compile_resources} --generate-source --target=assets.c
          --sourcedir=${asset_folder} ${asset_folder}/assets.xml
  DEPENDS ${assets}
  COMMENT "Embedding the tray's icons and style"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c model/*.c dialog/*.c window/*.c)
add_executable(monosurf-tray WIN32 ${sources} assets.c)
target_include_directories(monosurf-tray PRIVATE .)
target_compile_definitions(monosurf-tray PRIVATE ICON_SUFFIX="${icon_suffix}")
target_link_libraries(monosurf-tray PRIVATE engine PkgConfig::GTK)

if(INDICATOR_FOUND)
  target_sources(monosurf-tray PRIVATE icon/indicator.c)
  target_link_libraries(monosurf-tray PRIVATE PkgConfig::INDICATOR)
else()
  target_sources(monosurf-tray PRIVATE icon/status-icon.c)
endif()
