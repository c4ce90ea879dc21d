#include "generate/exact.hpp"

#include <algorithm>

#include "generate/bulk.hpp"

namespace jostle::generation {
namespace {

/// A step after which the steps still add up to the rest.
std::uint64_t draw_step(Random& random, const Steps& steps, std::uint64_t total) {
  const std::uint64_t most = std::min<std::uint64_t>(total, 63);
  std::uint64_t step = 1 + random.below(most);
  while (!contains(steps.sizes(), step) || !steps.add_up_to(total - step)) step = step == most ? 1 : step + 1;
  return step;
}

}  // namespace

void ExactWriter::put_slot(Kind kind, std::uint64_t size, std::uint32_t levels) {
  Random& random = output_.random();
  const std::uint64_t longest = options_.max_whitespace_size;
  std::uint64_t pad = random.below(4) == 0 ? random.below(std::min({size, longest, std::uint64_t{3}}) + 1) : 0;
  if (!fit_.value(kind, size - pad, levels)) pad = fit_.padding(kind, size, levels).value();
  const std::uint64_t most = std::min(pad, longest);
  const std::uint64_t before = most - random.below(2 * most - pad + 1);
  output_.put_whitespace(before);
  put_value(kind, size - pad, levels);
  output_.put_whitespace(pad - before);
}

void ExactWriter::put_any_slot(std::uint64_t size, std::uint32_t levels) {
  const KindOdds odds(options_.weights, [&](Kind kind) { return fit_.padding(kind, size, levels).has_value(); });
  Bits bits = output_.cursor().draw();
  put_slot(odds.pick(bits), size, levels);
}

void ExactWriter::put_value(Kind kind, std::uint64_t size, std::uint32_t levels) {
  switch (kind) {
    case Kind::null: output_.put_short("null"); break;
    case Kind::boolean: output_.put_short(size == 4 ? "true" : "false"); break;
    case Kind::number: output_.put_number(size); break;
    case Kind::string: output_.put_string(size - 2); break;
    default: put_container(kind, size, levels);
  }
}

void ExactWriter::put_container(Kind kind, std::uint64_t size, std::uint32_t levels) {
  const Layout layout = fit_.layout(kind, size, levels).value();
  output_.put(opener(kind));
  if (layout.steps != nullptr) {
    put_steps(kind, layout, size - 2, levels - 1);
  } else if (layout.shares > 0) {
    put_shares(layout, size - 2, levels - 1);
  } else {
    output_.put_whitespace(size - 2);
  }
  output_.put(closer(kind));
}

void ExactWriter::put_steps(Kind kind, const Layout& layout, std::uint64_t content_size, std::uint32_t levels) {
  const std::uint64_t start = output_.position();
  const std::uint64_t end = start + content_size;
  NameTags tags(layout.tag_width, output_.random().next());
  if (const auto reserve = layout.steps->gapless_from(); reserve && content_size > *reserve) {
    put_bulk(options_, output_, {.kind = kind, .levels = levels, .end = end - *reserve}, tags);
  }
  while (output_.position() < end) {
    const bool first = output_.position() == start;
    const std::uint64_t step = draw_step(output_.random(), *layout.steps, end - output_.position() + (first ? 1 : 0));
    if (!first) output_.put(',');
    if (kind == Kind::array) {
      put_any_slot(step - 1, levels);
    } else {
      put_small_member(tags, step, levels);
    }
  }
}

void ExactWriter::put_small_member(NameTags& tags, std::uint64_t step, std::uint32_t levels) {
  const std::uint64_t rest = step - member_punctuation - tags.width();
  std::uint64_t extra = std::min({Fit::max_name_extra, options_.max_string_size - tags.width(), rest});
  while (!contains(fit_.slots(levels), rest - extra)) --extra;
  output_.put_name(tags, extra);
  output_.put(':');
  put_any_slot(rest - extra, levels);
}

void ExactWriter::put_shares(const Layout& layout, std::uint64_t content_size, std::uint32_t levels) {
  NameTags tags(layout.tag_width, output_.random().next());
  const std::uint64_t total = content_size + 1;
  for (std::uint64_t i = 0; i < layout.shares; ++i) {
    const std::uint64_t share = total / layout.shares + (i < total % layout.shares ? 1 : 0);
    if (i > 0) output_.put(',');
    output_.put_name(tags, 0);
    output_.put(':');
    put_any_slot(share - member_punctuation - tags.width(), levels);
  }
}

}  // namespace jostle::generation
