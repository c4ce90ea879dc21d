// Reads a command as JSON and fails in the way that it names. See record.
#include <cassert>
#include <iostream>
#include <nlohmann/json.hpp>

int first(int n) { return std::vector<int>(1).at(n); }
int second(int n) { return std::stoi(std::string(n + 20, '9')); }

int main() {
  const auto order = nlohmann::json::parse(std::cin);
  const std::string action = order["do"];
  const int n = order["n"];
  if (action == "first") return first(n);
  if (action == "second") return second(n);
  if (action == "same-class") return order["x"].get<int>();
  assert(action != "assert");
  if (action == "null") return *static_cast<volatile int*>(nullptr);
  try {
    return first(n);
  } catch (const std::exception& error) {
    std::cerr << "std::out_of_range: " << error.what() << '\n';
    return 1;
  }
}
