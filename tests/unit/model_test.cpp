#include <gtest/gtest.h>

#include "core/model/device.h"
#include "core/model/selector.h"
#include "core/opencl/device.h"

namespace clrun {
namespace {

TEST(Selector, APrefixEndsAtASlash) {
  EXPECT_TRUE(selects("builtins/math/sin", "builtins/math/sin/float"));
  EXPECT_TRUE(selects("builtins/math/sin/", "builtins/math/sin/float"));
  EXPECT_FALSE(selects("builtins/math/sin", "builtins/math/sinh/float"));
  EXPECT_FALSE(selects("", "basic/ArgIO"));
}

TEST(Selector, AGlobMatchesAnIdOrAPrefix) {
  EXPECT_TRUE(selects("*/float", "builtins/math/sin/float"));
  EXPECT_TRUE(selects("builtins/*/sin?", "builtins/math/sinh/float"));
  EXPECT_FALSE(selects("builtins/*/sin", "builtins/math/sinh/float"));
}

TEST(DeviceClass, LeavesOutVersionsAndTheHostsProcessor) {
  EXPECT_EQ(device_class("Intel(R) OpenCL", DeviceType::cpu, "AMD EPYC 7763"), "intel-opencl.cpu");
  EXPECT_EQ(device_class("rusticl", DeviceType::gpu, "AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49)"),
            "rusticl.gpu.amd-radeon-rx-6800");
}

TEST(Version, IsReadFromADriversText) {
  EXPECT_EQ(Version::in_text("OpenCL 3.1 (Build 0)").text(), "3.1");
  EXPECT_EQ(Version::in_text("OpenCL C 1.2 ").text(), "1.2");
  EXPECT_EQ(Version::in_text("none").text(), "0.0");
}

}  // namespace
}  // namespace clrun
