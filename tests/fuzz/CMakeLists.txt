# Each target is built twice. replay-NAME runs the seeds as a quick test. fuzz-NAME is built only by
# tools/fuzz, with libFuzzer, and with its parser's sources compiled again under the sanitizers.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
add_library(cocl_replay STATIC replay.cpp)
add_library(cocl_libfuzzer_entry OBJECT EXCLUDE_FROM_ALL libfuzzer_entry.cpp)

# The arguments after the library, which supplies all else, are the parser's sources.
function(add_fuzz_target name library)
  add_executable(replay-${name} ${name}.cpp)
  target_link_libraries(replay-${name} PRIVATE cocl_replay ${library})
  add_test(NAME fuzz.${name} COMMAND replay-${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})

  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp ${sources})
  # clang-tidy is to check these sources as the usual build compiles them.
  set_target_properties(fuzz-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(fuzz-${name} PRIVATE ${sanitizers} -O0 -gline-tables-only)
  target_compile_definitions(fuzz-${name} PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(fuzz-${name} PRIVATE ${sanitizers})
  target_link_libraries(fuzz-${name} PRIVATE cocl_libfuzzer_entry ${library})
endfunction()

add_fuzz_target(cache_entry cocl_runtime_core runtime/cache/disk_cache.cpp)
add_fuzz_target(container cocl_interface
  translator/interface/cbor.cpp translator/interface/framing.cpp translator/interface/module*.cpp)
add_fuzz_target(kernel_file cocl_runtime_core
  runtime/debug/dump_header.cpp translator/interface/launch_plan.cpp)
add_fuzz_target(options_file cocl_driver cocl/driver/option*.cpp cocl/driver/toolkit_libraries.cpp)
add_fuzz_target(ptx cocl_translator translator/passes/lower_ptx.cpp translator/ptx/*.cpp)
add_fuzz_target(relocatable cocl_driver cocl/driver/relocatable.cpp)
target_precompile_headers(fuzz-ptx PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
