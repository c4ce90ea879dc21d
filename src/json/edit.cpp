#include "json/edit.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <ranges>
#include <utility>

#include "base/short_text.hpp"
#include "json/pieces.hpp"

namespace jostle::json {
namespace {

class Renderer {
 public:
  explicit Renderer(const Document& document) : document_(&document), size_(document.source().size()) {}

  [[gnu::flatten]] void add(const Edit& edit) {
    const Span span = span_of(*document_, edit);
    if (const auto* splice = std::get_if<Splice>(&edit)) {
      const Rank rank = span.size() == 0 ? Rank::insertion : Rank::replacement;
      steps_.push_back({key(span.begin, rank), span.end, kept(splice->text)});
      size_ += splice->text.size();
      size_ -= std::min<std::size_t>(size_, span.size());
    } else if (const auto* reorder = std::get_if<Reorder>(&edit)) {
      steps_.push_back({key(span.begin, Rank::reorder), static_cast<Offset>(orders_.size())});
      orders_.push_back({reorder->object, members_.size()});
      members_.insert(members_.end(), reorder->values.begin(), reorder->values.end());
    } else if (const auto* align = std::get_if<Align>(&edit)) {
      steps_.push_back({key(span.begin, Rank::align), static_cast<Offset>(aligns_.size())});
      aligns_.push_back(*align);
    } else {
      steps_.push_back({key(span.begin, Rank::cut)});
    }
  }

  Input run() {
    sort_steps();
    if (!orders_.empty()) index_steps();
    PieceWriter writer(size_);
    pending_.push_back({key(0, Rank::insertion), key(static_cast<Offset>(document_->source().size()), Rank::last)});
    while (!pending_.empty()) {
      const Stretch stretch = pending_.back();
      pending_.pop_back();
      emit(stretch, writer);
    }
    out_.bytes = writer.finish();
    std::erase_if(out_.cuts, [this](std::uint32_t cut) { return cut == 0 || cut >= out_.bytes.size(); });
    out_.cuts.erase(std::unique(out_.cuts.begin(), out_.cuts.end()), out_.cuts.end());
    return std::move(out_);
  }

 private:
  /// Orders the edits at one offset. An insertion at a member's edge belongs to the gap, and does not move with it.
  enum class Rank : std::uint8_t { insertion, align, cut, replacement, reorder, last };
  using Key = std::uint64_t;

  /// An edit in a third of the room.
  struct Step {
    Key key : 33;
    Key more : 31;  ///< Where a splice ends, or an index in `orders_` or `aligns_`.
    PieceStore::Piece text;
  };
  struct Order {
    TokenId object;
    std::size_t first;  ///< In `members_`.
  };
  /// A part of the source still to be written, with the edits whose keys are in [from, to).
  struct Stretch {
    Key from;
    Key to;
  };

  static constexpr Offset block_bytes = 32;

  static Key key(Offset offset, Rank rank) { return Key{offset} << 3 | static_cast<Key>(rank); }
  static Offset offset_of(Key key) { return static_cast<Offset>(key >> 3); }
  static Rank rank_of(Key key) { return static_cast<Rank>(key & 7); }
  static bool is_before(const Step& left, const Step& right) { return left.key < right.key; }

  PieceStore::Piece kept(std::string_view text) {
    if (!last_text_ || !is_same_text(texts_.text(*last_text_), text)) last_text_ = texts_.add(text);
    return *last_text_;
  }

  /// Edits come as a few ascending runs, one for each spelling. Those with one key keep their order.
  void sort_steps() {
    auto sorted = std::ranges::is_sorted_until(steps_, is_before);
    for (int runs = 1; sorted != steps_.end() && runs < 8; ++runs) {
      const auto end = std::is_sorted_until(sorted, steps_.end(), is_before);
      std::inplace_merge(steps_.begin(), std::exchange(sorted, end), end, is_before);
    }
    if (sorted != steps_.end()) std::ranges::stable_sort(steps_, is_before);
  }

  /// Reordered members come from all over the source, where a search of all the steps would miss the cache.
  void index_steps() {
    for (std::size_t step = 0; step < steps_.size(); ++step)
      blocks_.resize((offset_of(steps_[step].key) / block_bytes) + 1, step);
  }

  std::ranges::subrange<std::deque<Step>::const_iterator> steps_from(Key from) const {
    if (blocks_.empty()) return steps_;
    const std::size_t block = offset_of(from) / block_bytes;
    std::size_t step = block < blocks_.size() ? blocks_[block] : steps_.size();
    while (step < steps_.size() && steps_[step].key < from) ++step;
    return {steps_.begin() + static_cast<std::ptrdiff_t>(step), steps_.end()};
  }

  [[gnu::flatten]] void emit(Stretch stretch, PieceWriter& writer) {
    const std::string_view source = document_->source();
    Offset done = offset_of(stretch.from);
    for (const Step& step : steps_from(stretch.from)) {
      if (step.key >= stretch.to) break;
      const Offset at = offset_of(step.key);
      if (at < done) continue;
      writer.append(source, {std::exchange(done, at), at});
      switch (rank_of(step.key)) {
        case Rank::align: pad(aligns_[step.more], writer); break;
        case Rank::cut: out_.cuts.push_back(static_cast<std::uint32_t>(writer.bytes().size())); break;
        case Rank::reorder: writer.append(source, {at, at + 1}); return queue_members(orders_[step.more], stretch.to);
        default: texts_.write(step.text, writer); done = static_cast<Offset>(step.more);
      }
    }
    if (done < offset_of(stretch.to)) writer.append(source, {done, offset_of(stretch.to)});
  }

  /// Queues gap, member, gap, member and so on, and then the rest of the interrupted stretch.
  void queue_members(Order order, Key rest_to) {
    const auto first = static_cast<std::ptrdiff_t>(pending_.size());
    Offset gap = (*document_)[order.object].begin + 1;
    for (const TokenId outgoing : document_->children(order.object)) {
      const Span slot = document_->entry(outgoing);
      const Span member = document_->entry(members_[order.first++]);
      pending_.push_back({key(gap, Rank::insertion), key(slot.begin, Rank::align)});
      pending_.push_back({key(member.begin, Rank::align), key(member.end, Rank::insertion)});
      gap = slot.end;
    }
    pending_.push_back({key(gap, Rank::insertion), rest_to});
    std::reverse(pending_.begin() + first, pending_.end());
  }

  void pad(const Align& align, PieceWriter& writer) {
    const std::size_t last_break = writer.bytes().substr(searched_).rfind('\n');
    if (last_break != std::string_view::npos) line_start_ = searched_ + last_break + 1;
    const std::size_t reach =
        writer.bytes().size() - (align.from_line ? line_start_ : 0) + (align.anchor - align.token_begin);
    const auto count = static_cast<Offset>((align.period - (reach % align.period)) % align.period);
    writer.append(std::string(count, ' '), {0, count});
    searched_ = writer.bytes().size();
  }

  const Document* document_;
  std::size_t size_;  ///< Of the result, apart from alignment and dropped splices.
  PieceStore texts_;
  std::optional<PieceStore::Piece> last_text_;
  std::deque<Step> steps_;  ///< It grows without copying them.
  std::vector<Order> orders_;
  std::vector<TokenId> members_;
  std::vector<Align> aligns_;
  std::vector<std::size_t> blocks_;  ///< The first step in or after each block of the source.
  std::vector<Stretch> pending_;
  Input out_;
  std::size_t searched_ = 0;  ///< So much of the result has been searched for `line_start_`.
  std::size_t line_start_ = 0;
};

}  // namespace

Span span_of(const Document& document, const Edit& edit) {
  if (const auto* splice = std::get_if<Splice>(&edit)) return splice->span;
  if (const auto* reorder = std::get_if<Reorder>(&edit)) return document.span(reorder->object);
  if (const auto* align = std::get_if<Align>(&edit)) return {align->token_begin, align->anchor};
  return {std::get<Cut>(edit).offset, std::get<Cut>(edit).offset};
}

Edits collect(const EditSource& source) {
  Edits edits;
  source([&](Edit&& edit) { edits.push_back(std::move(edit)); });
  return edits;
}

Input render(const Document& document, std::span<const Edit> edits) {
  Renderer renderer(document);
  for (const Edit& edit : edits) renderer.add(edit);
  return renderer.run();
}

Input render_from(const Document& document, const EditSource& source) {
  Renderer renderer(document);
  source([&](const Edit& edit) { renderer.add(edit); });
  return renderer.run();
}

}  // namespace jostle::json
