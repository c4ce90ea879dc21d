#include "schema/load/yaml.hpp"

#define YAML_DECLARE_STATIC
#include <yaml.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <deque>
#include <iterator>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_yaml_depth = 500;
constexpr std::string_view no_break_space = "\xC2\xA0";

std::string_view yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::optional<std::string> yaml_radix_number(std::string_view text) {
  std::uint64_t value = 0;
  const char* const end = &text.back() + 1;
  const auto parsed = std::from_chars(&text[1] + 1, end, value, text[1] == 'x' ? 16 : 8);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(std::to_string(value)) : std::nullopt;
}

/// YAML also allows `+1`, `007`, `.5` and `5.`.
std::optional<std::string> yaml_number(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0o")) return yaml_radix_number(text);
  const auto take_one = [&](std::string_view choices) {
    const bool is_there = !text.empty() && choices.find(text[0]) != std::string_view::npos;
    if (is_there) text.remove_prefix(1);
    return is_there;
  };
  const auto take_digits = [&] {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
  };
  std::string number = text.starts_with('-') ? "-" : "";
  take_one("+-");
  const std::string_view whole = take_digits();
  const bool has_point = take_one(".");
  const std::string_view fraction = take_digits();
  if (whole.empty() && fraction.empty()) return std::nullopt;
  number += whole.empty() ? "0" : whole.substr(std::min(whole.find_first_not_of('0'), whole.size() - 1));
  if (has_point) number += formatted(".{}", fraction.empty() ? "0" : fraction);
  number += text;
  if (take_one("eE")) {
    take_one("+-");
    if (take_digits().empty()) return std::nullopt;
  }
  return text.empty() ? std::optional(number) : std::nullopt;
}

void append_string(std::string& out, std::string_view text) {
  const auto needs_no_escape = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, needs_no_escape)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += json::quote(text);
  }
}

/// By the core schema of YAML 1.2, in which `no` and `2024-01-01` are strings. Nothing for a string.
std::optional<std::string> plain_scalar_json(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") return "null";
  if (text == "true" || text == "True" || text == "TRUE") return "true";
  if (text == "false" || text == "False" || text == "FALSE") return "false";
  return is_letter(text.front()) ? std::nullopt : yaml_number(text);
}

/// libyaml's messages do not name what an editor or a web page has left in a line. Empty if there is nothing.
std::string_view advice_for_line(std::string_view text, std::size_t line) {
  std::string_view before;
  for (; line > 1; --line) {
    before = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(before.size() + 1, text.size()));
  }
  text = text.substr(0, text.find('\n'));
  if (text.starts_with("```")) return "; remove the Markdown fence";
  if (trimmed(text, " ").starts_with('\t')) return "; indent with spaces, not tabs";
  // A key that has one after its colon is found to be wrong only in the next line.
  const auto has_no_break_space = [](std::string_view each) { return each.find(no_break_space) != each.npos; };
  return has_no_break_space(text) || has_no_break_space(before) ? "; there is a no-break space in or before this line"
                                                                : "";
}

/// A file can have millions, so their texts and children lie in two lists of the reader.
struct YamlValue {
  enum class Kind : std::uint8_t { plain, quoted, sequence, mapping };

  Kind kind = Kind::plain;
  std::uint32_t line = 0;
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t size = 2;  ///< About the bytes of its JSON, with the aliases expanded.

  bool is_scalar() const { return kind == Kind::plain || kind == Kind::quoted; }
};

struct YamlEvent : yaml_event_t {
  YamlEvent() : yaml_event_t() {}
  YamlEvent(const YamlEvent&) = delete;
  YamlEvent& operator=(const YamlEvent&) = delete;
  ~YamlEvent() { yaml_event_delete(this); }
};

class YamlReader {
 public:
  YamlReader(std::string_view text, std::string name)
      : text_(text), name_(std::move(name)), room_((4U << 20) + 7 * text.size()) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    const char* const bytes = text.empty() ? "" : &text.front();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(bytes), text.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() { yaml_parser_delete(&parser_); }

  /// The JSON, and the line of each of its tokens.
  std::pair<std::string, std::vector<std::uint32_t>> read() {
    const std::optional<std::size_t> top = read_value(0);
    if (!top) refuse(1, "the file is empty");
    read_value(0);  // The end of the document.
    // A last `---` starts one that is empty.
    for (; const auto next = read_value(0); read_value(0)) {
      const YamlValue& value = values_[*next];
      if (value.kind != Kind::plain || value.count > 0) refuse(value.line, "a second YAML document starts here");
    }
    write(*top, 0);
    return {std::move(json_), std::move(lines_)};
  }

 private:
  using Kind = YamlValue::Kind;

  std::string_view text_of(const YamlValue& scalar) const {
    return std::string_view(texts_).substr(scalar.first, scalar.count);
  }

  /// Keys and values in turn, for a mapping. An alias is its anchor's index.
  std::span<const std::size_t> children_of(const YamlValue& container) const {
    return std::span(children_).subspan(container.first, container.count);
  }

  [[noreturn]] void refuse(std::size_t line, std::string_view cause) const {
    fail("{}:{}: {}", visible(name_), line, visible(cause));
  }

  [[noreturn]] void refuse_syntax() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    // For a byte that is no character, libyaml has only an offset.
    if (parser_.error == YAML_READER_ERROR) {
      refuse(position_of(text_, parser_.problem_offset).line,
             formatted("not YAML: {}; save it as plain text in UTF-8", parser_.problem));
    }
    const std::size_t line = parser_.problem_mark.line + 1;
    refuse(line, formatted("not YAML: {}{}", parser_.problem, advice_for_line(text_, line)));
  }

  void spend(std::size_t bytes, std::uint32_t line) {
    if (bytes > room_) refuse(line, "the aliases make this YAML too large");
    room_ -= bytes;
  }

  /// Nothing at the end of a container, a document or the stream.
  std::optional<std::size_t> read_value(std::size_t depth) {
    YamlEvent event;
    if (yaml_parser_parse(&parser_, &event) == 0) refuse_syntax();
    const auto line = static_cast<std::uint32_t>(event.start_mark.line + 1);
    switch (event.type) {
      case YAML_STREAM_START_EVENT:
      case YAML_DOCUMENT_START_EVENT: return read_value(depth);
      case YAML_ALIAS_EVENT: return anchored(yaml_text(event.data.alias.anchor), line);
      case YAML_SEQUENCE_START_EVENT:
        return add(filled({Kind::sequence, line}, depth), event.data.sequence_start.anchor);
      case YAML_MAPPING_START_EVENT: return add(filled({Kind::mapping, line}, depth), event.data.mapping_start.anchor);
      case YAML_SCALAR_EVENT: break;
      default: return std::nullopt;
    }
    const auto& scalar = event.data.scalar;
    const std::string_view tag = yaml_text(scalar.tag);
    const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && tag != YAML_STR_TAG && tag != "!";
    const YamlValue value{is_plain ? Kind::plain : Kind::quoted, line, texts_.size(), scalar.length, 2 + scalar.length};
    texts_.append(reinterpret_cast<const char*>(scalar.value), scalar.length);
    return add(value, scalar.anchor);
  }

  std::size_t add(const YamlValue& value, const yaml_char_t* anchor) {
    if (anchor != nullptr) anchors_[std::string(yaml_text(anchor))] = values_.size();
    values_.push_back(value);
    return values_.size() - 1;
  }

  std::size_t anchored(std::string_view name, std::uint32_t line) {
    const auto found = anchors_.find(std::string(name));
    if (found == anchors_.end()) refuse(line, formatted("the alias *{} has no anchor that ends before it", name));
    spend(values_[found->second].size, line);
    return found->second;
  }

  YamlValue filled(YamlValue container, std::size_t depth) {
    if (depth >= max_yaml_depth) refuse(container.line, "the YAML nests too deep");
    const std::size_t start = unfinished_.size();
    while (const auto child = read_value(depth + 1)) unfinished_.push_back(*child);
    container.first = children_.size();
    const auto written = std::span(unfinished_).subspan(start);
    if (container.kind == Kind::mapping) {
      add_members(container, written);
    } else {
      children_.insert(children_.end(), written.begin(), written.end());
    }
    unfinished_.resize(start);
    container.count = children_.size() - container.first;
    for (const std::size_t child : children_of(container)) container.size += values_[child].size;
    return container;
  }

  /// Replaces `<<` with those members of its mappings that are not there yet.
  void add_members(const YamlValue& mapping, std::span<const std::size_t> written) {
    std::vector<std::size_t> sources;
    for (std::size_t at = 0; at < written.size(); at += 2) {
      const YamlValue& key = values_[written[at]];
      const YamlValue& value = values_[written[at + 1]];
      if (!key.is_scalar()) refuse(key.line, "a key must be a string");
      // YAML would take it for a part of the name, and put the member into an outer mapping.
      if (key.kind == Kind::plain && text_of(key).starts_with(no_break_space))
        refuse(key.line, "indent with spaces, not no-break spaces");
      if (key.kind != Kind::plain || text_of(key) != "<<") {
        children_.insert(children_.end(), {written[at], written[at + 1]});
      } else if (value.kind == Kind::sequence) {
        std::ranges::copy(children_of(value), std::back_inserter(sources));
      } else {
        sources.push_back(written[at + 1]);
      }
    }
    if (!sources.empty()) merge(mapping, sources);
  }

  void merge(const YamlValue& mapping, const std::vector<std::size_t>& sources) {
    std::set<std::string_view> names;
    const auto is_new = [&](std::size_t at) { return names.insert(text_of(values_[children_[at]])).second; };
    for (std::size_t at = mapping.first; at < children_.size(); at += 2) is_new(at);
    for (const std::size_t index : sources) {
      const YamlValue& source = values_[index];
      if (source.kind != Kind::mapping) refuse(mapping.line, "<< takes a mapping or a list of mappings");
      spend(source.count, mapping.line);
      for (std::size_t at = source.first; at < source.first + source.count; at += 2) {
        if (is_new(at)) children_.insert(children_.end(), {children_[at], children_[at + 1]});
      }
    }
  }

  void write(std::size_t index, std::size_t depth, bool is_key = false) {
    const YamlValue& value = values_[index];
    if (depth > max_yaml_depth) refuse(value.line, "the YAML nests too deep");
    lines_.push_back(value.line);
    if (value.is_scalar()) {
      const auto literal = value.kind == Kind::plain && !is_key ? plain_scalar_json(text_of(value)) : std::nullopt;
      if (!literal) return append_string(json_, text_of(value));
      json_ += *literal;
      return;
    }
    const bool is_mapping = value.kind == Kind::mapping;
    json_ += is_mapping ? '{' : '[';
    for (std::size_t at = 0; at < value.count; ++at) {
      if (at > 0) json_ += is_mapping && at % 2 == 1 ? ':' : ',';
      write(children_of(value)[at], depth + 1, is_mapping && at % 2 == 0);
    }
    json_ += is_mapping ? '}' : ']';
  }

  std::string_view text_;
  std::string name_;
  std::size_t room_;  ///< What aliases may still add.
  yaml_parser_t parser_{};
  std::deque<YamlValue> values_;
  std::string texts_;
  std::vector<std::size_t> children_;
  std::vector<std::size_t> unfinished_;  ///< The children of the containers that are still open.
  std::map<std::string, std::size_t> anchors_;
  std::string json_;
  std::vector<std::uint32_t> lines_;
};

}  // namespace

File read_yaml(std::string_view text, std::string name) {
  // The reader's values are freed before the tokens take their memory.
  auto [converted, lines] = YamlReader(text, name).read();
  json::Document document = json::parse(std::move(converted), name, {.allow_ambiguous = true});
  return {std::move(name), std::move(document), std::move(lines)};
}

}  // namespace jostle::schema
