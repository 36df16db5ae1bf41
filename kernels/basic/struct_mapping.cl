typedef struct {
  int first;
  int second;
  float third;
} Record;

kernel void StructMapping(global Record* records, int addend) {
  global Record* const record = records + get_global_id(0);
  record->first += addend;
  record->second += addend;
  record->third += addend;
}
