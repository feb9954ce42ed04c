// `breakeven-cli time`, on small scripts that stand for a student's programs.

#include <fstream>

#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"

namespace breakeven::testing {
namespace {

class Time : public Programs {
 protected:
  void script(const std::string& name, const std::string& body) {
    std::ofstream{scratch / name} << "#!/bin/sh\n" << body << '\n';
    std::filesystem::permissions(scratch / name, std::filesystem::perms::owner_all);
  }

  nlohmann::json findings(const std::string& arguments) {
    EXPECT_EQ(cli("time " + arguments + " --format findings"), 0) << err;
    return nlohmann::json::parse(out);
  }
};

TEST_F(Time, PrintedTimesAreTheCurvesAndThePlannerClosesInOnTheCrossover) {
  script("cpu", "echo \"Elapsed: $1 us\"");
  script("gpu", "echo \"Elapsed: $((3000 + $1 / 4)) us\"");
  const auto comparison = findings("'./cpu {n}' './gpu {n}' --sizes 100..100k")["comparisons"][0];
  EXPECT_EQ(comparison["challenger"], "gpu");
  const auto& from = comparison["wins"][0]["from"];
  EXPECT_NEAR(from["size"].get<double>(), 4000, 100);
  EXPECT_LT(from["high"].get<double>() / from["low"].get<double>(), 1.5);
}

TEST_F(Time, OneProgramCanPrintBothSidesAndThePhases) {
  script("hw",
         "echo \"N = $1\"; echo \"CPU: $1 ms\"; echo 'H2D 2 ms'; echo \"kernel 0.$1 ms\"; echo 'D2H 1 ms'");
  ASSERT_EQ(cli("time './hw {n}' --sizes 2,4,8 --format csv"), 0) << err;
  EXPECT_TRUE(mentions(out, "\"cpu-single:CPU\",8,ok,measured,0.008,"));
  EXPECT_TRUE(mentions(out, "\"gpu-copies:GPU with copies\",8,ok,measured,0.0038,"));
  EXPECT_TRUE(mentions(out, ",0,0.002,0,0.0008,0.001,0,"));
}

TEST_F(Time, ColoursChoresSpreadsAndChangingLabelsMakeNoFalseCurves) {
  script("hw",
         R"(echo 'Host init: 1 us'; echo 'CUDA init: 2 us'; printf '\033[32mCPU\033[0m: %s ms ± 1 us\n' $1
                  echo "GPU ($(($1 * 3)) blocks): 5 ms"; echo 'Failed: 0')");
  const auto comparisons = findings("'./hw {n}' --sizes 1,20,300")["comparisons"];
  ASSERT_EQ(comparisons.size(), 1);
  EXPECT_EQ(comparisons[0]["challenger"], "GPU (# blocks)");
  EXPECT_EQ(comparisons[0]["wins"][0]["from"]["high"], 20);
}

TEST_F(Time, ASilentProgramIsTimedWholeAndTheCaptionSaysSo) {
  ASSERT_EQ(cli("time 'sleep 0.0{n}' --sizes 3 -o a.breakeven"), 0) << err;
  EXPECT_TRUE(mentions(out, "start-up is included"));
  EXPECT_TRUE(mentions(out, "has not verified"));
  const std::string printed = out;
  ASSERT_EQ(cli("show a.breakeven"), 0) << err;
  EXPECT_EQ(out, printed);
  ASSERT_EQ(cli("show a.breakeven --format json"), 0);
  EXPECT_GE(nlohmann::json::parse(out)["points"][0]["timing"]["low_s"], 0.03);
}

TEST_F(Time, AsksWhetherAFlatGpuTimeWaits) {
  script("hw", "echo \"CPU: $1 ms\"; echo 'GPU: 8 us'");
  const auto flat = findings("'./hw {n}' --sizes 1,10,200");
  EXPECT_EQ(flat["cause"], "unsynced");
  EXPECT_TRUE(mentions(flat["headline"].get<std::string>(), "if the program waits for the GPU"));
  EXPECT_EQ(findings("'./hw {n}' --sizes 1,10,90")["cause"], "unknown");
  script("hw", "echo \"CPU: $1 ms\"; echo \"GPU: $1 us\"");
  EXPECT_EQ(findings("'./hw {n}' --sizes 1,10,200")["cause"], "unknown");
}

TEST_F(Time, AsksWhichOfSeveralTimesIsTheCpusAndForAMissingUnit) {
  script("cpu", "echo 'init: 1 ms'; echo \"compute: $1 ms\"");
  script("gpu", "echo 'Time: 0.5'");
  const std::string both = "time './cpu {n}' './gpu {n}' --sizes 100,1000";
  EXPECT_EQ(cli(both), 2);
  EXPECT_TRUE(mentions(err, "--unit"));
  EXPECT_EQ(cli(both + " --unit s"), 2);
  EXPECT_TRUE(mentions(err, "--as 'compute=cpu'"));
  EXPECT_EQ(cli(both + " --unit s --as compute=cpu --as komput=cpu"), 2);
  EXPECT_TRUE(mentions(err, "“komput”"));
  ASSERT_EQ(cli(both + " --unit s --as compute=cpu"), 0) << err;
  EXPECT_TRUE(mentions(out, "Not compared here: “init”"));
}

TEST_F(Time, ACrashATimeOutAndAFloodAreGaps) {
  script("hw",
         "case $1 in 2) kill -SEGV $$;; 3) echo 'no such file' >&2; exit 7;; 4) yes;; 5) sleep 60;; esac");
  EXPECT_EQ(cli("time './hw {n}' --sizes 1,2,3,4,5,6 --timeout 1s --format csv"), 1);
  for (const char* part :
       {",1,ok,", "it crashed: Segmentation fault", "status 7, after “no such file”", "it printed over 4 MB",
        "it timed out, and was stopped after 1", "it timed out at a smaller size"})
    EXPECT_TRUE(mentions(out, part));
}

TEST_F(Time, CancellingEndsTheProgramAndItsChildren) {
  script("hw",
         "timeout 50 sleep 50 & echo $! >children; setsid sleep 50 & echo $! >>children; echo $$ >>children; "
         "wait");
  for (const char* signal : {"INT", "KILL"}) {
    shell(fmt::format("timeout -s {} --foreground 2 breakeven-cli time './hw {{n}}' --sizes 1", signal));
    EXPECT_EQ(shell("test $(wc -l <children) = 3 && sleep 0.5 && ! ps -o stat= -p $(paste -sd, children) | "
                    "grep -v Z"),
              0)
        << signal;
  }
}

TEST_F(Time, NoShellIsInvolved) {
  script("hw", "printf '%s' \"$2\" >got");
  ASSERT_EQ(cli("time './hw {n} $(id);*' --sizes 1"), 0) << err;
  EXPECT_EQ(readFile(scratch / "got", 100), "$(id);*");
  for (const auto& [command, cause] : {std::pair{"./hw {n} | tail", "no shell"},
                                       {"A=1 ./hw {n}", "env A=1"},
                                       {"./hw 5", "has no {n}"},
                                       {"hw {n}", "write ./hw"},
                                       {"./gone {n}", "cannot start"}}) {
    EXPECT_EQ(cli(fmt::format("time '{}' --sizes 1", command)), 2);
    EXPECT_TRUE(mentions(err, cause));
  }
}

TEST_F(Time, ASavedRunHoldsNoFolderAndStartsNothing) {
  std::filesystem::create_directory(scratch / "Åsa Li");
  script("Åsa Li/cpu",
         "touch ran; test $1 = 1 && echo \"read $PWD/in.bin in 3 ms\" || { echo \"$0: bad\" >&2; exit 1; }");
  EXPECT_EQ(cli("time \"'$PWD/Åsa Li/cpu' {n} --in=/home/asa/x.bin\" --sizes 1,2 -o a.breakeven"), 1) << err;
  const std::string saved = readFile(scratch / "a.breakeven", 1 << 20);
  for (const char* folder : {"Åsa", "asa", "tést", "/"}) EXPECT_FALSE(mentions(saved, folder));
  EXPECT_TRUE(mentions(saved, "cpu {n} --in=x.bin"));
  auto forged = nlohmann::json::parse(saved);
  forged["request"]["commands"] = {{"lines", {"touch ran{n}"}}};
  std::ofstream{scratch / "a.breakeven"} << forged;
  ASSERT_EQ(shell("rm ran; breakeven a.breakeven --export a.png; test -f a.png && ! ls ran*"), 0) << err;
}

TEST_F(Time, WorksThroughALauncherInAFolderThere) {
  std::filesystem::create_directory(scratch / "far");
  script("far/cpu", "echo \"CPU: $1 ms\"");
  ASSERT_EQ(cli("time './cpu {n}' --sizes 7 --via 'env -u HOME' --folder far --format csv"), 0) << err;
  EXPECT_TRUE(mentions(out, ",7,ok,measured,0.007,"));
}

TEST_F(Time, AProgramThatSweepsSizesItselfIsNotPooled) {
  script("hw", "echo 'N=10 CPU: 1 ms'; echo 'N=100 CPU: 10 ms'");
  EXPECT_EQ(cli("time './hw {n}' --sizes 7"), 1);
  EXPECT_TRUE(mentions(out, "prints times for several sizes"));
}

}  // namespace
}  // namespace breakeven::testing
