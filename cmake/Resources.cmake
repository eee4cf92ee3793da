# Generates resources.c in the current build folder, from files named relative to the project.
function(embed_resources)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT resources.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${ARGN}" -DOUTPUT=resources.c
            -P ${script}
    DEPENDS ${paths} ${script}
    VERBATIM)
endfunction()
