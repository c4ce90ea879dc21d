#include "target/afl/build.hpp"

#include <fstream>
#include <string_view>

#include "target/afl/edge_map.hpp"

namespace jostle::target::afl {
namespace {

/// Whether the file is an executable with a C string that ends in this text.
bool has_string(const std::string& file, std::string_view text) {
  std::ifstream stream(file, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  stream.read(block.data(), 4);
  if (!block.starts_with("\177ELF")) return false;
  const std::string wanted = std::string(text) + '\0';
  while (stream) {
    stream.read(&block[text.size()], static_cast<std::streamsize>(block.size() - text.size()));
    const std::string_view bytes(block.data(), text.size() + static_cast<std::size_t>(stream.gcount()));
    if (bytes.find(wanted) != std::string_view::npos) return true;
    block.replace(0, text.size(), bytes.substr(bytes.size() - text.size()));
  }
  return false;
}

}  // namespace

Build build_of(const std::string& file) {
  // Not a string of its own, or jostle and all that links it would look instrumented.
  if (!has_string(file, map_setting.substr(0, map_setting.find('=')))) return {};
  return {.is_instrumented = true,
          .is_deferred = has_string(file, "##SIG_AFL_DEFER_FORKSRV##"),
          .is_persistent = has_string(file, "##SIG_AFL_PERSISTENT##"),
          .has_driver = has_string(file, "AFL_DRIVER_DONT_DEFER")};
}

}  // namespace jostle::target::afl
