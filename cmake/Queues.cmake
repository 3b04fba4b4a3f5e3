# Compiles a queue with the search loops, as kernels/search/unit.c describes. LIST names a variable
# to which its line for a table is added.
function(add_queue target name file)
  cmake_parse_arguments(PARSE_ARGV 3 queue "" LIST "")
  string(MAKE_C_IDENTIFIER "queue_of_${name}" symbol)
  get_filename_component(extension ${file} LAST_EXT)
  set(unit ${PROJECT_BINARY_DIR}/generated/unit_${symbol}${extension})
  file(CONFIGURE OUTPUT ${unit} CONTENT "#define QUEUE_FILE \"${PROJECT_SOURCE_DIR}/${file}\"
#define QUEUE_NAME \"${name}\"
#define QUEUE_SYMBOL ${symbol}
#include \"kernels/search/unit.c\" // NOLINT(bugprone-suspicious-include)
")
  target_sources(${target} PRIVATE ${unit})
  if(queue_LIST)
    set(${queue_LIST} "${${queue_LIST}} QUEUE(${symbol})" PARENT_SCOPE)
  endif()
endfunction()
