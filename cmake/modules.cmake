# sf_module(NAME [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the library sf_NAME from the C files of the current folder. Its headers are included as
# "NAME/file.h" through a link that only its dependants can see, so a wrong include fails to build.
function(sf_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  set(root ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  add_library(sf_${name} STATIC ${sources})
  target_include_directories(sf_${name} PUBLIC ${root})
  target_link_libraries(sf_${name} ${ARGN})
endfunction()

# sf_embed(TARGET SYMBOL files...)
#
# Adds `const SfEmbedded SYMBOL[]` (base/embedded.h), holding the text of the files, to TARGET.
function(sf_embed target symbol)
  set(texts "")
  set(rows "")
  foreach(path IN LISTS ARGN)
    get_filename_component(path ${path} ABSOLUTE)
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER "text_${name}" text)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND texts "static const unsigned char ${text}[] = {${bytes}0};\n")
    string(APPEND rows "{\"${name}\", (const char *)${text}},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
       "#include \"base/embedded.h\"\n${texts}const SfEmbedded ${symbol}[] = {\n${rows}{0, 0}};\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
