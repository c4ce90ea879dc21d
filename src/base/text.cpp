#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/format.hpp"
#include "base/utf8.hpp"

namespace jostle {
namespace {

/// Controls, spaces other than U+0020, and characters that have no shape or that reorder their neighbours.
bool is_hidden(char32_t code) {
  constexpr auto ranges = std::to_array<std::array<char32_t, 2>>({{0x00, 0x1F},
                                                                  {0x7F, 0xA0},
                                                                  {0xAD, 0xAD},
                                                                  {0x061C, 0x061C},
                                                                  {0x1680, 0x1680},
                                                                  {0x180E, 0x180E},
                                                                  {0x2000, 0x200F},
                                                                  {0x2028, 0x202F},
                                                                  {0x205F, 0x206F},
                                                                  {0x3000, 0x3000},
                                                                  {0xFEFF, 0xFEFF},
                                                                  {0xFFF9, 0xFFFB},
                                                                  {0xFFFE, 0xFFFF},
                                                                  {0xE0000, 0xE007F}});
  return std::ranges::any_of(ranges, [code](const auto& range) { return code >= range[0] && code <= range[1]; });
}

/// GitHub, Azure and TeamCity obey `##[`, `##vso[` and `##teamcity[` anywhere in a line of a job's log.
bool starts_log_command(std::string_view text) {
  if (!text.starts_with("##")) return false;
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 2);
  return end != std::string_view::npos && text[end] == '[';
}

std::string name_of(char32_t code) {
  switch (code) {
    case '\t': return "<TAB>";
    case '\n': return "<LF>";
    case '\r': return "<CR>";
    default: return formatted("<U+{:04X}>", static_cast<std::uint32_t>(code));
  }
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string visible(std::string_view bytes) {
  std::string out;
  while (!bytes.empty()) {
    const auto [code, size] = decode_utf8(bytes);
    if (size == 0) {
      out += formatted("<0x{:02X}>", static_cast<unsigned char>(bytes[0]));
    } else if (is_hidden(code)) {
      out += name_of(code);
    } else if (starts_log_command(bytes)) {
      out += '#' + name_of(code);
      bytes.remove_prefix(1);
    } else {
      out += bytes.substr(0, size);
    }
    bytes.remove_prefix(std::max(size, 1U));
  }
  return out;
}

std::string excerpt(std::string_view text, std::size_t offset, std::size_t width) {
  if (text.size() <= width) return std::string(text);
  std::size_t begin = std::min(offset - std::min(offset, width / 3), text.size() - width);
  std::size_t end = begin + width;
  for (int i = 0; i < 3 && begin > 0 && is_continuation(text[begin]); ++i) --begin;
  for (int i = 0; i < 3 && end < text.size() && is_continuation(text[end]); ++i) ++end;
  return formatted("{}{}{}", begin > 0 ? "..." : "", text.substr(begin, end - begin), end < text.size() ? "..." : "");
}

std::vector<std::string> last_lines(std::string_view text, std::size_t count) {
  std::vector<std::string> lines;
  while (lines.size() < count) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (text.empty()) break;
    const std::size_t begin = text.rfind('\n') + 1;
    std::string line = excerpt(text.substr(begin), 0, 160);
    std::ranges::replace(line, '\t', ' ');
    lines.insert(lines.begin(), visible(line));
    text = text.substr(0, begin);
  }
  return lines;
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  // Bytes that a terminal would act on need the $'...' form, which can escape them.
  const bool escaped = visible(word) != word;
  std::string out = escaped ? "$'" : "'";
  for (const char letter : word) {
    const auto byte = static_cast<unsigned char>(letter);
    if (escaped && letter == '\n') {
      out += "\\n";
    } else if (escaped && (byte < 0x20 || byte >= 0x7F || letter == '\\' || letter == '\'' || letter == '#')) {
      out += formatted("\\{:03o}", byte);
    } else if (letter == '\'') {
      out += "'\\''";
    } else {
      out += letter;
    }
  }
  return out + '\'';
}

std::string shell_line(std::span<const std::string> words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), shell_word);
  return joined(quoted, " ");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (&part != parts.data()) out += separator;
    out += part;
  }
  return out;
}

std::string nearest(std::string_view name, std::span<const std::string> known) {
  std::string best;
  std::size_t least = (name.size() / 3) + 2;
  for (const std::string& candidate : known) {
    if (const std::size_t distance = edit_distance(name, candidate); distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

Position position_of(std::string_view text, std::size_t offset) {
  // In blocks of a fixed size, which compilers vectorize: a refusal should be quick even at the end of a large file.
  const auto count_in = [](std::string_view rest, auto is_wanted) {
    constexpr std::size_t block = 128;
    std::uint64_t count = 0;
    for (; rest.size() >= block; rest.remove_prefix(block)) {
      std::uint8_t some = 0;
      for (std::size_t at = 0; at < block; ++at) some = static_cast<std::uint8_t>(some + (is_wanted(rest[at]) ? 1 : 0));
      count += some;
    }
    return count + static_cast<std::uint64_t>(std::ranges::count_if(rest, is_wanted));
  };
  const std::string_view before = text.substr(0, offset);
  const std::uint64_t breaks = count_in(before, [](char byte) { return byte == '\n'; });
  const std::string_view line = before.substr(breaks == 0 ? 0 : before.rfind('\n') + 1);
  return {.line = 1 + breaks,
          .column = 1 + line.size() - count_in(line, [](char byte) { return is_continuation(byte); })};
}

}  // namespace jostle
