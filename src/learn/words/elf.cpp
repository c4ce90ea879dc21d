#include "learn/words/elf.hpp"

#include <algorithm>
#include <utility>

namespace jostle::learn::lexicon {
namespace {

/// Where a header has a number. The names are those of the ELF specification.
struct HeaderField {
  std::uint64_t offset;
  std::size_t size;

  std::uint64_t in(std::string_view header) const { return number_at(header, offset, size); }
};

constexpr HeaderField e_machine{18, 2};
constexpr HeaderField e_shoff{40, 8};
constexpr HeaderField e_shnum{60, 2};
constexpr HeaderField e_shstrndx{62, 2};
constexpr HeaderField sh_name{0, 4};
constexpr HeaderField sh_addr{16, 8};
constexpr HeaderField sh_offset{24, 8};
constexpr HeaderField sh_size{32, 8};

}  // namespace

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
  constexpr std::size_t longest_section_name = 32;
  const std::string header = read_part(file_, 0, header_size);
  if (!header.starts_with("\177ELF\2\1")) return;
  machine_ = e_machine.in(header);
  const std::uint64_t count = std::min(e_shnum.in(header), most_sections);
  const std::string table = read_part(file_, e_shoff.in(header), count * header_size);
  const std::uint64_t names_at = header_size * e_shstrndx.in(header);
  if (names_at >= table.size()) return;
  const Section names = read_section(table.substr(names_at));
  for (std::size_t at = 0; at < table.size(); at += header_size) {
    const std::string section = table.substr(at, header_size);
    headers_.emplace(string_at(names.bytes, sh_name.in(section)).substr(0, longest_section_name), section);
  }
}

Section Elf::section(const std::string& name) const {
  const auto found = headers_.find(name);
  return found == headers_.end() ? Section{} : read_section(found->second);
}

Section Elf::read_section(std::string_view header) const {
  const std::uint64_t size = std::min(sh_size.in(header), most_section_bytes);
  return {sh_addr.in(header), read_part(file_, sh_offset.in(header), size)};
}

}  // namespace jostle::learn::lexicon
