"""A function built with SanitizerCoverage, alone and beside the runtimes. `make test-libfuzzer` runs this."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = Path(os.environ.get("JOSTLE_LIBRARY", ROOT / "build/release/src/libjostle.a")).resolve()
CALLBACKS = "-fsanitize-coverage=trace-pc,trace-cmp"

# In C, which compiles at once.
FUNCTION = r"""
#include <stdlib.h>
#include <string.h>

int fault_in(const char* text) {
  const char* count = strstr(text, "\"count\":");
  const char* speed = strstr(text, "\"speed\":\"");
  if (count == NULL || speed == NULL) return 0;
  if (atol(count + 8) == 19088743) return 1;
  char word[16] = {0};
  strncat(word, speed + 9, strcspn(speed + 9, "\"") % sizeof word);
  return strcmp(word, "zqxjkvbw") == 0 ? 2 : 0;
}
"""

HARNESS = r"""
#include <cstdio>
#include <cstdlib>
#include <jostle/fuzz.hpp>
#include <stdexcept>

extern "C" int fault_in(const char* text);

extern "C" int LLVMFuzzerTestOneInput(const unsigned char*, std::size_t) {
  const auto function = [](std::string_view json) -> std::string {
    const int fault = fault_in(std::string(json).c_str());
    if (fault == 1) throw std::range_error("count");
    if (fault == 2) throw std::domain_error("speed");
    return "true";
  };
  jostle::FuzzOptions options;
  options.seed = 1;
  options.max_cases = 3000;
  options.jobs = 2;
  options.control = false;
  std::puts(jostle::fuzz(R"({"count":3,"speed":"slow"})", function, options).json.c_str());
  std::fflush(stdout);
  std::_Exit(0);
}
"""


@pytest.fixture(scope="module")
def fuzz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coverage")
    (folder / "function.c").write_text(FUNCTION)
    (folder / "harness.cpp").write_text(HARNESS)
    (folder / "main.c").write_text("int LLVMFuzzerTestOneInput(); int main() { return LLVMFuzzerTestOneInput(); }")

    def run(*command):
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout

    run("g++", "-std=c++20", f"-I{ROOT}/include", "-c", "harness.cpp")
    run("gcc", "-c", "main.c")

    def built_with(compiler, flags, link_flags):
        run(compiler, "-x", "c", "-c", *flags, "function.c")
        run(compiler, "harness.o", "function.o", LIBRARY, *link_flags, "-o", "program")
        report = json.loads(run("./program"))
        assert report["fixtures"][0]["cases"] > 100
        return sorted(finding["input_pointer"] for finding in report["findings"]), report["fixtures"][0].get("edges")

    return built_with


def test_a_program_without_it_has_no_coverage(fuzz):
    assert fuzz("g++", [], ["main.o"]) == ([], None)


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_numbers_that_are_compared_with_become_constants(fuzz, compiler):
    flags = [CALLBACKS] if compiler == "clang++-19" else []
    found, edges = fuzz(compiler, [CALLBACKS], ["main.o", *flags])
    assert found == ["/count"]
    assert edges["reached"] > edges["by_fixture"]


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_with_a_sanitizer_strings_do_too(fuzz, compiler):
    found, _ = fuzz(compiler, [CALLBACKS, "-fsanitize=address"], ["main.o", "-fsanitize=address"])
    assert found == ["/count", "/speed"]


@pytest.mark.parametrize("place", ["first", "last"])
def test_beside_libfuzzer_its_counters_are_the_edges(fuzz, place):
    runtime = subprocess.run(["clang-19", f"--print-file-name=libclang_rt.fuzzer-{os.uname().machine}.a"],
                             capture_output=True, text=True, check=True).stdout.strip()
    link_flags = ["-fsanitize=fuzzer,address"] if place == "first" else [runtime]
    _, edges = fuzz("clang++-19", ["-fsanitize=fuzzer-no-link"], link_flags)
    assert edges["reached"] > edges["by_fixture"]
