// Structs, unions, enums, pointers and C's rules for mixed arithmetic.

// == struct_copies
typedef struct {
  char tag;
  short pair[2];
  uchar flags;
} Header;

typedef struct {
  Header header;
  float weight;
  uchar name[5];
  int totals[3];
} Record;

Record make_record(uint seed) {
  Record made = {{(char)seed, {(short)(seed >> 3), (short)(seed >> 9)}, (uchar)(seed >> 24)}, (float)(seed % 999)};
  made.name[seed % 5] = 'x';
  made.totals[seed % 3] = (int)seed;
  return made;
}

// Changes its own copy, which the caller must not see.
__attribute__((noinline)) uint digest_of(Record record) {
  record.header.pair[record.header.flags % 2] = 1;
  uint digest = record.header.tag + record.header.pair[0] * 3 + record.header.pair[1] * 5 + (int)record.weight;
  for (uint i = 0; i < 5; ++i) digest = digest * 7 + record.name[i] + (uint)record.totals[i % 3];
  return digest;
}

kernel void struct_copies(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  Record records[3] = {make_record(seed), make_record(~seed), make_record(n)};
  const Record kept = records[seed % 3];
  records[seed % 3] = records[(seed + 1) % 3];
  records[2].header = (seed & 8) != 0 ? kept.header : records[0].header;
  const uint digest = digest_of(kept) + 3 * digest_of(records[1]) + 5 * digest_of(records[2]);
  out[get_global_id(0)] = digest + kept.header.pair[0] + records[1].header.pair[1];
}

// == packed_structs
typedef struct __attribute__((packed)) {
  uchar kind;
  uint address;
  short offset;
} Packet;

kernel void packed_structs(global uint* out, global const uint* in, uint count, uint n) {
  const Packet received = ((global const Packet*)in)[get_global_id(0)];
  global Packet* sent = (global Packet*)out + get_global_id(0);
  sent->address = received.address + received.offset;
  sent->offset = (short)(received.address >> 7);
  sent->kind = received.kind + sizeof(Packet);
}

// == initializers
typedef struct {
  uint first;
  uchar bytes[6];
  struct {
    short low;
    short high;
  } range;
} Settings;

kernel void initializers(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  uint digest = 0;
  // Each pass must start from zeros again in whatever the initializers leave out.
  for (uint pass = 0; pass < n; ++pass) {
    Settings settings = {seed, {1, (uchar)pass}};
    uint partial[9] = {pass, 7};
    char text[8] = "abc";
    const uint at = seed >> pass;
    digest = digest * 31 + settings.bytes[at % 6] + settings.range.high + partial[at % 9] + text[at % 8];
    settings.bytes[at / 2 % 6] = partial[at / 2 % 9] = text[at / 2 % 8] = 99;
    digest += settings.bytes[pass % 6] + partial[pass % 9] + text[pass % 8];
  }
  out[get_global_id(0)] = digest;
}

// == unions
typedef union {
  uint word;
  float number;
  ushort halves[2];
  uchar bytes[4];
  struct {
    char low;
    uchar next;
    short high;
  } parts;
} Word;

kernel void unions(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 3;
  const uint seed = in[get_global_id(0)];
  Word value;
  value.word = seed;
  value.bytes[seed % 4] = n;
  value.halves[seed / 4 % 2] += 0x101;
  const Word copy = value;
  row[0] = copy.word;
  row[1] = copy.parts.low + copy.parts.next + copy.parts.high;
  value.number = (float)(seed % 4096) * 0.25f;
  row[2] = value.word + value.bytes[3];
}

// == enums
enum Signal { lowest = -2147483647 - 1, below = -1, none, one, gap = 70000, after_gap, highest = 2147483647 };

enum Signal signal_of(uint value) {
  const enum Signal all[7] = {lowest, below, none, one, gap, after_gap, highest};
  return all[value % 7];
}

kernel void enums(global uint* out, global const uint* in, uint count, uint n) {
  const enum Signal chosen = signal_of(in[get_global_id(0)]);
  uint result = chosen < none ? (uint)chosen / 3 : (uint)chosen;
  switch (chosen) {
    case below: result += 10; break;
    case after_gap: result += after_gap - gap; break;
    default: break;
  }
  out[get_global_id(0)] = result;
}

// == booleans
kernel void booleans(global uint* out, global const uint* in, uint count, uint n) {
  const uint seed = in[get_global_id(0)];
  const float fraction = (float)(seed % 3) * 0.25f;
  const bool flags[5] = {(bool)(seed & 0x100), (bool)fraction, (bool)(char)(seed & 0x180), !seed,
                         seed > n};
  bool toggled = flags[seed % 5];
  toggled ^= flags[1];
  uint digest = toggled;
  for (uint i = 0; i < 5; ++i) digest = digest * 4 + flags[i] + flags[i];
  out[get_global_id(0)] = digest;
}

// == promotions
kernel void promotions(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 8;
  const uint seed = in[get_global_id(0)];
  const char small = (char)seed;
  const uchar byte = (uchar)(seed >> 8);
  const short medium = (short)(seed >> 12);
  const ushort pair = (ushort)(seed >> 16);
  row[0] = small * byte + medium;
  row[1] = ~byte >> 4;
  row[2] = (small < byte) + 2 * (medium < pair) + 4 * (small < n);
  row[3] = (byte - pair) / 3;
  row[4] = (seed & 1) != 0 ? small : n;
  row[5] = byte << 12;
  uchar narrow = byte;
  narrow += medium;
  narrow >>= 1;
  row[6] = narrow++;
  row[7] = narrow + (int)(small * 0.5f);
}

// == pointer_arithmetic
typedef struct {
  uint key;
  ushort values[4];
} Entry;

kernel void pointer_arithmetic(global uint* out, global const uint* in, uint count, uint n) {
  global uint* row = out + get_global_id(0) * 5;
  const uint seed = in[get_global_id(0)];
  global const uint* middle = in + 64;
  const int backwards = -(int)(seed % 64);
  global const uint* other = in + seed / 64 % 128;
  global const Entry* entry = (global const Entry*)in + seed % 16;
  row[0] = middle[backwards] + *(middle - seed % 7);
  row[1] = other - middle;
  row[2] = (other < middle) + 2 * (other == middle + backwards) + 4 * (other >= in + n);
  row[3] = (global const char*)&entry[1].values[seed % 4] - (global const char*)in;
  row[4] = *(global const uint*)((size_t)other + sizeof(uint));
}

// == linked_pointers
typedef struct Node {
  struct Node* next;
  uint value;
} Node;

kernel void linked_pointers(global uint* out, global const uint* in, uint count, uint n) {
  Node nodes[6];
  Node* head = 0;
  for (uint i = 0; i < 6; ++i) {
    nodes[i].value = in[get_global_id(0) + i];
    Node** link = &head;
    while (*link != 0 && (*link)->value < nodes[i].value) link = &(*link)->next;
    nodes[i].next = *link;
    *link = &nodes[i];
  }
  uint digest = 0;
  for (const Node* node = head; node != 0; node = node->next) digest = digest * 8 + (node - nodes);
  out[get_global_id(0)] = digest;
}

// == volatile_objects
kernel void volatile_objects(global uint* out, global const uint* in, uint count, uint n) {
  volatile uint total = in[get_global_id(0)];
  volatile short steps[3] = {-1, 2, -300};
  volatile global uint* result = out + get_global_id(0);
  *result = n;
  for (uint i = 0; i < n; ++i) {
    total = total * 3 + steps[total % 3];
    *result = *result + total;
  }
}
