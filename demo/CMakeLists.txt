# The web server behind `./dev demo`. It is never installed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(DEMO_GIO REQUIRED IMPORTED_TARGET gio-2.0)

add_executable(demo-server server.c)
target_link_libraries(demo-server PRIVATE PkgConfig::DEMO_GIO)
set_target_properties(demo-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
