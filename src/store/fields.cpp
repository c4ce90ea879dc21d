#include "store/fields.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "json/number.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::store {
namespace {

constexpr std::size_t byte_name_size = 6;

/// The byte that the text starts by naming, as in `<0xFF>`.
std::optional<char> named_byte(std::string_view text) {
  if (text.size() < byte_name_size || !text.starts_with("<0x") || text[5] != '>') return std::nullopt;
  unsigned char byte = 0;
  if (std::from_chars(&text[3], &text[5], byte, 16).ptr != &text[5] || (byte < 0x80 && byte != '<'))
    return std::nullopt;
  return static_cast<char>(byte);
}

std::string text_as_bytes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const std::optional<char> byte = named_byte(text);
    bytes += byte.value_or(text.front());
    text.remove_prefix(byte ? byte_name_size : 1);
  }
  return bytes;
}

}  // namespace

std::string bytes_as_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::uint32_t size = named_byte(bytes) ? 0 : decode_utf8(bytes).size;
    text += size == 0 ? formatted("<0x{:02X}>", static_cast<unsigned char>(bytes[0])) : bytes.substr(0, size);
    bytes.remove_prefix(std::max(size, 1U));
  }
  return text;
}

std::vector<std::string> bytes_as_texts(std::vector<std::string> list) {
  for (std::string& item : list) item = bytes_as_text(item);
  return list;
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void write_seconds(json::Writer& out, Seconds duration) {
  out.key("seconds").raw(formatted("{:.3f}", duration.count()));
}

std::string fit_for_logs(std::string_view json) {
  std::string out;
  while (!json.empty()) {
    const auto [code, size] = decode_utf8(json);
    const std::string_view character = json.substr(0, std::max(size, 1U));
    if ((code == '#' && out.ends_with('#')) || (size > 1 && visible(character) != character)) {
      json::append_unicode_escape(out, code);
    } else {
      out += character;
    }
    json.remove_prefix(character.size());
  }
  return out;
}

void Field::refuse(std::string_view expected) const {
  if (!id_) fail("{} is missing", expected);
  fail("expected {} at '{}'", expected, visible(json::pointer_to(*document_, *id_)));
}

std::optional<json::TokenId> Field::as(json::Kind kind, std::string_view expected) const {
  if (!id_ || !is_present()) return std::nullopt;
  if (document_->kind(*id_) != kind) refuse(expected);
  return id_;
}

Field Field::operator[](std::string_view name) const {
  const auto id = as(json::Kind::object, "an object");
  return Field(*document_, id ? document_->member(*id, name) : std::nullopt);
}

std::optional<std::string> Field::optional_text() const {
  const auto id = as(json::Kind::string, "a string");
  return id ? std::optional(json::unescape(document_->content(*id))) : std::nullopt;
}

std::string Field::bytes() const { return text_as_bytes(text()); }

std::string Field::lines() const {
  std::vector<std::string> all = split(text(), "\n");
  if (all.back().empty()) all.pop_back();
  for (std::string& line : all) line = visible(line);
  return joined(all, "\n");
}

Seconds Field::seconds() const {
  const double value = number();
  if (value < 0 || value > 1e12) refuse("a number of seconds");
  return Seconds(value);
}

std::uint64_t Field::count() const {
  const auto id = as(json::Kind::number, "a whole number");
  if (!id) return 0;
  // A tool that the file went through may have written 1 as 1.0.
  const json::Decimal decimal = json::to_decimal(document_->text(*id));
  if (decimal.is_zero()) return 0;
  const std::int64_t zeros = json::small_exponent(decimal.exponent).value_or(-1);
  if (decimal.negative || zeros < 0 || zeros > std::numeric_limits<std::uint64_t>::digits10) refuse("a whole number");
  const auto value = whole_number(decimal.digits + std::string(static_cast<std::size_t>(zeros), '0'));
  if (!value) refuse("a whole number");
  return *value;
}

double Field::number() const {
  const auto id = as(json::Kind::number, "a number");
  const std::optional<double> value = id ? real_number(document_->text(*id)) : 0.0;
  if (!value) refuse("a number");
  return *value;
}

bool Field::flag() const {
  const auto id = as(json::Kind::boolean, "true or false");
  return id && document_->text(*id) == "true";
}

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  if (const auto id = as(json::Kind::array, "an array")) {
    for (const json::TokenId child : document_->children(*id)) fields.emplace_back(*document_, child);
  }
  return fields;
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> list;
  for (const Field& item : items()) {
    if (!item.is_present()) item.refuse("a string");
    list.push_back(item.text());
  }
  return list;
}

std::vector<std::string> Field::byte_strings() const {
  std::vector<std::string> list = texts();
  for (std::string& item : list) item = text_as_bytes(item);
  return list;
}

json::TokenId Field::object() const {
  const auto id = as(json::Kind::object, "an object");
  if (!id) refuse("an object");
  return *id;
}

void Field::expect_format(std::string_view format, std::uint64_t newest_version) const {
  if ((*this)["format"].text() != format) fail("its \"format\" is not \"{}\"", format);
  const std::uint64_t version = (*this)["version"].count();
  if (version < 1 || version > newest_version) {
    fail("it has version {}, and this jostle reads up to version {}; upgrade jostle", version, newest_version);
  }
}

}  // namespace jostle::store
