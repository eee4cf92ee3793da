# Programs for the tests that run under wine: `./dev test windows`.
add_executable(test-windows test-windows.c)
add_executable(relay relay.c relay.rc)
target_link_libraries(test-windows PRIVATE engine crypt32 ws2_32)
target_link_libraries(relay PRIVATE engine ws2_32)
set_target_properties(test-windows relay PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
