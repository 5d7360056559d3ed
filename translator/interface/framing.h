// The outside of the module container: the device side of one .cu file, as its object file has it.
//
//   bytes 0-7    "COCLMOD\0"
//   bytes 8-15   format version     } little-endian
//   bytes 16-23  size of the whole  }
//   bytes 24-55  hashText() of the body
//   bytes 56-    the body
//
// Version 1 is a single part, whose body is a Module as CBOR.
//
// Version 2 is a bundle of such parts, so that a launch need not read all of a file's kernels. Its
// body is the number of parts and then each one's size, in 8 bytes each. The parts follow the body.
// The first has the variables, and partNumberOf() tells which has a kernel.
//
// Users keep these in objects and executables, so every released version must stay readable.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cocl {

size_t partNumberOf(std::string_view kernel, size_t parts);

std::string encodePart(std::string_view body);

// A single part stays as it is.
std::string encodeBundle(const std::vector<std::string>& parts);

// The functions below throw FormatError.

// The whole container that starts at `start`. Reads the header alone.
std::string_view containerAt(const void* start);

// The hash that the header states. A part's identifies its content.
std::string_view containerHash(std::string_view container);

// At least one. None of them is read.
std::vector<std::string_view> partsOf(std::string_view container);

// The part that has `kernel`, if any has.
std::string_view partFor(std::string_view container, std::string_view kernel);

// Checks the part's hash.
std::string_view bodyOf(std::string_view part);

}  // namespace cocl
