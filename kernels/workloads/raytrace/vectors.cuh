#pragma once

typedef struct {
  float x, y, z;
} Vector;

__device__ Vector vectorOf(float x, float y, float z) {
  Vector v = {x, y, z};
  return v;
}

__device__ Vector plus(Vector a, Vector b) { return vectorOf(a.x + b.x, a.y + b.y, a.z + b.z); }
__device__ Vector minus(Vector a, Vector b) { return vectorOf(a.x - b.x, a.y - b.y, a.z - b.z); }
__device__ Vector times(Vector a, Vector b) { return vectorOf(a.x * b.x, a.y * b.y, a.z * b.z); }
__device__ Vector scaled(Vector a, float s) { return vectorOf(a.x * s, a.y * s, a.z * s); }
__device__ float dotOf(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ Vector unitOf(Vector a) { return scaled(a, 1 / sqrtf(dotOf(a, a))); }

__device__ Vector crossOf(Vector a, Vector b) {
  return vectorOf(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
