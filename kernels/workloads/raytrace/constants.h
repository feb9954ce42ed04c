#pragma once

// The most nodes that wait while a ray walks down the hierarchy.
enum { kDeepestTree = 64 };

// A pixel has eight bits each of red, green and blue, then 7 for the work, and the highest for a hit by the
// primary ray. The most work is one short of all ones, which is poison.
enum { kVisitsPerLevel = 3, kMostWork = 126 };
