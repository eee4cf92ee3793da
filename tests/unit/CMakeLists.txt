file(GLOB tests CONFIGURE_DEPENDS test-*.c)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE engine)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # A fixed seed makes the property tests repeat exactly.
  add_test(NAME ${name} COMMAND ${name} --seed=R02S0123456789abcdef0123456789abcdef)
endforeach()
