# What the engine needs on Windows, besides the sources of this folder.
target_compile_definitions(engine PUBLIC _WIN32_WINNT=0x0A00 _FILE_OFFSET_BITS=64)
target_link_libraries(engine PUBLIC ntdll)
target_sources(engine INTERFACE
  $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_LIST_DIR}/program.rc>)

add_executable(monosurf-link ${CMAKE_CURRENT_LIST_DIR}/link/main.c ${CMAKE_CURRENT_LIST_DIR}/program.rc)
target_link_options(monosurf-link PRIVATE -static)
