find_package(PkgConfig REQUIRED)

# Linked into every program.
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET glib-2.0>=2.68 libcjson libsodium)

# Gives `target` the headers of a library that it loads on first use (engine/os/library.h), and
# defines MS_LIBRARY_<name> as the file to load. Linking them all would triple start-up time.
function(use_lazy_library target name module)
  pkg_check_modules(${name} REQUIRED ${module})
  list(GET ${name}_LIBRARIES 0 library)
  pkg_get_variable(folder ${module} libdir)
  file(GLOB versions RELATIVE ${folder} ${folder}/lib${library}.so.*)
  list(FILTER versions INCLUDE REGEX "\\.so\\.[0-9]+$")
  list(SORT versions COMPARE NATURAL)
  list(GET versions -1 soname)
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE MS_LIBRARY_${name}="${soname}")
endfunction()
