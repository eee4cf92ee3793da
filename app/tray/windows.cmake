# The GTK that the Windows installer carries cannot read SVG, so the icons are embedded as PNG.
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
set(asset_folder ${CMAKE_CURRENT_BINARY_DIR}/assets)
set(icon_suffix .png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})

file(COPY assets DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
file(READ assets/assets.xml names)
string(REPLACE .svg .png names "${names}")
file(WRITE ${asset_folder}/assets.xml "${names}")

file(GLOB icons assets/*.svg)
foreach(icon IN LISTS icons)
  get_filename_component(name ${icon} NAME_WE)
  execute_process(COMMAND ${RSVG_CONVERT} --output ${asset_folder}/${name}.png ${icon}
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()
