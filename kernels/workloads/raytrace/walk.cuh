#pragma once

// Finds what a ray hits, by walking a hierarchy of boxes. Rays that take different ways through it make the
// threads of a warp wait for each other.

#include "kernels/workloads/raytrace/vectors.cuh"

enum { kFloor, kClay, kMirror, kGlass };

typedef struct __align__(16) {
  Vector corner, edge1, edge2;
  unsigned char material;
} Facet;

typedef struct {
  Vector low, high;
} Bounds;

// A fork holds its children's boxes, so that one visit tests both. A child below 0 is a leaf: ~child is the
// first of its two facets.
typedef struct __align__(16) {
  Bounds boxes[2];
  int children[2];
} Fork;

typedef struct {
  Vector origin, direction;
} Line;

typedef struct {
  float away;
  int facet;  // -1 for none.
  int visits;
} Find;

// Moller and Trumbore's test. It moves the find to this facet, if the ray meets that first.
__device__ Find tryFacet(Line ray, const Facet* facets, int index, Find find) {
  Facet facet = facets[index];
  Vector p = crossOf(ray.direction, facet.edge2);
  float inverse = 1 / dotOf(facet.edge1, p);
  Vector s = minus(ray.origin, facet.corner);
  Vector q = crossOf(s, facet.edge1);
  float u = dotOf(s, p) * inverse;
  float v = dotOf(ray.direction, q) * inverse;
  float away = dotOf(facet.edge2, q) * inverse;
  if (u >= 0 && v >= 0 && u + v <= 1 && away > 0 && away < find.away) {
    find.away = away;
    find.facet = index;
  }
  return find;
}

// How far away a ray enters a box, or infinity.
__device__ float entryInto(Bounds box, Vector inverse, Vector shift, float limit) {
  Vector a = minus(times(box.low, inverse), shift);
  Vector b = minus(times(box.high, inverse), shift);
  float in = fmaxf(fmaxf(fminf(a.x, b.x), fminf(a.y, b.y)), fmaxf(fminf(a.z, b.z), 0.0F));
  float out = fminf(fminf(fmaxf(a.x, b.x), fmaxf(a.y, b.y)), fminf(fmaxf(a.z, b.z), limit));
  return in <= out ? in : INFINITY;
}

__device__ float inverseOf(float value) { return 1 / (fabsf(value) > 1e-12F ? value : 1e-12F); }

// The nearest hit, or for a shadow the first one found.
__device__ Find walk(Line ray, const Fork* forks, const Facet* facets, bool shadow) {
  const int done = -0x7FFFFFFF;
  Vector inverse =
      vectorOf(inverseOf(ray.direction.x), inverseOf(ray.direction.y), inverseOf(ray.direction.z));
  Vector shift = times(ray.origin, inverse);
  Find find = {1e30F, -1, 0};
  int waiting[kDeepestTree];
  int depth = 0;
  int next = 0;
  while (next != done) {
    // Down to the next leaf, by the nearer child first.
    while (next >= 0) {
      Fork node = forks[next];
      float first = entryInto(node.boxes[0], inverse, shift, find.away);
      float second = entryInto(node.boxes[1], inverse, shift, find.away);
      ++find.visits;
      if (fminf(first, second) == INFINITY) {
        next = depth > 0 ? waiting[--depth] : done;
      } else {
        next = second < first ? node.children[1] : node.children[0];
        if (fmaxf(first, second) != INFINITY)
          waiting[depth++] = second < first ? node.children[0] : node.children[1];
      }
    }
    if (next == done) break;
    ++find.visits;
    find = tryFacet(ray, facets, ~next, find);
    find = tryFacet(ray, facets, ~next + 1, find);
    if (shadow && find.facet >= 0) break;
    next = depth > 0 ? waiting[--depth] : done;
  }
  return find;
}
