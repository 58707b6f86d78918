#include <filesystem>

#include <doctest/doctest.h>

#include "config/calibration_file.hpp"
#include "tests/calibration/bench.hpp"
#include "tests/support/process.hpp"

namespace hanoi::calibration::test {
namespace {

using hanoi::test::read_file;

constexpr std::string_view plain_points =
    "cell,x,y,z\nA1,230.1,-69.9,-52.0\nB1,229.9,0.1,-52.1\nC1,230.0,70.0,-51.9\nB3,230.1,0.0,-36.0\n";

struct OfflineFit {
    hanoi::test::ScratchFolder folder;
    std::filesystem::path config = folder.write("rig.yaml", "calibration: broken.yaml\n");
    std::filesystem::path broken = folder.write("broken.yaml", "not: [a calibration");
    std::filesystem::path output = folder / "fitted.yaml";

    hanoi::test::Finished fit(std::string_view points, const std::vector<std::string>& more = {}) {
        std::vector<std::string> words{
            "calibrate", "fit", folder.write("points.csv", points), "--config", config, "--output", output};
        words.insert(words.end(), more.begin(), more.end());
        return hanoi::test::run_hanoi(words);
    }
};

TEST_CASE_FIXTURE(OfflineFit,
                  "four points give nine cells, a record and a report, with no earlier calibration") {
    const auto result = fit(plain_points, {"--report", folder / "report.svg"});
    REQUIRE(result.status == 0);
    CHECK(doctest::String{result.out.c_str()} == doctest::Contains{"0.15 mm"});

    const Calibration written = config::read_calibration(output);
    CHECK(written.cells.size() == 9);
    CHECK(written.cells.at(cell("B1")) == Point{229.9, 0.1, -52.1});
    CHECK(distance(written.cells.at(cell("C3")), {230, 70, -36}) < 0.2);
    CHECK(written.taught_under == TaughtUnder{"sim", {-14, 0}});
    CHECK(doctest::String{read_file(folder / "report.svg").c_str()} == doctest::Contains{">B1: 0.15 mm<"});
}

TEST_CASE_FIXTURE(OfflineFit, "points give the same result however a spreadsheet saved them") {
    REQUIRE(fit(plain_points).status == 0);
    const std::string expected = read_file(output);
    for (const std::string_view points : {
             "cell;x;y;z\nA1;230,1;-69,9;-52\nB1;229,9;0,1;-52,1\nC1;230;70;-51,9\nB3;230,100;0;-36\n",
             "\xEF\xBB\xBF"
             "Cell\tX (mm)\tY "
             "[mm]\tz_mm\r\na1\t230.1\t-69.9\t-52\r\nb1\t229.9\t+0.1\t-52.1\r\nc1\t230\t70\t-51.9\r\nb3\t2."
             "301E2\t0\t-36",
             "Bench 3; taught, at last\n,,,\n\nz, note, CELL, y, x\n-52, \"new, \"\"soft\"\"\ncup\", A1, "
             "-69.9, 230.1\n,,,,\n"
             "-52.1,,B1,0.1,229.9\n-51.9,,C1,70,230\n-36,,B3,0,230.1\n",
             "\"cell\",\"x\",\"y\",\"z\"\n,mm,mm,mm\nA1,\"230,1\",\"-69,9\",-52\nA2,,,\nB1,\"229,9\",\"0,1\","
             "\"-52,1\"\nC1,230,70,\"-51,9\"\nB3,\"230,1\",0,-36\n",
             "sep=;\ncell;x;y;z;\n# by hand\nA1;230.1 "
             "mm;\u221269.9;-52;\nB1;229.9;0.1;-52.1;\nC1;230;70;-51.9;\nB3;230.1;0;-36;\n",
             "n,cell,x,y,z\n#1,A1,230.1,-69.9,-52\n#2,B1,229.9,0.1,-52.1\n#3,C1,230,70,-51.9\n#4,B3,230.1,0,-"
             "36\n",
             "cell X (mm) Y (mm) Z (mm)\nA1 230.1 -69.9 -52\nB1 229.9 0.1 -52.1\nC1 230 70 -51.9\nB3 230.1 0 "
             "-36\n",
             "cell  x      y     z\nA1    230.1  -69.9 -52\nB1    229.9  0.1   -52.1\nC1    230    70    "
             "-51.9\nB3    230.1  0     -36\n",
         }) {
        std::filesystem::remove(output);
        const auto result = fit(points);
        INFO(points, result.err);
        REQUIRE(result.status == 0);
        CHECK(read_file(output) == expected);
    }
}

TEST_CASE_FIXTURE(OfflineFit, "what is ambiguous or wrong gets its line, and nothing is written") {
    const std::string rows{plain_points};
    const std::vector<std::pair<std::string, const char*>> cases{
        {"n,cell,x,y,z\n#2nd run\n1,A1,230,-70,-52\n#2,B1,230,0,-52\n", "line 4: the # may number this row"},
        {rows + "C3,nan,70,-36\n", "line 6: x is 'nan'"},
        {rows + "C3,230,1e999,-36\n", "line 6: y is '1e999'"},
        {rows + "C3,230,1e300,-36\n", "line 6: y is '1e300'"},
        {rows + "C3,230,70\n", "line 6: z is ''"},
        {rows + "C3,230,70,-36x\n", "line 6: z is '-36x'"},
        {rows + "C3,230,1,70,0,-36,0\n", "line 6: there are 7 fields"},
        {rows + "C3,\"230,125\",70,-36\n", "line 6: x is '230,125', which is ambiguous"},
        {rows + "C3;230;70;-36\n", "line 6: "},
        {rows + "\nD1,230,140,-52\n", "line 7: "},
        {rows + "a1,231,-70,-52\n", "line 6: cell A1 has other coordinates on line 2"},
        {rows + "C3,\"230,70,-36\n", "line 6: a quote is never closed"},
        {"title\ncell,x,y,z,X (mm)\n", "line 2: columns 2 and 5"},
        {"cell,x (cm),y (cm),z (cm)\n", "line 1: the column 'x (cm)' is not in millimetres"},
        {"cell,x,y,z\n,cm,cm,cm\nA1,23,-7,-5.2\n", "line 2: "},
        {"A1,230,-70,-52\n", "line 1: no header"},
        {"cell,x,y,z\n", "too few points"},
        {rows + "C3,230,75,-36\n", "cell C3 is 5.0 mm from"},
        {"cell,x,y,z\nA1,330,-70,-52\nC1,330,70,-52\nC3,330,70,-36\nA3,330,-70,-36\n", "out of reach"},
    };
    for (const auto& [points, message] : cases) {
        const auto result = fit(points, {"--report", folder / "report.svg"});
        CHECK(result.status == 2);
        CHECK(doctest::String{result.err.c_str()} == doctest::Contains{message});
    }
    CHECK_FALSE(std::filesystem::exists(output));
    CHECK_FALSE(std::filesystem::exists(folder / "report.svg"));
}

TEST_CASE_FIXTURE(OfflineFit, "the fit overwrites none of its inputs") {
    CHECK(fit(plain_points, {"--report", config}).status == 2);
    for (const std::filesystem::path& input : {config, folder / "points.csv"}) {
        output = input;
        CHECK(fit(plain_points).status == 2);
    }
    CHECK(read_file(config) == "calibration: broken.yaml\n");
    CHECK(read_file(folder / "points.csv") == plain_points);
}

}  // namespace
}  // namespace hanoi::calibration::test
