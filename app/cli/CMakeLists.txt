add_executable(monosurf main.c console.c)
target_link_libraries(monosurf PRIVATE engine)
