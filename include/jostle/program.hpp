#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What probe() and fuzz() test, and how they compare its results.
//
//     const jostle::Command bill{.words = {"./bill", "--json"}};
//     const auto report = jostle::probe(order_json, bill, {.comparing = {.ignore = {"/time"}}});
namespace jostle {

/// A program in this process: JSON in, result out. It refuses by throwing. Only exceptions are caught, so a
/// segmentation fault or an endless loop is the caller's own.
using Function = std::function<std::string(std::string_view json)>;

/// A program that is started for each case, with no shell. It reads stdin, or the file `{input}` if a word holds that.
struct Command {
  std::vector<std::string> words{};
  std::string cwd{};  ///< Empty for the caller's.
};

/// Each field is the `jostle probe` option of the same name.
struct Comparing {
  std::string output = "json";  ///< Or "jsonl", "text", "unordered-lines" or "none".
  std::optional<std::string> select{};
  std::vector<std::string> ignore{};
  std::vector<std::string> unordered{};
  std::vector<std::string> tolerance{};
};

}  // namespace jostle
