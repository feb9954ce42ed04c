#include "kernels/harness/workload.hpp"

#include "kernels/workloads/raytrace/reference.hpp"

namespace breakeven::raytrace {
namespace {

constexpr Index kUsualTriangles = 100'000;

Plan plan(const Settings& settings) {
  const Index edge = number(settings, "size");
  if (!choice(settings, "mesh").empty() && number(settings, "triangles") != kUsualTriangles) {
    throw InputError{"triangles is for the generated scene, and a mesh brings its own"};
  }
  const Index triangles = triangleCount(settings);
  return {.buffers = {{Access::In, Element::Byte, (triangles / 2) - 1, sizeof(Node)},
                      {Access::In, Element::Byte, triangles, sizeof(Triangle)},
                      {Access::Out, Element::Colour, edge, edge, Split::Rows}},
          .rows = edge,
          .grain = 256,
          .operations = static_cast<double>(edge * edge),
          .unit = "ray",
          .weight = 20'000};
}

Filler filler(const Job& job) {
  const auto scene = sceneOf(job.settings);
  if (std::ssize(scene->triangles) != job.plan.buffers[kTriangles].rows)
    throw Unavailable{"the mesh changed during the sweep"};
  return [scene](std::size_t buffer, Range bytes, std::byte* memory) {
    const auto nodes = std::as_bytes(std::span{scene->nodes});
    const auto triangles = std::as_bytes(std::span{scene->triangles});
    const std::span<const std::byte> all = buffer == kNodes ? nodes : triangles;
    // The buffer has room for the most nodes that a hierarchy can have.
    const Index count = std::min(bytes.end(), std::ssize(all)) - bytes.first;
    if (count > 0) std::copy_n(all.begin() + bytes.first, count, memory);
  };
}

void demand(const Job& job, Demand& asks) {
  asks.threads = job.plan.operations;
  asks.blockThreads = kBlockThreads;
  asks.uneven = true;
  const bool scattered = job.variant == "scattered";
  if (scattered) {
    // Primary rays differ far less than their bounces do.
    asks.cureHelps = number(job.settings, "bounces") > 0 || job.plan.rows > 768;
    asks.mistake = {
        .cause = Cause::Divergence,
        .what = "its threads diverge: a warp's rays take different ways, and all wait for the slowest",
        .excuse =
            "A call then lasts as long as its slowest warp. Scattering deals the slow rays out "
            "among the warps, so here it costs little, and can even help."};
  }
  const Index block = number(job.settings, "block");
  const bool usualBlock = block == 0 || (block >= 64 && block <= 256);
  if (number(job.settings, "grid") > 0 || !usualBlock) asks.beyondModel = "rays in this launch shape";
  if (job.plan.rows < 8) asks.beyondModel = "images of under 8 by 8 pixels";
  if (number(job.settings, "bounces") != 4 || number(job.settings, "triangles") != kUsualTriangles)
    asks.beyondModel = "rays through another scene";
}

void check(const Job& job, const Piece& host, const Team& team) {
  const Camera camera{static_cast<int>(job.plan.rows), static_cast<int>(number(job.settings, "bounces"))};
  checkImage(*sceneOf(job.settings), camera, host.data<std::uint32_t>(kImage), team);
}

std::vector<Picture> pictures(const Job& job, const Piece& host) {
  const std::span image{host.data<std::uint32_t>(kImage),
                        static_cast<std::size_t>(job.plan.rows * job.plan.rows)};
  const double hits = 100.0 * static_cast<double>(std::ranges::count_if(image, Pixel::hit)) /
                      static_cast<double>(image.size());
  const auto edge = static_cast<int>(job.plan.rows);
  Picture colours{fmt::format("{} triangles; {:.0f}% of the primary rays hit",
                              formatCount(static_cast<double>(job.plan.buffers[kTriangles].rows)), hits),
                  edge};
  Picture work{"Nodes and leaves visited for each pixel", edge};
  for (const std::uint32_t pixel : image) {
    colours.values.push_back((Pixel::channel(pixel, 0) << 16) | (Pixel::channel(pixel, 1) << 8) |
                             Pixel::channel(pixel, 2));
    work.values.push_back(Pixel::work(pixel) * kVisitsPerLevel);
  }
  work.heatMap = true;
  return {colours, work};
}

}  // namespace

Workload workload() {
  const std::vector<Parameter> parameters{
      sizeParameter("Image edge", "The image has n by n pixels, with one primary ray each.", 512, 1 << 15),
      {.id = "triangles",
       .label = "Triangles",
       .help = "In the generated scene; an even number from 4.",
       .initial = kUsualTriangles,
       .offered = numbers({1000, 100'000, 1'000'000}),
       .most = kMostTriangles,
       .folded = true},
      {.id = "bounces",
       .label = "Bounces",
       .help = "The most reflections and refractions. With none, there are no shadow rays either.",
       .initial = Index{4},
       .offered = numbers({0, 1, 4, 16}),
       .most = 64,
       .zeroWord = "none"},
      {.id = "mesh",
       .label = "Mesh",
       .help = "A Wavefront OBJ file to trace in place of the spheres.",
       .kind = Parameter::Kind::File,
       .initial = ""}};
  return {
      .info =
          {.id = "raytrace",
           .title = "Ray tracer",
           .group = "Applications",
           .formula = "one ray a pixel, through a BVH",
           .summary = "The 32 threads of a warp move in step, so all wait for the slowest ray. Neighbouring "
                      "rays take "
                      "the same way through the scene; scattered ones diverge.",
           .parameters = withCommonParameters(parameters, launchShapeParameters()),
           .sizePhrase = "edge = {}",
           .sizes = {8, 1024},
           .routes = allRoutes(),
           .variants = {{"scattered", "scattered rays", gpuRoutes(), ""}},
           .defaultPaths = usualPaths(),
           .demos = {{"divergence",
                      "Divergence",
                      "The same picture, with neighbouring threads on neighbouring or on scattered pixels.",
                      {16, 2048},
                      {},
                      {{Route::CpuParallel}, {Route::GpuResident}, {Route::GpuResident, "scattered"}},
                      "size",
                      1024,
                      Comparison{Path{Route::GpuResident, "scattered"}, {Route::GpuResident}}}},
           .pictureSize = 480,
           .bestKernel = "coherent rays"},
      .plan = plan,
      .check = check,
      .demand = demand,
      .filler = filler,
      .pictures = pictures,
      .signature = {
          "const Fork* forks, const Facet* facets, unsigned* band, int edge, int bounces, int top, int rows",
          {"bounces"}}};
}

}  // namespace breakeven::raytrace
