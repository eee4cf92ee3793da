# All but main.c is shared with the library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(console STATIC ${sources})
target_include_directories(console PUBLIC .)
target_link_libraries(console PUBLIC engine)
use_lazy_library(console CURSES ncursesw pdcurses)

add_executable(monosurf main.c)
target_link_libraries(monosurf PRIVATE console)
