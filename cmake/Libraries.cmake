find_package(PkgConfig REQUIRED)

# Linked into every program.
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET glib-2.0>=2.68 libcjson libsodium)

# Sets `file` to the name that the system loads `library` by. `linked` is what a linker would take.
function(find_loadable_name file library linked folder)
  if(WIN32)
    execute_process(COMMAND ${CMAKE_DLLTOOL} --identify ${linked}
      OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  elseif(APPLE AND linked MATCHES "\\.tbd$")
    set(found /usr/lib/lib${library}.dylib)
  elseif(APPLE)
    # The install name: for Homebrew, a path that outlasts an upgrade of the library.
    execute_process(COMMAND otool -DX ${linked}
      OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "[^\n]+$" found "${found}")
  else()
    file(GLOB versions RELATIVE ${folder} ${folder}/lib${library}.so.*)
    list(FILTER versions INCLUDE REGEX "\\.so\\.[0-9]+$")
    list(SORT versions COMPARE NATURAL)
    list(GET versions -1 found)
  endif()
  set(${file} ${found} PARENT_SCOPE)
endfunction()

# Gives `target` the headers of a library that it loads on first use (engine/os/library.h), and
# defines MS_LIBRARY_<name> as the file to load. Linking them all would triple start-up time.
# Of several modules, the first that is found counts.
function(use_lazy_library target name)
  pkg_search_module(${name} REQUIRED ${ARGN})
  list(GET ${name}_LIBRARIES 0 library)
  list(GET ${name}_LINK_LIBRARIES 0 linked)
  find_loadable_name(file ${library} ${linked} "${${name}_LIBDIR}")
  # Through a search path, which the app bundle can point at its own copies.
  if(APPLE AND NOT file MATCHES "^/usr/lib/")
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME leaf)
    target_link_options(${target} PUBLIC LINKER:-rpath,${folder})
    set(file @rpath/${leaf})
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE MS_LIBRARY_${name}="${file}")
endfunction()
