// What tests get in place of any header of Catch2: the installed version, with the commonest names
// of the other.

#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>

using Catch::Approx;

namespace Catch {

using Matchers::Equals;
using Matchers::UnorderedEquals;

inline auto Contains(const std::string& part) { return Matchers::ContainsSubstring(part); }

}  // namespace Catch
#else
#include <catch2/catch.hpp>

#ifndef CATCH_VERSION_MAJOR
#define CATCH_VERSION_MAJOR 2
#endif

namespace Catch {

using Detail::Approx;

namespace Matchers {

using Impl::MatcherBase;

inline auto ContainsSubstring(const std::string& part) { return Contains(part); }

}  // namespace Matchers
}  // namespace Catch
#endif
