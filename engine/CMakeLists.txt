file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/engine/os/(posix|linux|macos|windows)/")

# Page scripts, migrations, bundled plugins, the manual and the extension are built into the programs.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  *.js *.sql *.bash *.zsh *.fish ../sites/*.js ../sites/*.json ../docs/*.md ../docs/*.json ../extension/*)
list(FILTER resources EXCLUDE REGEX "^extension/.*\\.md$")
list(REMOVE_ITEM resources docs/reference.md)
embed_resources(${resources})

# Each command/family/NAME.c defines ms_NAME_family, so a new family is one new file.
file(GLOB families CONFIGURE_DEPENDS command/family/*.c)
list(TRANSFORM families REPLACE ".*/([^/]+)\\.c$" "MS_FAMILY(\\1)")
list(TRANSFORM families REPLACE "-" "_")
list(JOIN families "\n" families)
file(CONFIGURE OUTPUT families.inc CONTENT "${families}\n")

add_library(engine STATIC ${sources} resources.c)
target_include_directories(engine PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(engine PUBLIC _GNU_SOURCE MS_VERSION="${PROJECT_VERSION}"
  MS_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")
target_link_libraries(engine PUBLIC PkgConfig::CORE ${CMAKE_DL_LIBS})

use_lazy_library(engine CURL libcurl>=7.77)
use_lazy_library(engine PSL libpsl)
use_lazy_library(engine SQLITE sqlite3>=3.35)
use_lazy_library(engine WEBSOCKETS libwebsockets)

if(WIN32)
  file(GLOB os_sources CONFIGURE_DEPENDS os/windows/*.c)
  include(os/windows/windows.cmake)
elseif(APPLE)
  file(GLOB os_sources CONFIGURE_DEPENDS os/posix/*.c os/macos/*.c)
else()
  file(GLOB os_sources CONFIGURE_DEPENDS os/posix/*.c os/linux/*.c)
  use_lazy_library(engine SECRET libsecret-1)
endif()
target_sources(engine PRIVATE ${os_sources})
