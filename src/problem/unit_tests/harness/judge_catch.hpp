// What tests get in place of any header of Catch2: version 2, with the commonest names of version 3.

#pragma once

#include <catch2/catch.hpp>

namespace Catch {

using Detail::Approx;

namespace Matchers {

using Impl::MatcherBase;

inline auto ContainsSubstring(const std::string& part) { return Contains(part); }

}  // namespace Matchers
}  // namespace Catch
