add_executable(cocl-generate expressions.cpp kernel.cpp main.cpp memory.cpp)

# Oclgrind runs barriers as a GPU would, and reports any that is divergent or missing. PoCL takes
# seconds to build each kernel, and gets most on one work-item, so it runs only the quick batches.
set(driver_main ${COCL_TEST_DRIVER})
set(judge oclgrind)
if(APPLE)
  set(judge ${COCL_TEST_DRIVER})
endif()
set(driver_unfolded ${judge})
set(driver_folded ${judge})
set(driver_vectors ${judge}+fold8)
set(environment_main COCL_NO_CACHE=1)
set(environment_folded COCL_WORK_GROUP_LIMIT=32)

# Adds tests that generate COUNT kernels, compile them, and run them in each mode.
function(add_batch name first_seed count)
  cmake_parse_arguments(PARSE_ARGV 3 batch "" "" "GENERATOR;MODES;CONFIGURATIONS")
  set(when "")
  set(modes ${batch_MODES})
  if(batch_CONFIGURATIONS)
    set(when CONFIGURATIONS ${batch_CONFIGURATIONS})
  else()
    list(APPEND modes main)
  endif()
  set(test generated/${name})
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name})

  add_test(NAME ${test}.generate ${when}
    COMMAND ${batch_GENERATOR} ${first_seed} ${count} ${program}.cu)
  add_test(NAME ${test}.compile ${when}
    COMMAND cocl -w -I ${CMAKE_CURRENT_SOURCE_DIR} ${program}.cu -o ${program})
  set_tests_properties(${test}.generate PROPERTIES FIXTURES_SETUP ${test}.cu)
  set_tests_properties(${test}.compile PROPERTIES
    FIXTURES_REQUIRED ${test}.cu FIXTURES_SETUP ${test})

  foreach(mode IN LISTS modes)
    add_test(NAME ${test}.${mode} ${when}
      COMMAND ${PROJECT_SOURCE_DIR}/tests/programs/run-program ${driver_${mode}} ${program})
    set_tests_properties(${test}.${mode} PROPERTIES FIXTURES_REQUIRED ${test} TIMEOUT 900
      SKIP_RETURN_CODE 77 ENVIRONMENT "${COCL_TEST_ENVIRONMENT};${environment_${mode}}")
  endforeach()
endfunction()

set(modes MODES unfolded folded vectors)
add_batch(quick 1000 8 GENERATOR cocl-generate ${modes})
add_batch(quick-no-sync 2000 6 GENERATOR cocl-generate --no-sync ${modes})
foreach(first_seed RANGE 0 950 50)
  add_batch(from-${first_seed} ${first_seed} 50 GENERATOR cocl-generate ${modes} CONFIGURATIONS all)
endforeach()
add_batch(flow 3200 50 GENERATOR cocl-generate --flow ${modes} CONFIGURATIONS all)
add_batch(roles 0 50 GENERATOR cocl-generate --roles ${modes} CONFIGURATIONS all)

if(NOT APPLE)
  set(csmith MODES unfolded vectors
    GENERATOR ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/csmith_kernels.py)
  add_batch(csmith-quick 178 5 ${csmith})
  foreach(first_seed RANGE 0 150 50)
    add_batch(csmith-from-${first_seed} ${first_seed} 50 ${csmith} CONFIGURATIONS all)
  endforeach()

  # These need the quirks uniform-joins and narrow-comparisons. Smaller kernels miss the faults.
  set(driver_intel intel)
  set(driver_rusticl rusticl)
  add_batch(seed-1044 1044 1 GENERATOR cocl-generate MODES intel CONFIGURATIONS all)
  add_batch(seed-1112 1112 1 GENERATOR cocl-generate MODES rusticl CONFIGURATIONS all)
endif()
