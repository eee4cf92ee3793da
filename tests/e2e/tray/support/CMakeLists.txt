add_library(late-questions MODULE late-questions.c)
target_link_libraries(late-questions PRIVATE PkgConfig::CORE)
set_target_properties(late-questions PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
