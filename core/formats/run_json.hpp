#pragma once

// The JSON form of each part of a run.

#include "core/base/json.hpp"
#include "core/model/run.hpp"

namespace breakeven {

inline void parseInto(std::string_view text, Path& path) { path = parsePath(text); }

void fieldsOf(CpuInfo& cpu, auto&& field) {
  field("name", cpu.name, kRequired);
  field("threads", cpu.threads, kRequired);
  field("instructions", cpu.instructions);
  field("cache_bytes", cpu.cacheBytes);
  field("all_cache_bytes", cpu.allCacheBytes);
  field("ram_bytes", cpu.ramBytes);
}

void fieldsOf(Roofs& roofs, auto&& field) {
  field("memory_bytes_per_s", roofs.memory);
  field("f32_flop_per_s", roofs.f32);
  field("f64_flop_per_s", roofs.f64);
  field("bus_bytes_per_s", roofs.bus);
  field("l1_bytes_per_s", roofs.l1);
}

void fieldsOf(GpuInfo& gpu, auto&& field) {
  field("name", gpu.name, kRequired);
  field("kind", gpu.kind);
  field("opencl_driver", gpu.openClDriver);
  field("compute_capability", gpu.computeCapability);
  field("cuda_version", gpu.cudaVersion);
  field("multiprocessors", gpu.multiprocessors);
  field("vram_bytes", gpu.vramBytes);
  field("l2_bytes", gpu.l2Bytes);
  field("rated_roofs", gpu.ratedRoofs);
}

void fieldsOf(OneOff& cost, auto&& field) {
  field("what", cost.what, kRequired);
  field("seconds", cost.seconds, kRequired);
}

void fieldsOf(OpenClDevice& device, auto&& field) {
  field("name", device.name, kRequired);
  field("kind", device.kind);
  field("vendor", device.vendor);
}

void fieldsOf(OpenClOffer& offer, auto&& field) {
  field("devices", offer.devices);
  field("advice", offer.advice);
}

void fieldsOf(Machine& machine, auto&& field) {
  field("id", machine.id, kRequired);
  field("date", machine.date);
  field("cpu", machine.cpu, kRequired);
  field("gpu", machine.gpu);
  field("one_offs", machine.oneOffs);
  field("cpu_roofs", machine.cpuRoofs);
  field("gpu_roofs", machine.gpuRoofs);
  field("cards", machine.cards);
  field("opencl", machine.openCl);
}

void fieldsOf(Timing& timing, auto&& field) {
  field("median_s", timing.median, kRequired);
  field("low_s", timing.low, kRequired);
  field("high_s", timing.high, kRequired);
  field("samples", timing.samples, kRequired);
}

void fieldsOf(Round& round, auto&& field) {
  field("at_s", round.at);
  field("median_s", round.median, kRequired);
  field("samples", round.samples);
  field("lost_cores", round.lostCores);
  field("reference_s", round.reference);
  field("busy", round.busy);
}

void fieldsOf(Phases& phases, auto&& field) {
  for (const Phase phase : allOf<Phase>()) field(std::string{id(phase)} + "_s", phases[phase]);
  field("overlapped", phases.overlapped);
}

void fieldsOf(Work& work, auto&& field) {
  field("operations", work.operations);
  field("traffic_bytes", work.traffic);
  field("footprint_bytes", work.footprint);
  field("unit", work.unit);
  field("weight", work.weight);
  field("f64", work.f64);
}

void fieldsOf(Span& span, auto&& field) {
  field("activity", span.activity, kRequired);
  field("start_s", span.start, kRequired);
  field("end_s", span.end, kRequired);
}

void fieldsOf(Timeline& timeline, auto&& field) {
  field("seconds", timeline.seconds, kRequired);
  field("truncated", timeline.truncated);
  field("spans", timeline.spans, kRequired);
}

void fieldsOf(WhatIf& whatIf, auto&& field) {
  field("pcie_generation", whatIf.busGeneration);
  field("vram_bytes", whatIf.vramBytes);
  field("launch_s", whatIf.launchSeconds);
  field("f64_flop_per_s", whatIf.f64);
  field("f32_flop_per_s", whatIf.f32);
  field("memory_bytes_per_s", whatIf.memory);
  field("copy_bytes_per_s", whatIf.copies);
  field("infinite", whatIf.infinite);
}

void fieldsOf(Point& point, auto&& field) {
  field("path", point.path, kRequired);
  field("settings", point.settings, kRequired);
  field("machine", point.machine, kRequired);
  field("origin", point.origin, kRequired);
  field("status", point.status, kRequired);
  field("reason", point.reason);
  field("timing", point.timing);
  field("rounds", point.rounds);
  field("phases", point.phases);
  field("work", point.work);
  field("kernel", point.kernel);
  field("cublas", point.blas);
  field("error", point.error);
  field("vram_limit_bytes", point.vramLimit);
  field("overflow_bytes", point.overflow);
  field("evicted", point.evicted);
  field("noisy", point.noisy);
  field("throttled", point.throttled);
  field("idle_clocks", point.idleClocks);
  field("interpolated", point.interpolated);
  field("whole_process", point.wholeProcess);
  field("timeline", point.timeline);
}

void fieldsOf(Sizes& sizes, auto&& field) {
  field("first", sizes.first, kRequired);
  field("last", sizes.last, kRequired);
  field("listed", sizes.listed);
}

void fieldsOf(Comparison& comparison, auto&& field) {
  field("baseline", comparison.baseline);
  field("challenger", comparison.challenger, kRequired);
}

void fieldsOf(Request& request, auto&& field) {
  field("workload", request.workload, kRequired);
  field("swept", request.swept, kRequired);
  field("sizes", request.sizes, kRequired);
  field("paths", request.paths, kRequired);
  field("settings", request.settings, kRequired);
  field("compare", request.compare);
  field("effort", request.effort, kRequired);
  field("gpu", request.gpu, kRequired);
  field("recorded_cpu", request.recordedCpu);
  field("roofs", request.roofs);
  field("device", request.device);
  field("what_if", request.whatIf);
  field("traced", request.traced);
  field("across", request.across);
}

void fieldsOf(CodeLine& line, auto&& field) {
  field("file", line.file);
  field("number", line.number);
}

void fieldsOf(Waste& waste, auto&& field) {
  field("cause", waste.cause, kRequired);
  field("line", waste.line);
  field("access", waste.access);
  field("array", waste.array);
  field("actual", waste.actual);
  field("best", waste.best);
  field("major", waste.major);
  field("queue", waste.queue);
}

void fieldsOf(KernelCounts& counts, auto&& field) {
  field("variant", counts.variant);
  field("size", counts.size, kRequired);
  field("intensity", counts.intensity);
  field("library", counts.library);
  field("wastes", counts.wastes);
}

void fieldsOf(Run& run, auto&& field) {
  field("request", run.request, kRequired);
  field("machines", run.machines, kRequired);
  field("unfinished", run.unfinished);
  field("notes", run.notes);
  field("title", run.title);
  field("size_label", run.sizeLabel);
  field("timed_work", run.timedWork);
  field("points", run.points, kRequired);
  field("map_points", run.mapPoints);
  field("counts", run.counts);
}

}  // namespace breakeven
