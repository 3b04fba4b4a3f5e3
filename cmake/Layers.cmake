# Makes a folder a library, named for its last part. It finds its own headers, and those of the
# layers that it USES, through links in the build folder and in no other way. So a wrong include
# fails the build. Sources that match EXCEPT are left out.
function(add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" EXCEPT USES)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.c)
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCEPT})
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${layer_USES})

  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${root})
endfunction()
