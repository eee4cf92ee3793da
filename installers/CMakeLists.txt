# What `cmake --install` puts in a prefix, by component: cli, tray and registry. app/library adds
# the components library and development.
set(app_id ai.monolex.MonoSurf)
set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${data}/doc/monosurf)
set(manuals ${CMAKE_INSTALL_MANDIR}/man1)
set(extension ${PROJECT_SOURCE_DIR}/extension)

# Builds what is installed, and no test.
add_custom_target(installable)
add_dependencies(installable monosurf monolex-native-host libmonosurf)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cli)
install(TARGETS monosurf monolex-native-host)
install(DIRECTORY ${extension} DESTINATION ${data}/monosurf PATTERN *.sh EXCLUDE)
install(FILES third-party.md ${PROJECT_SOURCE_DIR}/docs/install.md DESTINATION ${docs})
if(WIN32)
  add_dependencies(installable monosurf-link)
  install(TARGETS monosurf-link)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT monosurf.1 COMMAND monosurf docs man > monosurf.1 DEPENDS monosurf
    COMMENT "Writing the man page")
  add_custom_target(man-page ALL DEPENDS monosurf.1)
  add_dependencies(installable man-page)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/monosurf.1 man/monolex-native-host.1
    DESTINATION ${manuals})

  set(completion ${PROJECT_SOURCE_DIR}/engine/command/completion/monosurf)
  install(FILES ${completion}.bash DESTINATION ${data}/bash-completion/completions RENAME monosurf)
  install(FILES ${completion}.zsh DESTINATION ${data}/zsh/site-functions RENAME _monosurf)
  install(FILES ${completion}.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()

foreach(component tray registry)
  if(TARGET monosurf-${component})
    add_dependencies(installable monosurf-${component})
    install(TARGETS monosurf-${component} COMPONENT ${component})
    install(FILES man/monosurf-${component}.1 DESTINATION ${manuals} COMPONENT ${component})
  endif()
endforeach()

if(TARGET monosurf-tray AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tray)
  set(icons ${data}/icons/hicolor)
  install(FILES linux/${app_id}.desktop DESTINATION ${data}/applications)
  install(FILES linux/${app_id}.metainfo.xml DESTINATION ${data}/metainfo)
  install(FILES ${extension}/icons/icon.svg DESTINATION ${icons}/scalable/apps RENAME ${app_id}.svg)
  foreach(size 16 32 48 128)
    install(FILES ${extension}/icons/${size}.png
      DESTINATION ${icons}/${size}x${size}/apps RENAME ${app_id}.png)
  endforeach()
endif()
