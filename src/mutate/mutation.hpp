#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/rarity.hpp"
#include "json/edit.hpp"

namespace jostle::mutate {

/// What a mutagen makes of a valid document. In ascending order of damage.
enum class Validity : std::uint8_t {
  valid,
  ambiguous,  ///< It fits RFC 8259's grammar, or nearly, but a parser may refuse it or read it in its own way.
  malformed,  ///< Certainly not JSON.
};

/// What a mutation does to its token.
enum class Action : std::uint8_t {
  replace,
  remove,
  duplicate,  ///< An element is followed by a copy.
  append,     ///< An array gains a last element.
  add,        ///< An object gains a member with a new name.
  rename,
  reorder,  ///< An object's members are reversed. The one action that keeps the value.
  corrupt,  ///< Every mutation that is not valid.
};

/// The values that a mutagen is tried on.
enum class Sites : std::uint8_t { value, root, member, element, leaf, literal, number, string, array, object };

struct Mutation;
struct Site;

/// For a mutagen whose variants are sizes: the largest that is everyday, and the largest that is not extreme.
struct SizeLimits {
  std::uint32_t everyday = 0;
  std::uint32_t unusual = 0;

  Rarity rarity_of(std::uint32_t size) const {
    return size <= everyday ? Rarity::everyday : size <= unusual ? Rarity::unusual : Rarity::extreme;
  }
};

/// A row of the catalogue.
struct Mutagen {
  /// Fills in the span, text and name. False if this variant does not apply at this site.
  using Make = bool (*)(const Site& site, Mutation& out);

  std::string_view name;
  std::string_view set;
  Rarity rarity = Rarity::unusual;  ///< Of its commonest mutations; see rarity_of().
  std::string_view summary;
  Action action = Action::replace;
  Sites sites = Sites::value;
  Make make = nullptr;
  std::vector<std::string_view> choices = {""};  ///< One for each variant; `make` gives them their meaning.
  std::optional<SizeLimits> sizes;

  Validity validity() const;
};

/// One splice of the user's document, and what it means. Filling the same object again reuses its memory.
struct Mutation {
  const Mutagen* mutagen = nullptr;
  json::TokenId token = json::root;  ///< Always a value, never a key. For `append` and `add` it is the container.
  json::Span span;
  std::string text;
  std::uint32_t value_offset = 0;     ///< Where in the text the new value starts, after any comma and name.
  std::string name;                   ///< The new name, unescaped, for `add` and `rename`.
  json::TokenId object = json::root;  ///< The object that gets that name.
  std::uint32_t size = 0;             ///< Levels, characters or copies, if the mutagen has sizes.

  Action action() const { return mutagen->action; }
  std::string_view value() const { return std::string_view(text).substr(value_offset); }
};

/// A mutation is always one edit, so shrinking a stack's edits drops whole mutations.
json::Edits edits_of(const json::Document& document, std::span<const Mutation> mutations);

/// Whether it replaces a value by one of another JSON type.
bool retypes(const json::Document& document, const Mutation& mutation);

/// That of its mutagen, unless it is larger, or gives a value a type that the place does not have.
Rarity rarity_of(const json::Document& document, const Mutation& mutation);

/// Whether both can be applied at once. Mutations that stack in pairs stack all together, and so does any subset;
/// the result has the validity of the worst of them.
bool can_stack(const Mutation& left, const Mutation& right);

/// Makes `out` the source with the mutations, which must stack. Its first `intact` bytes are the source's already.
void render(std::string_view source, std::span<const Mutation> mutations, std::string& out, json::Offset intact = 0);

/// One buffer for mutant after mutant of a document, which keeps the start that they share.
class MutantBuffer {
 public:
  explicit MutantBuffer(const json::Document& document) : source_(document.source()) {}

  /// Valid until the next call, and followed by a NUL.
  std::string_view render(const Mutation& mutation) {
    mutate::render(source_, {&mutation, 1}, buffer_, intact_);
    intact_ = mutation.span.begin;
    return buffer_;
  }

 private:
  std::string_view source_;
  std::string buffer_;
  json::Offset intact_ = 0;
};

}  // namespace jostle::mutate
