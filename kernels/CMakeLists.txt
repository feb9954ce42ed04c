file(GLOB contract_sources CONFIGURE_DEPENDS contract/*.cpp)
add_library(breakeven_contract STATIC ${contract_sources})
target_link_libraries(breakeven_contract PUBLIC breakeven_core TBB::tbb)

# Each workload's folder has a workload.cpp, and a cpu.cpp and a gpu.cu where it runs.
file(GLOB host_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(FILTER host_sources EXCLUDE REGEX "^(contract|cpu|cuda)/|/cpu.cpp$")
add_library(breakeven_kernels STATIC ${host_sources})
target_link_libraries(breakeven_kernels PUBLIC breakeven_contract PRIVATE Eigen3::Eigen tinyobjloader::tinyobjloader)
target_compile_definitions(breakeven_kernels PRIVATE BREAKEVEN_MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")

function(breakeven_module name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE breakeven_contract)
  add_dependencies(breakeven_kernels ${name})
  install(TARGETS ${name} DESTINATION lib/breakeven)
endfunction()

# One module for each level of vector instructions. In a single binary, the linker could give an old CPU
# a new level's copy of an inline function.
set(levels baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC AND NOT BREAKEVEN_SANITIZE)
  list(APPEND levels x86-64-v3 x86-64-v4)
  target_compile_definitions(breakeven_kernels PRIVATE BREAKEVEN_X86_MODULES)
endif()
file(GLOB cpu_sources CONFIGURE_DEPENDS cpu/*.cpp */cpu.cpp)
foreach(level IN LISTS levels)
  breakeven_module(cpu-${level} ${cpu_sources})
  target_link_libraries(cpu-${level} PRIVATE Eigen3::Eigen)
  # gcc warns of its own intrinsics once Eigen has inlined them.
  target_compile_options(cpu-${level} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-ffp-contract=fast -Wno-maybe-uninitialized -Wno-uninitialized>)
  if(NOT level STREQUAL baseline)
    target_compile_options(cpu-${level} PRIVATE -march=${level} -mtune=generic)
  endif()
endforeach()

if(BREAKEVEN_CUDA)
  file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.cpp */*.cu)
  # The tests link the same objects into a module that injects faults.
  add_library(breakeven_cuda OBJECT ${cuda_sources})
  set_target_properties(breakeven_cuda PROPERTIES CUDA_STANDARD 20 CUDA_VISIBILITY_PRESET hidden)
  target_compile_options(breakeven_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo --expt-relaxed-constexpr>)
  target_link_libraries(breakeven_cuda PUBLIC breakeven_contract CUDA::cudart_static)
  breakeven_module(cuda)
  target_link_libraries(cuda PRIVATE breakeven_cuda)
endif()
