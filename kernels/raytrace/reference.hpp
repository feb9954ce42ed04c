#pragma once

#include "kernels/contract/team.hpp"
#include "kernels/raytrace/scene.hpp"
#include "kernels/raytrace/tracer.hpp"

namespace breakeven::raytrace {

/// Traces a sample of the pixels again, in double precision and without the hierarchy. Throws WrongResult.
void checkImage(const Scene& scene, const Camera& camera, const std::uint32_t* image, const Team& team);

}  // namespace breakeven::raytrace
