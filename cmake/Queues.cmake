# Compiles a queue with the search loops, as kernels/search/unit.c describes.
function(add_queue name file)
  string(MAKE_C_IDENTIFIER "queue_of_${name}" symbol)
  get_filename_component(extension ${file} LAST_EXT)
  set(unit ${PROJECT_BINARY_DIR}/generated/unit_${symbol}${extension})
  file(CONFIGURE OUTPUT ${unit} CONTENT "#define QUEUE_FILE \"${PROJECT_SOURCE_DIR}/${file}\"
#define QUEUE_NAME \"${name}\"
#define QUEUE_SYMBOL ${symbol}
#include \"kernels/search/unit.c\" // NOLINT(bugprone-suspicious-include)
")
  target_sources(engine PRIVATE ${unit})
  if("LISTED" IN_LIST ARGN)
    set(queue_list "${queue_list}QUEUE(${symbol})\n" PARENT_SCOPE)
  endif()
endfunction()

function(write_lists)
  file(CONFIGURE OUTPUT generated/queue_list.h CONTENT "${queue_list}")
  file(CONFIGURE OUTPUT generated/peer_list.h CONTENT "#define EACH_PEER(KERNEL) ${peer_list}\n")
endfunction()
