#pragma once

#include "kernels/contract/team.hpp"
#include "kernels/workloads/raytrace/exact_tracer.hpp"
#include "kernels/workloads/raytrace/scene.hpp"

namespace breakeven::raytrace {

/// Traces a sample of the pixels again, in double precision and without the hierarchy. Throws WrongResult.
void checkImage(const Scene& scene, const Camera& camera, const std::uint32_t* image, const Team& team);

}  // namespace breakeven::raytrace
