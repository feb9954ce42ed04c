#pragma once

// The JSON form of each part of a run. Each part lists its fields once, for both directions.

#include <nlohmann/json.hpp>

#include "core/model/run.hpp"

namespace breakeven {

using Json = nlohmann::ordered_json;

/// Throws InputError, naming the line, for text that is no JSON or is nested too deeply.
nlohmann::json parseJson(std::string_view text);
std::string dump(const Json& json, int indent = -1);
/// Throws InputError unless the fields "format" and "version" are these.
void checkFormat(const nlohmann::json& json, std::string_view format, std::string_view what, int version);

// A field is required, or else left out while it has its default value.
constexpr bool kRequired = true;

void fieldsOf(CpuInfo& cpu, auto&& field) {
  field("name", cpu.name, kRequired);
  field("threads", cpu.threads, kRequired);
  field("instructions", cpu.instructions);
  field("cache_bytes", cpu.cacheBytes);
  field("ram_bytes", cpu.ramBytes);
}

void fieldsOf(Roofs& roofs, auto&& field) {
  field("memory_bytes_per_s", roofs.memory);
  field("f32_flop_per_s", roofs.f32);
  field("f64_flop_per_s", roofs.f64);
  field("bus_bytes_per_s", roofs.bus);
}

void fieldsOf(GpuInfo& gpu, auto&& field) {
  field("name", gpu.name, kRequired);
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

void fieldsOf(Machine& machine, auto&& field) {
  field("id", machine.id, kRequired);
  field("date", machine.date);
  field("cpu", machine.cpu, kRequired);
  field("gpu", machine.gpu);
  field("one_offs", machine.oneOffs);
  field("cpu_roofs", machine.cpuRoofs);
  field("gpu_roofs", machine.gpuRoofs);
  field("cards", machine.cards);
}

void fieldsOf(Timing& timing, auto&& field) {
  field("median_s", timing.median, kRequired);
  field("low_s", timing.low, kRequired);
  field("high_s", timing.high, kRequired);
  field("samples", timing.samples, kRequired);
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
  field("phases", point.phases);
  field("work", point.work);
  field("kernel", point.kernel);
  field("cublas", point.blas);
  field("vram_limit_bytes", point.vramLimit);
  field("overflow_bytes", point.overflow);
  field("noisy", point.noisy);
  field("throttled", point.throttled);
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
}

template <class T>
constexpr bool kIsList = requires(T list) { list.emplace_back(); };
template <class T>
constexpr bool kIsOptional = requires(T maybe) { maybe.has_value(); };
template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

/// The value is left as it is; only `fieldsOf` needs it writable.
template <class T>
Json encode(T& value) {
  if constexpr (kIsPlain<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, Path>) {
    return id(value);
  } else if constexpr (kIsOptional<T>) {
    return value ? encode(*value) : Json{};
  } else if constexpr (kIsList<T>) {
    Json list = Json::array();
    for (auto& item : value) list.push_back(encode(item));
    return list;
  } else if constexpr (std::is_same_v<T, Settings>) {
    Json object = Json::object();
    for (const auto& [name, each] : value)
      object[name] = std::visit([](const auto& held) { return Json(held); }, each);
    return object;
  } else {
    static const Json defaults = [] {
      T blank;
      Json all = Json::object();
      fieldsOf(blank, [&]<class Field>(const std::string& name, Field& field, bool required = false) {
        if constexpr (kIsPlain<Field>) all[name] = required ? Json{} : Json(field);
      });
      return all;
    }();
    Json object = Json::object();
    fieldsOf(value, [&]<class Field>(const std::string& name, Field& field, bool required = false) {
      if constexpr (kIsPlain<Field>) {
        if (defaults.value(name, Json{}) != field) object[name] = field;
      } else if (required || !(field == Field{})) {
        object[name] = encode(field);
      }
    });
    return object;
  }
}

/// Throws InputError with the trail of field names that leads to the damage.
template <class T>
void decode(const nlohmann::json& json, T& value) {
  if constexpr (kIsPlain<T>) {
    if (std::is_integral_v<T> && json.is_number_float()) throw InputError{"must be a whole number"};
    json.get_to(value);
  } else if constexpr (std::is_enum_v<T>) {
    value = parseId<T>(json.get<std::string>(), "value");
  } else if constexpr (std::is_same_v<T, Path>) {
    value = parsePath(json.get<std::string>());
  } else if constexpr (kIsOptional<T>) {
    typename T::value_type held;
    decode(json, held);
    value = std::move(held);
  } else if constexpr (kIsList<T>) {
    if (!json.is_array()) throw InputError{"must be a list"};
    for (const auto& item : json) decode(item, value.emplace_back());
  } else if (!json.is_object()) {
    throw InputError{"must be an object"};
  } else if constexpr (std::is_same_v<T, Settings>) {
    for (const auto& [name, each] : json.items()) {
      value[name] = each.is_string() ? Value{std::string{}} : Value{};
      std::visit([&source = each](auto& held) { decode(source, held); }, value[name]);
    }
  } else {
    fieldsOf(value, [&](const std::string& name, auto& field, bool required = false) {
      const auto found = json.find(name);
      try {
        if (found != json.end()) return decode(*found, field);
        if (required) throw InputError{"is missing"};
      } catch (const nlohmann::json::type_error&) {
        throw InputError{fmt::format("{}: has the wrong type", name)};
      } catch (const InputError& error) {
        throw InputError{fmt::format("{}: {}", name, error.what())};
      }
    });
  }
}

}  // namespace breakeven
