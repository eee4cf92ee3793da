# Script: writes OUTPUT, a C table of FILES (paths under ROOT), for engine/base/resource.c.
list(SORT FILES)
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND arrays "static const char text${index}[] = \"${escaped}\";\n")
  string(APPEND rows "    {\"${path}\", text${index}, sizeof text${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/resource.h\"\n${arrays}"
  "const MsResource ms_resources[] = {\n${rows}    {0},\n};\n")
