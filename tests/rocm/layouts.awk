# Reads llvm-dwarfdump's output. Prints each enumerator's value, each struct's size under its
# typedef's name, and the offset of each member, also within structs and unions that have no name.
function number(text) { return text ~ /^0x/ ? hexadecimal(substr(text, 3)) : text + 0 }
function hexadecimal(digits,    i, value) {
  for (i = 1; i <= length(digits); ++i)
    value = value * 16 + index("0123456789abcdef", substr(digits, i, 1)) - 1
  return value
}
function printMembers(record, path, base,    i, member, where) {
  for (i = 1; i <= count[record]; ++i) {
    member = child[record, i]
    if (tag[member] != "DW_TAG_member") continue
    where = name[member] == "" ? path : path "." name[member]
    if (name[member] != "") print where, base + offset[member]
    if (name[type[member]] == "") printMembers(type[member], where, base + offset[member])
  }
}

$2 ~ /^DW_TAG_/ {
  entry = substr($1, 1, length($1) - 1)
  tag[entry] = $2
  depth = index($0, "DW_TAG_")
  open[depth] = entry
  parent = open[depth - 2]
  child[parent, ++count[parent]] = entry
  next
}
{
  value = $2
  gsub(/[()"]/, "", value)
}
$1 == "DW_AT_name" { name[entry] = value }
$1 == "DW_AT_type" { type[entry] = value }
$1 == "DW_AT_byte_size" { size[entry] = number(value) }
$1 == "DW_AT_data_member_location" { offset[entry] = number(value) }
$1 == "DW_AT_const_value" { print name[entry], value }

END {
  for (entry in tag) {
    if (tag[entry] != "DW_TAG_typedef") continue
    for (record = type[entry]; tag[record] == "DW_TAG_typedef";) record = type[record]
    if (tag[record] !~ /structure|union/ || !(record in size)) continue
    print name[entry], size[record]
    printMembers(record, name[entry], 0)
  }
}
