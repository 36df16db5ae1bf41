// One test for each row of the platform and device property tables.
#include <CL/cl_ext.h>

#include <algorithm>
#include <cstring>

#include "core/opencl/properties.h"
#include "core/util/text.h"
#include "suites/runtime/device/rules.h"
#include "suites/runtime/support/info.h"

namespace clrun::runtime::device {
namespace {

void check_choice(Test& t, const PropertyRow& row, cl_uint value) {
  const bool is_known = std::any_of(row.values.begin(), row.values.end(),
                                    [&](const NamedConstant& constant) { return constant.value == value; });
  t.expect(is_known, "{} is {:#x}, which is none of its values", row.query.name, value);
}

// Gives the answer when it is one number.
std::optional<uint64_t> check_form(Test& t, const Info& info, const PropertyRow& row) {
  const NamedConstant query = row.query;
  switch (row.type) {
    case PropertyType::boolean: {
      const auto value = info.get<cl_bool>(query);
      t.expect(value == CL_TRUE || value == CL_FALSE, "{} is {}, neither CL_TRUE nor CL_FALSE", query.name, value);
      return value;
    }
    case PropertyType::choice: check_choice(t, row, info.get<cl_uint>(query)); [[fallthrough]];
    case PropertyType::version:
    case PropertyType::uint32: return info.get<cl_uint>(query);
    case PropertyType::flags:
    case PropertyType::uint64: return info.get<cl_ulong>(query);
    case PropertyType::text:
    case PropertyType::words: info.text(query); break;
    case PropertyType::uint32s: info.bytes(query, sizeof(cl_uint)); break;
    case PropertyType::choices: info.bytes(query, sizeof(intptr_t)); break;
    case PropertyType::uuid: info.get<std::array<cl_uchar, CL_UUID_SIZE_KHR>>(query); break;
    case PropertyType::pci_bus_info: info.get<cl_device_pci_bus_info_khr>(query); break;
    case PropertyType::size: return info.get<size_t>(query);
    case PropertyType::sizes: {
      const auto sizes = info.list<size_t>(query);
      t.expect_value("the number of sizes", sizes.size(), t.device().info<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
      for (const size_t size : sizes) t.expect(size > 0, "{} holds a size of 0", query.name);
      break;
    }
    case PropertyType::texts:
      for (const char* text : info.list<const char*>(query)) t.expect(text != nullptr, "{} holds NULL", query.name);
      break;
    case PropertyType::versions:
      for (const cl_name_version& item : info.list<cl_name_version>(query)) {
        const size_t length = std::string_view(item.name, sizeof item.name).find('\0');
        t.expect(length > 0 && length < sizeof item.name, "{} holds a name that is empty or has no end", query.name);
      }
      break;
  }
  return std::nullopt;
}

// Version 2 of the extension added these queries.
bool has_dot_product_acceleration(const Device& device, const PropertyRow& row) {
  if (!contains(row.query.name, "DOT_PRODUCT_ACCELERATION") || device.version < Version{3, 0}) return false;
  const auto claimed = device.info<std::vector<cl_name_version>>(CL_DEVICE_EXTENSIONS_WITH_VERSION);
  return std::any_of(claimed.begin(), claimed.end(), [](const cl_name_version& extension) {
    return std::strncmp(extension.name, "cl_khr_integer_dot_product", sizeof extension.name) == 0 &&
           CL_VERSION_MAJOR(extension.version) >= 2;
  });
}

void check_query(Test& t, const Info& info, const PropertyRow& row, Version version,
                 const std::vector<std::string>& extensions) {
  if (!row.applies(version, extensions) && !has_dot_product_acceleration(t.device(), row)) {
    Test::skip(row.extension.empty() ? "OpenCL " + row.since.text() : std::string(row.extension));
  }
  if (const auto value = check_form(t, info, row); value && !t.failed()) check_rules(t, row.query, *value);
}

CLRUN_TESTS {
  const std::string prefix = "runtime/device/query/";
  const TestOptions options{.cost = 0.001, .batch = "device queries"};
  for (const PropertyRow& row : platform_property_table()) {
    tests.add(prefix + std::string(row.query.name), api_spec("platform-queries-table"), options, [&row](Test& t) {
      const auto text = [&](cl_uint query) {
        return CL(clGetPlatformInfo).get<std::string>(t.device().platform, query);
      };
      check_query(t, info_of(t, t.device().platform), row, Version::in_text(text(CL_PLATFORM_VERSION)),
                  split(text(CL_PLATFORM_EXTENSIONS), ' '));
    });
  }
  for (const PropertyRow& row : device_property_table()) {
    tests.add(prefix + std::string(row.query.name), api_spec("device-queries-table"), options, [&row](Test& t) {
      check_query(t, info_of(t, t.device().id), row, t.device().version, t.device().extensions);
    });
  }
}

// These are not in the table, because their answers mean nothing outside a process or may be undefined.

CLRUN_TEST("runtime/device/query/CL_DEVICE_PLATFORM", api_spec("device-queries-table"), .cost = 0.001) {
  info_of(t, t.device().id).expect<cl_platform_id>(CLRUN_NAMED(CL_DEVICE_PLATFORM), t.device().platform);
}

CLRUN_TEST("runtime/device/query/CL_DEVICE_PARENT_DEVICE", api_spec("device-queries-table"),
           .requirements = {needs_version(1, 2)}, .cost = 0.001) {
  info_of(t, t.device().id).expect<cl_device_id>(CLRUN_NAMED(CL_DEVICE_PARENT_DEVICE), nullptr);
}

CLRUN_TEST("runtime/device/query/CL_DEVICE_LUID_KHR", api_spec("device-queries-table"),
           .requirements = {needs("cl_khr_device_uuid")}, .cost = 0.001) {
  const Info info = info_of(t, t.device().id);
  info.get<std::array<cl_uchar, CL_LUID_SIZE_KHR>>(CLRUN_NAMED(CL_DEVICE_LUID_KHR));
  const auto nodes = info.get<cl_uint>(CLRUN_NAMED(CL_DEVICE_NODE_MASK_KHR));
  if (info.get<cl_bool>(CLRUN_NAMED(CL_DEVICE_LUID_VALID_KHR)) == CL_FALSE) return;
  t.expect(std::has_single_bit(nodes), "CL_DEVICE_NODE_MASK_KHR is {:#x}, expected one bit", nodes);
}

}  // namespace
}  // namespace clrun::runtime::device
