#include "core/util/text.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace clrun {
namespace {

TEST(Printable, SpellsOutWhatSteersATerminalAndKeepsTheRest) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xc2\x9b"), "a\\x1b[2J\\x0d\\x0a\\x9b");
  EXPECT_EQ(printable("caf\xc3\xa9 \xe2\x80\xa8"), "caf\xc3\xa9 \\u2028");
  EXPECT_EQ(printable("\xff"), "\xef\xbf\xbd");
}

TEST(Printable, LeavesNoControlByteInAnyInput) {
  EXPECT_TRUE(rc::check([](const std::vector<uint8_t>& bytes) {
    const std::string text = printable(std::string(bytes.begin(), bytes.end()));
    RC_ASSERT(std::none_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; }));
    RC_ASSERT(valid_utf8(text) == text);
  }));
}

TEST(ShellQuote, QuotesOnlyWhatNeedsIt) {
  EXPECT_EQ(shell_quote("/etc/OpenCL/vendors/a.icd"), "/etc/OpenCL/vendors/a.icd");
  EXPECT_EQ(shell_quote("it's $(x)"), R"('it'\''s $(x)')");
  EXPECT_EQ(shell_quote(""), "''");
}

}  // namespace
}  // namespace clrun
