#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mutate/mutation.hpp"
#include "mutate/places.hpp"

namespace jostle::mutate {

struct Relations;

using Slot = std::uint64_t;

struct Slots {
  Slot begin = 0;
  Slot end = 0;
};

/// The slots of one mutagen: each of its variants at its first site, then at its second, and so on.
struct Block {
  const Mutagen* mutagen = nullptr;
  std::shared_ptr<const std::vector<json::TokenId>> sites;  ///< Ascending.
  /// For a mutagen without `make`, a user's: the new value for each entry of `sites`, in which a token may then repeat.
  std::vector<std::string> replacements;
  Slot first = 0;  ///< Set by Space.

  std::size_t variants() const { return mutagen->choices.size(); }
  Slot size() const { return sites->size() * variants(); }
  Slots slots_at(json::TokenId token) const;
  json::TokenId token_of(Slot slot) const { return (*sites)[(slot - first) / variants()]; }
  std::string_view choice_of(Slot slot) const { return mutagen->choices[(slot - first) % variants()]; }
};

/// A prepared document: every mutation of it has a number, its slot, and none is made until it is asked for.
///
/// Some slots are empty: the variant does not apply there, changes nothing, or gives what another slot gives. Each
/// distinct mutant is in exactly one slot, so drawing slots evenly and passing over the empty ones is exactly uniform,
/// and nothing has to be counted or compared in advance. A Space does not change, so threads can share it.
class Space {
 public:
  /// Linear in the document, which must outlive this.
  Space(const json::Document& document, std::span<const Mutagen* const> mutagens, const Places& places = {});
  /// No built-in mutagen may have two blocks.
  Space(const json::Document& document, std::vector<Block> blocks);

  const json::Document& document() const { return *document_; }
  std::span<const json::TokenId> parents() const { return parents_; }
  std::span<const Block> blocks() const { return blocks_; }  ///< Those that have slots.
  Slot size() const { return size_; }
  const Relations* relations() const { return relations_.get(); }  ///< Null unless a mutagen needs them.

  const Block& block_of(Slot slot) const;

  /// How many slots are not empty. A block with more than `sample` slots is estimated from that many.
  std::uint64_t count_mutations(std::uint64_t sample) const;

  /// The mutation in a slot below size(), or false if it is empty.
  bool get(Slot slot, Mutation& out) const;

  /// The same, but also where the mutant is the original or another slot's: false only if it does not apply.
  bool make(const Block& block, Slot slot, Mutation& out) const;

  /// The mutation in a slot of a mutagen that has sizes, at another size.
  bool make_resized(Slot slot, std::uint32_t size, Mutation& out) const;

 private:
  const json::Document* document_;
  std::vector<json::TokenId> parents_;
  std::vector<Block> blocks_;
  std::shared_ptr<const Relations> relations_;
  std::vector<Slot> firsts_;  ///< Each block's first slot again, close together for get() to scan.
  Slot size_ = 0;
};

}  // namespace jostle::mutate
