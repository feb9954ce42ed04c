#include "core/analysis/findings.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/decoding.hpp"
#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"
#include "tests/support/fakes.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/property.hpp"
#include "tests/support/words.hpp"

namespace breakeven::testing {
namespace {

Run read(std::string_view text, double unit = 0) {
  return parseAny(decoded(text), "mine.csv", fakeCatalogue(), {.unit = {unit}});
}

/// "CPU@1000=0.0015 GPU@1000=gap", in the order of the points.
std::string summary(const Run& run) {
  std::vector<std::string> parts;
  parts.reserve(run.points.size());
  for (const auto& point : run.points) {
    parts.push_back(fmt::format("{}@{}={}", point.path.variant, run.sizeOf(point),
                                point.ok() ? fmt::format("{:.6g}", point.timing.median) : "gap"));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

constexpr const char* kClean = "N,CPU (ms),GPU (ms)\n1000,0.5,2.25\n1000000,1234.5,3\n";

TEST(Import, GivesTheSameCrossoverAsAMeasuredRun) {
  const auto run = read(kClean);
  EXPECT_EQ(summary(run), "CPU@1000=0.0005 GPU@1000=0.00225 CPU@1000000=1.2345 GPU@1000000=0.003");
  EXPECT_TRUE(
      std::ranges::all_of(run.points, [](const Point& point) { return point.origin == Origin::Imported; }));
  const WorkloadInfo workload = workloadOf(fakeCatalogue(), run);
  EXPECT_EQ(workload.parameter("size").label, "N");
  EXPECT_TRUE(
      mentions(headlineIn(fakeCatalogue(), run), "“GPU” beats the CPU from somewhere between N = 1,000 and"));
  EXPECT_TRUE(parseRun(toJson(run), fakeCatalogue()) == run);
}

TEST(Import, ReadsWhatSpreadsheetsAndProgramsSave) {
  for (const char* text : {
           "\xEF\xBB\xBFN;CPU (ms);GPU (ms)\r\n1.000;0,5;2,25\r\n1.000.000;1.234,5;3\r\n",
           "sep=;\nLab 3;;\nName;A student;\n;;\nN;CPU (MS);GPU "
           "(Ms);;\n1000;0,5;2,25;;\n;;\n1000000;1234,5;3;;\n\n",
           "N\tCPU [ms]\tGPU [ms]\r1 000\t0,5\t2,25\r1\u202f000\u00a0000\t1 234,5\t3",
           "\"Results, lab 3\"\n\"N\",\"CPU (ms)\",\"GPU "
           "(ms)\"\n\"1,000\",0.5,2.25\n\"1,000,000\",\"1,234.5\",3\n",
           "N,CPU (ms),GPU (ms)\n1000,\"0,5\",\"2,25\"\n1000000,\"1234,5\",3\n",
           "| N | CPU (ms) | GPU (ms) |\n|---|---:|---:|\n| 1k | 0.5 | 2.25 |\n| 10^6 | 1234.5 | 3 |\n",
           "  N   CPU (ms)   GPU (ms)\n  1e3  0.5  2.25\n  1e6  1234.5  3.000\n",
           "N,CPU_us,GPU / s\n1000000,1234500,3E-3\n1000,500,0.00225\n",
           "N,CPU,GPU\n1000,500 µs,2.25ms\n1000000,1.2345 s,3 ms\n",
           "run,N,CPU in ms,GPU in ms,Speedup,GB/s\n1,1000,0.5,2.25,0.2x,1\nrun,N,CPU in ms,GPU in "
           "ms,Speedup,GB/s\n2,1000000,1234.5,3,411x,2\n",
           "# N CPU_ms GPU_ms\n1000 0.5 2.25\n1000000 1234.5 3\n",
           "Array Size   CPU (ms)   GPU (ms)\n1000 0.5 2.25\n1000000 1234.5 3\n",
           "    N  CPU_ms  GPU_ms\n0  1000  0.5  2.25\n1  1000000  1234.5  3\n",
           "N,CPU,GPU\n,(s),us\n1000x1000,0.0005,2250\n1M,1.2345,3000\n",
           "N,CPU (ms),GPU (ms),Difference (ms)\n1000,0.5,2.25,1.75\n1000000,1234.5,3,1231.5\n",
           "N,CPU/s,GPU run 1 (ms),GPU run 2 (ms),GPU run 3 "
           "(ms)\n1000,0.0005,99,2.25,2\n1000000,1.2345,3,3,3\n",
           "Device,Size,Time (ms)\nCPU,1000,0.5\n,1000000,1234.5\nGPU,1000,2.25\n,1000000,3\n",
           "timestamp,n,metric,value\n2027-01-02 10:00:01,1000,CPU_ms,0.5\n2027-01-02 "
           "10:00:02,1000,GPU_us,2250\n2027-01-02 10:00:03,1000000,CPU_ms,1234.5\n2027-01-02 "
           "10:00:04,1000000,GPU_us,3000\n",
           "device,n,time_ms\nCPU,1000,0.5\nGPU,1000,2.25\ncpu,1000000,1234.5\nGPU,1000000,3\n",
           "n,path,time,unit\n1000,CPU,500,us\n1000,GPU,2.25,ms\n1000000,CPU,1.2345,s\n1000000,GPU,3,ms\n",
       }) {
    std::string got;
    const std::string error = refusal([&] { got = summary(read(text)); });
    EXPECT_EQ(got, summary(read(kClean))) << text << error;
  }
}

TEST(Import, PoolsRepeatsAndKeepsSettingsApart) {
  EXPECT_EQ(summary(read("n,trial,gpu_ms\n8,1,1\n8,2,9\n8,3,2\n")), "gpu@8=0.002");
  EXPECT_EQ(summary(read("n,block size,gpu_ms\n8,32,1\n8,64,9\n")),
            "block size=32@8=0.001 block size=64@8=0.009");
}

TEST(Import, TakesPhasesApart) {
  auto run = read("size,cpu_ms,h2d_ms,kernel_ms,d2h_ms\n10,9,1,2,4\n");
  EXPECT_EQ(summary(run), "cpu@10=0.009 kernel@10=0.002 GPU with copies@10=0.007");
  EXPECT_EQ(run.points.back().phases[Phase::Download], 0.004);
  run = read("size,Upload (ms),Kernel (ms),Download (ms),Total (ms)\n10,1,2,4,8\n");
  EXPECT_DOUBLE_EQ(run.points.back().timing.median, 0.008);
  EXPECT_NEAR(run.points.back().phases[Phase::Launch], 0.001, 1e-12);
}

TEST(Import, CountsEveryPartTowardsTheGpusTime) {
  EXPECT_EQ(summary(read("n,CPU (ms),HtoD (ms),Kernel (ms),DtoH (ms),cudaMalloc (ms)\n1,9,1,2,4,8\n")),
            "CPU@1=0.009 Kernel@1=0.002 GPU with copies@1=0.015");
  EXPECT_EQ(summary(read("n,CPU (min),GPU kernel (ms),GPU transfer (ms)\n1,1,2,4\n")),
            "CPU@1=60 GPU kernel@1=0.002 GPU with copies@1=0.006");
  const auto run = read("n,CPU (ms),memcpy (ms),Kernel (ms),Total (ms)\n1,10,12,1,13\n");
  EXPECT_TRUE(mentions(headlineIn(fakeCatalogue(), run), "“Total” loses to the CPU"));
  EXPECT_EQ(summary(read("n,gpu,time_s\n1,0,7\n1,1,2\n")), "not gpu@1=7 gpu@1=2");
}

TEST(Import, SaysWhatItLeavesOut) {
  EXPECT_TRUE(mentions(read("n,t_ms\n1,2\nn,t_ms\n1,900\n").notes.at(0), "Line 3 repeats the header"));
  const auto run = read("n,cpu_ms,gpu_ms,speedup\n1,0.0,1,0\n2,,OOM,\n4,2,1,2\n");
  EXPECT_EQ(summary(run), "cpu@1=gap gpu@1=0.001 gpu@2=gap cpu@4=0.002 gpu@4=0.001");
  EXPECT_TRUE(mentions(run.notes.at(0), "“speedup”"));
}

TEST(Import, AsksForAMissingUnit) {
  EXPECT_THROW(read("n,cpu,gpu\n1,2,3\n"), import::Doubt);
  EXPECT_THROW(read("n,cpu (ms),gpu\n1,2,3\n"), import::Doubt);
  EXPECT_EQ(summary(read("n,cpu (ms),gpu\n1,2,3\n", 1e-6)), "cpu@1=0.002 gpu@1=3e-06");
}

TEST(Import, NamesTheLineAndTheCause) {
  using namespace std::string_literals;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
           {"n,t_ms\n1,2\n2,fast\n3,4\n", "line 3: “fast” under “t” is not a time"},
           {"n,t_ms\n1,2\n2,-4\n", "line 3: “-4” under “t” is out of range"},
           {"n,t_ms\n1,2\n2,3\nLater,2\n", "line 4: the size “Later” is not a number"},
           {"n,t_ms\n1,2\n,2\n", "line 3: it has no size"},
           {"n,t_ms\n0,2\n", "line 2: a size must be at least 1"},
           {"n,t_ms\n1,2\n2,3,5\n", "line 3 has 3 cells"},
           {"n;t_ms\n1;1,234\n2;2,468\n", "line 2: “1,234” could have three decimals"},
           {"n;t_ms\n1;1,5\n2;2.5\n", "line 3: “2.5” needs a decimal point, but “1,5” in line 2"},
           {"n,t_ms\n1,2\n2,\"3\n", "line 3 has a quote that is never closed"},
           {"n,t_ms,T_ms\n1,2,3\n", "two columns are named"},
           {"n,t_ms\n1,\0\1\2"s, "it is not text"},
           {"Array Size CPU(ms) GPU(ms)\n1 2 3\n", "line 1: its words do not match the 3 columns"},
           {"n,CPU (ms),,n,GPU (ms)\n1,1,,2,3\n", "side by side"},
           {"n,t_ms\n1M,1\n1B,2\n", "line 3: the size “1B” could be bytes or billions"},
           {"1,2\n3,4\n", "no table was found"},
           {" \n", "it is empty"}}) {
    EXPECT_TRUE(mentions(refusal([&] { read(text); }), cause));
  }
}

TEST(Import, ReadsAnyNumbersInAnyLocale) {
  forAll([] {
    const auto size = anyFrom(1, 5'000'000);
    const auto hundredths = anyFrom(1, 900'000'000);
    const auto [separator, mark, group] =
        *rc::gen::element(std::tuple{';', ',', "."}, std::tuple{'\t', '.', ","}, std::tuple{';', ',', " "},
                          std::tuple{',', '.', ""});
    const auto grouped = [&](std::int64_t value) {
      std::string digits = std::to_string(value);
      for (auto at = std::ssize(digits) - 3; at > 0; at -= 3)
        digits.insert(static_cast<std::size_t>(at), group);
      return digits;
    };
    const auto run = read(fmt::format("n{0}t (ns)\n{1}{0}{2}{3}{4:02}\n", separator, grouped(size),
                                      grouped(hundredths / 100), mark, hundredths % 100));
    RC_ASSERT(run.sizeOf(run.points.at(0)) == size);
    RC_ASSERT(std::llround(run.points.at(0).timing.median * 1e11) == hundredths);
  });
}

TEST(Import, LeavesOutASummaryRow) {
  const auto run = read(std::string{kClean} + "Average,617.5,2.625\n");
  EXPECT_EQ(summary(run), summary(read(kClean)));
  EXPECT_TRUE(mentions(run.notes.at(0), "line 4"));
}

TEST(Import, ReadsOurOwnCsvBack) {
  auto run = emptyRun();
  addCurve(run, kCpu, [](double size) { return size * 1e-9; });
  addCurve(run, kCopies, [](double /*size*/) { return 5e-5; });
  run.points.back().status = Status::OutOfMemory;
  run.points.back().reason = "=too, \"large\"";
  const auto back = read(toCsv(run));
  ASSERT_EQ(back.points.size(), run.points.size());
  EXPECT_EQ(back.points.back().reason, run.points.back().reason);
  EXPECT_NEAR(findingsOf(workloadOf(fakeCatalogue(), back), back)
                  .verdicts.at(0)
                  .wins.at(0)
                  .from.value_or(Edge{})
                  .size,
              50'000, 2);
  EXPECT_EQ(summary(read(toCsv(back))), summary(back));
  std::string widened;
  for (int row = 0; const char c : toCsv(run))
    widened += c == '\n' ? fmt::format(",mine{}\n", row++) : std::string{c};
  EXPECT_EQ(summary(read(widened)), summary(back)) << "a column of the user's own is no map";
  EXPECT_TRUE(mentions(toCsv(read("n,=cmd() (ms)\n1,2\n")), "\"unnamed:=cmd"));
}

TEST(Import, ReadsGoogleBenchmark) {
  const auto run = read(R"({"context": {"host_name": "secret"}, "benchmarks": [
    {"name": "BM_Cpu/8/repeats:3", "real_time": 1, "time_unit": "us"}, {"name": "BM_Cpu/8/repeats:3", "real_time": 3, "time_unit": "us"},
    {"name": "BM_Cpu/8/repeats:3_mean", "run_name": "BM_Cpu/8/repeats:3", "aggregate_name": "mean", "real_time": 99, "time_unit": "us"},
    {"name": "BM_Cuda/4/n:8/manual_time_median", "run_name": "BM_Cuda/4/n:8/manual_time", "aggregate_name": "median", "real_time": 5, "time_unit": "ms"},
    {"name": "BM_Cuda/4/n:16/manual_time", "error_occurred": true, "error_message": "out of memory"},
    {"name": "BM_Empty", "real_time": 1, "time_unit": "ns"}]})");
  EXPECT_EQ(summary(run), "BM_Cpu@8=2e-06 BM_Cuda@8=0.005 BM_Cuda@16=gap");
  EXPECT_TRUE(mentions(run.notes.back(), "BM_Empty"));
  EXPECT_FALSE(mentions(toJson(run), "secret"));
}

TEST(Import, ReadsNvbench) {
  const auto state = [](const char* type, int size, const char* seconds) {
    return fmt::format(
        R"({{"device": 0, "axis_values": [{{"name": "T", "value": "{}"}}, {{"name": "Elements", "value": "{}"}}],
      "summaries": [{{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "type": "float64", "value": "{}"}}]}}]}})",
        type, size, seconds);
  };
  const auto run =
      read(fmt::format(R"({{"benchmarks": [{{"name": "copy", "states": [{}, {}, {}]}}]}})",
                       state("F32", 8, "1e-5"), state("F32", 64, "2e-5"), state("F64", 8, "3e-5")));
  EXPECT_EQ(summary(run), "copy T=F32@8=1e-05 copy T=F64@8=3e-05 copy T=F32@64=2e-05");
  EXPECT_EQ(run.sizeLabel, "Elements");
}

TEST(Import, FindsOneCrossoverInManyNoisyRows) {
  std::string text = "n,cpu_us,gpu_us\n";
  for (int size = 1; size <= 20'000; ++size)
    text += fmt::format("{},{},{}\n", size, size * (size * 7919 % 41 + 80) / 100.0, 5000);
  const auto run = read(text);
  EXPECT_EQ(run.points.size(), 40'000);
  EXPECT_LT(condensed(run).points.size(), 400);
  const auto wins = findingsOf(workloadOf(fakeCatalogue(), run), run).verdicts.at(0).wins;
  ASSERT_EQ(wins.size(), 1);
  EXPECT_NEAR(wins[0].from.value_or(Edge{}).size, 5000, 250);
}

}  // namespace

}  // namespace breakeven::testing
