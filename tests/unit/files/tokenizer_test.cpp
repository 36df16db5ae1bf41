#include "suites/files/format/tokenizer.h"

#include <gtest/gtest.h>

namespace clrun::files {
namespace {

TEST(Tokenizer, GivesSectionsAndKeysWithTheirLines) {
  Tokenizer tokenizer("# é\r\n[ test ] # one\r\rname:\ta: b  # c\nrest", 10);
  const Entry section = *tokenizer.next();
  EXPECT_TRUE(section.is_section);
  EXPECT_EQ(section.name, "test");
  EXPECT_EQ(section.line, 11U);
  Entry key = *tokenizer.next();
  EXPECT_EQ(key.name, "name");
  EXPECT_EQ(key.line, 13U);
  EXPECT_EQ(key.value.take_rest(), "a: b");
  EXPECT_EQ(tokenizer.rest(), "rest");
  EXPECT_THROW(tokenizer.next(), FormatError);
}

TEST(Tokenizer, KnowsTheLineOfEachWordOfAContinuedValue) {
  Words words = Tokenizer("key: one \\  # comment\n \"t w o\" \\\n\nnext: 3").next()->value;
  EXPECT_EQ(words.take("a word"), "one");
  EXPECT_EQ(words.line(), 1U);
  EXPECT_EQ(words.take("a word"), "t w o");
  EXPECT_EQ(words.line(), 2U);
  EXPECT_TRUE(words.done());
  EXPECT_THROW(words.take("a word"), FormatError);
}

}  // namespace
}  // namespace clrun::files
