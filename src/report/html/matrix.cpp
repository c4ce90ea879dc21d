#include "report/html/matrix.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "report/html/card.hpp"
#include "report/title.hpp"

namespace jostle::report::html {
namespace {

void write_pair(Markup& out, const finding::Report& report, std::size_t one, std::size_t other) {
  std::vector<const finding::Finding*> dividing;
  for (const auto* list : {&report.findings, &report.accepted}) {
    for (const finding::Finding& finding : *list) {
      const std::vector<unsigned>& camps = finding.verdict.camps;
      if (std::max(one, other) < camps.size() && camps[one] != camps[other]) dividing.push_back(&finding);
    }
  }
  if (dividing.empty()) {
    out.element("span", {{"class", one == other ? "cell" : "cell clean"}}, one == other ? "–" : "agree");
    return;
  }
  std::vector<std::string> titles;
  titles.reserve(dividing.size());
  for (const finding::Finding* finding : dividing) titles.push_back(title(*finding, report));
  out.element("a",
              {{"class", formatted("cell {}", tone_of(*dividing.front(), report))},
               {"href", "#" + anchor_of(*dividing.front(), report)},
               {"title", joined(titles, "\n")}},
              formatted("differ in {}", dividing.size()));
}

}  // namespace

void write_matrix(Markup& out, const finding::Report& report) {
  const std::size_t count = report.programs.size();
  out.open("div", {{"class", "panel scroll"}}).open("table", {{"class", "grid matrix"}}).open("thead").open("tr");
  out.element("th", "program");
  for (std::size_t i = 0; i < count; ++i)
    out.open("th", {{"title", report.programs[i]}}).element("kbd", std::to_string(i + 1)).close();
  out.close(2).open("tbody");
  for (std::size_t row = 0; row < count; ++row) {
    out.open("tr").open("th", {{"scope", "row"}}).element("kbd", std::to_string(row + 1)).text(" ");
    out.element("code", report.programs[row]).close();
    for (std::size_t column = 0; column < count; ++column) {
      write_pair(out.open("td"), report, row, column);
      out.close();
    }
    out.close();
  }
  out.close(3);
}

}  // namespace jostle::report::html
