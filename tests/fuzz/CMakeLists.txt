# With libFuzzer each target is a fuzzer. Otherwise it is a test that replays its corpus.
add_library(fuzz OBJECT fuzz.c)
target_include_directories(fuzz PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz PUBLIC engine)
if(MONOSURF_SANITIZE MATCHES "fuzzer")
  target_link_options(fuzz INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz PRIVATE replay.c)
endif()

file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} ${source})
  target_link_libraries(fuzz-${name} PRIVATE fuzz)
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME fuzz-${name} COMMAND fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  set_tests_properties(fuzz-${name} PROPERTIES
    ENVIRONMENT MONOSURF_HOME=${CMAKE_CURRENT_BINARY_DIR}/home-${name})
endforeach()

target_sources(fuzz-native-message PRIVATE
  ../../native-host/frame.c ../../native-host/request.c ../../native-host/target.c)
target_link_options(fuzz-native-message PRIVATE
  LINKER:--wrap=ms_store_open,--wrap=ms_store_close,--wrap=ms_site_domains)
target_link_libraries(fuzz-registry-request PRIVATE registry-routes)
