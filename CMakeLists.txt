cmake_minimum_required(VERSION 3.20)
project(MonoSurf VERSION 0.1.0 LANGUAGES C)

option(MONOSURF_WERROR "Treat compiler warnings as errors" OFF)
set(MONOSURF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -D_FORTIFY_SOURCE=2")
# The engine goes into the shared library too.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(
  -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes -Wmissing-prototypes
  -Wno-missing-field-initializers
  $<$<BOOL:${MONOSURF_WERROR}>:-Werror>)

include(cmake/Hardening.cmake)
include(cmake/Libraries.cmake)
include(cmake/Resources.cmake)
include(CTest)
include(GNUInstallDirs)

add_subdirectory(engine)
if(MONOSURF_SANITIZE MATCHES thread)
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  target_sources(engine INTERFACE $<${is_program}:${PROJECT_SOURCE_DIR}/tests/sanitizers/glib-order.c>)
endif()

file(GLOB parts CONFIGURE_DEPENDS
  app/*/CMakeLists.txt native-host/CMakeLists.txt demo/CMakeLists.txt)
foreach(part IN LISTS parts)
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(installers)

if(BUILD_TESTING)
  add_subdirectory(tests/unit)
  if(MONOSURF_SANITIZE)
    add_subdirectory(tests/fuzz)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(tests/e2e/tray/support)
  endif()
  if(WIN32 AND CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/windows)
  endif()
endif()
