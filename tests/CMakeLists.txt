file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(sf_test_support STATIC ${support})
target_include_directories(sf_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sf_test_support PUBLIC PkgConfig::CMOCKA sf_data)

target_compile_definitions(sf_test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PRIVATE PROGRAM="$<TARGET_FILE:scalefit>")
add_dependencies(sf_test_support scalefit)

# One program a file. Those in unit/MODULE see that module and what it uses; those in e2e run the
# real program, and compile what they need from plugins/.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/*.c e2e/*.c)
foreach(source IN LISTS tests)
  string(REGEX MATCH "([^/]+)/([^/]+)\\.c$" _ ${source})
  set(group ${CMAKE_MATCH_1})
  set(name ${group}_${CMAKE_MATCH_2})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sf_test_support $<TARGET_NAME_IF_EXISTS:sf_${group}>)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT G_SLICE=always-malloc TIMEOUT 600)
endforeach()
