// A kernel cannot take an intptr_t, so POINTER_SIZED is int or long. LONG is long, or a stand-in of its size.
typedef struct {
  LONG long_field;
  int int_field;
  float float_field;
  POINTER_SIZED pointer_field;
} Fields;

kernel void ArgIO(int int_value, LONG long_value, float float_value, POINTER_SIZED pointer_value, global Fields* fields,
                  global uint* layout) {
  fields->long_field = long_value;
  fields->int_field = int_value;
  fields->float_field = float_value;
  fields->pointer_field = pointer_value;

  global const char* const start = (global const char*)fields;
  layout[0] = sizeof(Fields);
  layout[1] = (global const char*)&fields->long_field - start;
  layout[2] = (global const char*)&fields->int_field - start;
  layout[3] = (global const char*)&fields->float_field - start;
  layout[4] = (global const char*)&fields->pointer_field - start;
  layout[5] = sizeof(intptr_t);
}
