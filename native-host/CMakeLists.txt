add_executable(monolex-native-host frame.c main.c request.c target.c)
target_link_libraries(monolex-native-host PRIVATE engine)
