include(CheckCCompilerFlag)
include(CheckPIESupported)

add_compile_options(-fstack-protector-strong)
# MinGW keeps the checks in a library, which this option links.
add_link_options($<$<BOOL:${MINGW}>:-fstack-protector-strong>)
check_pie_supported()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_compile_options(-fstack-clash-protection)
  add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack)
  check_c_compiler_flag(-fcf-protection HAVE_CONTROL_FLOW_PROTECTION)
  add_compile_options($<$<BOOL:${HAVE_CONTROL_FLOW_PROTECTION}>:-fcf-protection>)
endif()

if(MONOSURF_SANITIZE)
  # Without _FORTIFY_SOURCE, whose checked functions the sanitizers do not see into.
  set(CMAKE_C_FLAGS_RELEASE "-Og -g1 -fno-omit-frame-pointer")
  add_compile_options(-fsanitize=${MONOSURF_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${MONOSURF_SANITIZE})
endif()
