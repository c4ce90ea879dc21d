#pragma once

#include <stdexcept>

// How the library fails.
//
//     try {
//       jostle::mutants("[1,]");
//     } catch (const jostle::Error& error) {
//       std::cerr << error.what() << '\n';  // the document:1:3: trailing comma ...
//     }
namespace jostle {

/// A mistake of the caller's, such as a fixture that is not JSON. The message says what, where and what to do.
/// What a tested program does is never an Error: it is data in the report.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace jostle
