file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(monosurf ${sources})
target_link_libraries(monosurf PRIVATE engine)
use_lazy_library(monosurf CURSES ncursesw)
