#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>

#include "core/model/json.h"

// A type lists its JSON fields once, in a function that is given a FieldWriter or a FieldReader.
namespace clrun {

class FieldWriter {
 public:
  explicit FieldWriter(Json& json) : json_(json = Json::object()) {}

  template <class T>
  void required(const char* key, const T& value) {
    if constexpr (NamedEnum<T>) {
      json_[key] = name_of(value);
    } else {
      json_[key] = value;
    }
  }
  template <class T>
  void required(const char* key, const std::optional<T>& value) {
    json_[key] = value ? Json(*value) : Json();
  }

  // Left out when empty or zero.
  template <class T>
  void optional(const char* key, const T& value) {
    if constexpr (requires { value.empty(); }) {
      if (!value.empty()) required(key, value);
    } else {
      if (value) required(key, value);
    }
  }

 private:
  Json& json_;
};

class FieldReader {
 public:
  explicit FieldReader(const Json& json) : json_(json) {}

  template <class T>
  void required(const char* key, T& value) {
    if constexpr (NamedEnum<T>) {
      const auto& name = json_.at(key).get_ref<const std::string&>();
      const std::optional<T> known = from_name<T>(name);
      if (!known) throw std::invalid_argument("unknown " + std::string(key) + " \"" + name + "\"");
      value = *known;
    } else if constexpr (std::is_same_v<T, double>) {
      // JSON has no infinity, so one is written as null.
      value = json_.at(key).is_null() ? HUGE_VAL : json_.at(key).get<double>();
    } else {
      json_.at(key).get_to(value);
    }
  }
  template <class T>
  void required(const char* key, std::optional<T>& value) {
    if (!json_.at(key).is_null()) required(key, value.emplace());
  }

  template <class T>
  void optional(const char* key, T& value) {
    if (json_.contains(key)) required(key, value);
  }

 private:
  const Json& json_;
};

}  // namespace clrun

// Defines to_json and from_json. The body that follows names each field of `self` to `field`.
#define CLRUN_JSON_FIELDS(Type)                                                             \
  template <class Fields, class Self>                                                       \
  void fields_of(const Type* /*tag*/, Fields field, Self& self);                            \
  void to_json(Json& json, const Type& self) { fields_of(&self, FieldWriter(json), self); } \
  void from_json(const Json& json, /* NOLINT(bugprone-macro-parentheses) */ Type& self) {   \
    fields_of(&self, FieldReader(json), self);                                              \
  }                                                                                         \
  template <class Fields, class Self>                                                       \
  void fields_of(const Type* /*tag*/, Fields field, Self& self)
