#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "json/document.hpp"
#include "json/writer.hpp"

namespace jostle::store {

/// A value in a file of ours. One that is missing or null reads as empty, 0 or false, so that a later release can add
/// members; one of the wrong type throws Error with its pointer.
class Field {
 public:
  explicit Field(const json::Document& document, std::optional<json::TokenId> id = json::root)
      : document_(&document), id_(id) {}

  Field operator[](std::string_view name) const;
  bool is_present() const { return id_ && document_->kind(*id_) != json::Kind::null; }

  std::string text() const { return optional_text().value_or(""); }
  std::optional<std::string> optional_text() const;
  std::string bytes() const;  ///< Undoes bytes_as_text().
  std::string lines() const;  ///< Text of several lines, made safe to print.
  Seconds seconds() const;
  std::uint64_t count() const;
  double number() const;
  bool flag() const;
  std::vector<Field> items() const;
  std::vector<std::string> texts() const;
  std::vector<std::string> byte_strings() const;  ///< Undoes bytes_as_texts().

  /// For readers that take tokens. Throws Error unless it is an object.
  json::TokenId object() const;
  const json::Document& document() const { return *document_; }

  /// Throws Error unless this is an object with that `format`, in a `version` from 1 up to the given one.
  void expect_format(std::string_view format, std::uint64_t newest_version) const;

  [[noreturn]] void refuse(std::string_view expected) const;

 private:
  /// The token, if it is present. Throws Error if it is of another kind.
  std::optional<json::TokenId> as(json::Kind kind, std::string_view expected) const;

  const json::Document* document_;
  std::optional<json::TokenId> id_;
};

/// JSON holds only Unicode, so a byte that is not UTF-8 becomes `<0xFF>`. The `<` of text that looks so becomes
/// `<0x3C>`.
std::string bytes_as_text(std::string_view bytes);
std::vector<std::string> bytes_as_texts(std::vector<std::string> list);

std::optional<std::string> unless_empty(const std::string& text);

/// The member `seconds`, to the millisecond.
void write_seconds(json::Writer& out, Seconds duration);

/// The same JSON value, spelled so that nothing in it hides, and no CI system takes it for a command; see visible().
std::string fit_for_logs(std::string_view json);

}  // namespace jostle::store
