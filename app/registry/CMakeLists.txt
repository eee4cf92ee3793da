# A server, written for POSIX.
if(WIN32)
  return()
endif()
pkg_check_modules(HTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)

# These take the place of the engine's resources, none of which the server needs.
file(GLOB migrations CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} migrations/*.sql)
embed_resources(${migrations})

# What answers a request, which the fuzzer links too.
add_library(registry-routes OBJECT access.c cache.c catalogue.c jwt.c routes.c resources.c)
target_link_libraries(registry-routes PUBLIC engine PkgConfig::HTTPD)

add_executable(monosurf-registry folder.c main.c publishers.c server.c serving.c)
target_link_libraries(monosurf-registry PRIVATE registry-routes console)
