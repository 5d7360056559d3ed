# What the translator and the runtime share. It must stay free of LLVM.
find_package(nlohmann_json 3.9 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(cocl_interface STATIC cbor.cpp framing.cpp hash.cpp launch_plan.cpp module.cpp
  module_text.cpp profile.cpp request.cpp)
target_include_directories(cocl_interface SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(cocl_interface PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cocl_interface PROPERTIES CXX_VISIBILITY_PRESET hidden)
