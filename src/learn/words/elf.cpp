#include "learn/words/elf.hpp"

#include <algorithm>
#include <utility>

namespace jostle::learn::lexicon {

std::uint64_t number_at(std::string_view bytes, std::uint64_t offset, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at < size && offset + at < bytes.size(); ++at) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[offset + at])} << (8 * at);
  }
  return number;
}

std::string_view string_at(std::string_view bytes, std::uint64_t offset) {
  return offset < bytes.size() ? bytes.substr(offset, bytes.find('\0', offset) - offset) : std::string_view();
}

Elf::Elf(Path file) : file_(std::move(file)) {
  constexpr std::size_t header_size = 64;  // Of the file, and of each section.
  constexpr std::uint64_t most_sections = 256;
  const std::string header = read_part(file_, 0, header_size);
  if (!header.starts_with("\177ELF\2\1")) return;
  machine_ = number_at(header, 18, 2);
  const std::uint64_t count = std::min(number_at(header, 60, 2), most_sections);
  const std::string table = read_part(file_, number_at(header, 40, 8), count * header_size);
  const std::uint64_t names_at = number_at(header, 62, 2) * header_size;
  if (names_at >= table.size()) return;
  const Section names = read_section(table.substr(names_at));
  for (std::size_t at = 0; at < table.size(); at += header_size) {
    headers_.emplace(string_at(names.bytes, number_at(table, at, 4)).substr(0, 32), table.substr(at, header_size));
  }
}

Section Elf::section(const std::string& name) const {
  const auto found = headers_.find(name);
  return found == headers_.end() ? Section{} : read_section(found->second);
}

Section Elf::read_section(std::string_view header) const {
  const std::uint64_t size = std::min(number_at(header, 32, 8), most_section_bytes);
  return {number_at(header, 16, 8), read_part(file_, number_at(header, 24, 8), size)};
}

}  // namespace jostle::learn::lexicon
