#pragma once

// One pixel, on the CPU and on the GPU alike. It follows one path of light backwards.

#include "kernels/workloads/raytrace/walk.cuh"

// The camera looks down by 30 degrees.
__device__ Line rayThrough(int column, int row, int edge) {
  float right = ((column + 0.5F) / edge - 0.5F) * 0.72F;
  float up = (0.5F - (row + 0.5F) / edge) * 0.72F;
  Line ray = {vectorOf(0.13F, 4.1F, 6.2F), unitOf(vectorOf(right, up * 0.866F - 0.5F, -up * 0.5F - 0.866F))};
  return ray;
}

__device__ Vector skyTowards(Vector direction) {
  return minus(vectorOf(0.75F, 0.85F, 0.95F), scaled(vectorOf(0.45F, 0.3F, 0.05F), fabsf(direction.y)));
}

__device__ Vector paintAt(Vector point, int material) {
  if (material == kClay) return vectorOf(0.85F, 0.25F, 0.08F);
  if (material != kFloor) return vectorOf(0.5F, 0.6F, 0.7F);
  bool dark = ((int)floorf(point.x) + (int)floorf(point.z)) % 2 != 0;
  return dark ? vectorOf(0.2F, 0.24F, 0.3F) : vectorOf(0.8F, 0.8F, 0.76F);
}

__device__ unsigned levelOf(float light) { return (unsigned)(255 * sqrtf(light)); }

__device__ unsigned pixelOf(Vector colour, int visits, bool hit) {
  unsigned work = visits / kVisitsPerLevel < kMostWork ? visits / kVisitsPerLevel : kMostWork;
  return levelOf(colour.x) | levelOf(colour.y) << 8 | levelOf(colour.z) << 16 | work << 24 |
         (hit ? 1U << 31 : 0);
}

// With 0 bounces there are only primary rays. From 1, also shadows, and that many reflections or refractions.
__device__ unsigned trace(const Fork* forks, const Facet* facets, int column, int row, int edge,
                          int bounces) {
  const Vector sun = vectorOf(-0.48F, 0.8F, 0.36F);
  const float lift = 1e-3F;  // A new ray starts this far off the surface, so that it misses that.
  Line ray = rayThrough(column, row, edge);
  Vector tint = vectorOf(1, 1, 1);
  int visits = 0;
  for (int bounce = 0;; ++bounce) {
    Find find = walk(ray, forks, facets, false);
    visits += find.visits;
    if (find.facet < 0) return pixelOf(times(tint, skyTowards(ray.direction)), visits, bounce > 0);

    Facet facet = facets[find.facet];
    Vector point = plus(ray.origin, scaled(ray.direction, find.away));
    Vector normal = unitOf(crossOf(facet.edge1, facet.edge2));
    bool inside = dotOf(normal, ray.direction) > 0;
    if (inside) normal = scaled(normal, -1);
    Vector above = plus(point, scaled(normal, lift));

    if (facet.material < kMirror || bounce == bounces) {
      float light = fmaxf(dotOf(normal, sun), 0.0F);
      if (bounces > 0 && light > 0) {
        Line towardsSun = {above, sun};
        Find shade = walk(towardsSun, forks, facets, true);
        visits += shade.visits;
        if (shade.facet >= 0) light = 0;
      }
      return pixelOf(scaled(times(tint, paintAt(point, facet.material)), 0.2F + 0.8F * light), visits, true);
    }

    float facing = -dotOf(normal, ray.direction);
    float ratio = inside ? 1.5F : 1 / 1.5F;
    float squared = 1 - ratio * ratio * (1 - facing * facing);
    if (facet.material == kGlass && squared > 0) {
      ray.origin = minus(point, scaled(normal, lift));
      ray.direction = plus(scaled(ray.direction, ratio), scaled(normal, ratio * facing - sqrtf(squared)));
      tint = times(tint, vectorOf(0.88F, 0.97F, 0.94F));
    } else {
      ray.origin = above;
      ray.direction = plus(ray.direction, scaled(normal, 2 * facing));
      tint = times(tint, vectorOf(0.92F, 0.86F, 0.7F));
    }
  }
}
