#include "learn/words/executable.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "learn/words/elf.hpp"
#include "learn/words/safe.hpp"
#include "learn/words/script.hpp"
#include "learn/words/word_set.hpp"

// A linker keeps one copy of each string, and may store "skin" as the end of ".skin". Go and Rust do not even end their
// strings. So the order and the bounds of words are taken from the code and tables that point at them, where possible.
namespace jostle::learn::lexicon {
namespace {

bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

/// The string that starts here and ends with a NUL, or else has the length that was found beside the pointer to it.
void add_pointed_at(std::string_view data, std::uint64_t length, Index& index) {
  const std::string_view ended = string_at(data.substr(0, longest_word + 1), 0);
  const bool inside = length > 1 && length < ended.size() && !is_word(ended);
  // The number may be no length, and then must not cut a piece out of a path, address or command.
  const bool counted = inside && std::string_view("/\\.: ").find(ended[length]) == std::string_view::npos;
  const std::string_view word = counted ? ended.substr(0, length) : ended;
  if (word.size() > 1) index.add(word, Use::listed);
}

/// The operand of a `mov r32, imm32` at the very start of the code: B8 plus the register, after 41 for r8 to r15.
std::uint64_t moved_length(std::string_view code) {
  if (code.starts_with('\x41')) code.remove_prefix(1);
  return (number_at(code, 0, 1) & 0xF8) == 0xB8 ? number_at(code, 1, 4) : 0;
}

/// Follows each `lea r64, [rip + offset]` of x86-64: a REX.W prefix, 8D, a ModRM byte for rip, and 4 bytes of offset.
void add_loaded_strings(const Section& text, const Section& data, Index& index) {
  const std::string_view code = text.bytes;
  for (std::size_t at = code.find('\x8D', 1); at < code.size() && at + 6 <= code.size();
       at = code.find('\x8D', at + 1)) {
    if ((code[at - 1] & 0xFB) != 0x48 || (code[at + 1] & 0xC7) != 0x05) continue;
    const auto offset = static_cast<std::int32_t>(number_at(code, at + 2, 4));
    const std::uint64_t address = text.address + at + 6 + static_cast<std::uint64_t>(offset);
    add_pointed_at(data.from(address), moved_length(code.substr(at + 6)), index);
  }
}

/// Follows the pointers of constant tables, such as the names of an enum or of a struct's fields.
void add_table_strings(const Elf& elf, const Section& data, Index& index) {
  constexpr std::size_t entry_size = 24;  // Where the pointer is, its type, and where it points.
  const Section tables = elf.section(".data.rel.ro");
  const std::string entries = elf.section(".rela.dyn").bytes;
  for (std::size_t at = 0; at < entries.size(); at += entry_size) {
    const std::uint64_t length = number_at(tables.from(number_at(entries, at, 8)), 8, 8);
    add_pointed_at(data.from(number_at(entries, at + 16, 8)), length, index);
  }
}

void add_printable_strings(std::string_view data, Index& index) {
  constexpr std::size_t shortest = 4;  // Numbers and code are full of shorter ones.
  while (!data.empty()) {
    const std::string_view run(data.begin(), std::ranges::find_if_not(data, is_printable));
    if (run.size() >= shortest) index.add(run, Use::text);
    data.remove_prefix(std::min(run.size() + 1, data.size()));
  }
}

/// A runtime, an interpreter, or a library that reads no member of a document.
bool is_system_library(std::string_view name) {
  static const WordSet libraries(
      "ld libc libm libdl librt libutil libpthread libresolv libstdc++ libc++ libc++abi libgcc_s libgomp libatomic "
      "libunwind libasan libubsan libtsan libstd libffi libgmp libz libbz libzstd liblzma liblz libssl libcrypto "
      "libcrypt libgnutls libcurl libpcre libonig libicuuc libicui libicudata libtinfo libncursesw libreadline "
      "libselinux libsystemd libpython libnode libruby libperl libphp liblua libjli libjvm");
  return libraries.contains(name.substr(0, name.find_first_of(".-0123456789")));
}

}  // namespace

void add_executable(const Path& file, Index& index) {
  const Elf elf(file);
  Section data = elf.section(".rodata");
  if (data.bytes.empty()) {
    data.bytes = read_part(file, 0, most_section_bytes);
  } else {
    if (elf.is_x86_64()) add_loaded_strings(elf.section(".text"), data, index);
    add_table_strings(elf, data, index);
  }
  add_struct_tags(data.bytes, index);
  add_printable_strings(data.bytes, index);
}

std::vector<Path> libraries_of(const Path& file, std::span<const Path> folders) {
  enum Tag : std::uint8_t { needed = 1, rpath = 15, runpath = 29 };
  constexpr std::size_t entry_size = 16;  // The tag and its value.
  constexpr std::size_t most_entries = 256;
  const Elf elf(file);
  const std::string entries = elf.section(".dynamic").bytes.substr(0, most_entries * entry_size);
  const std::string strings = elf.section(".dynstr").bytes;
  std::vector<std::string_view> names;
  std::vector<Path> searched(folders.begin(), folders.end());
  for (std::size_t at = 0; at < entries.size(); at += entry_size) {
    const std::uint64_t tag = number_at(entries, at, 8);
    const std::string_view text = string_at(strings, number_at(entries, at + 8, 8));
    if (tag == needed && !is_system_library(text)) names.push_back(text);
    if (tag != rpath && tag != runpath) continue;
    for (const std::string& folder : split(text, ":")) {
      searched.emplace_back(replaced(folder, "$ORIGIN", file.parent_path().string()));
    }
  }
  const char* const multiarch = elf.is_x86_64() ? "/usr/lib/x86_64-linux-gnu" : "/usr/lib/aarch64-linux-gnu";
  searched.insert(searched.end(), {"/usr/local/lib", multiarch, "/usr/lib64", "/usr/lib"});
  std::vector<Path> libraries;
  for (const std::string_view name : names) {
    if (const auto library = find_in(searched, name)) libraries.push_back(*library);
  }
  return libraries;
}

}  // namespace jostle::learn::lexicon
