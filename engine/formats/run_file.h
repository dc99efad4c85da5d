#pragma once

#include "formats/safetensors.h"
#include "run/notebook.h"

namespace indt {

constexpr int runFormatVersion = 3;

void saveRun(const Run& run, const std::string& path, const Notebook& notebook = {});
/// Refuses a cut, altered or newer file with the reason. The reconstruction is decoded from the stored weights.
/// The other fits that the file holds are read only if there is a notebook to take them.
Run openRun(const std::string& path, int threads = 0, const JobControl& control = {}, Notebook* notebook = nullptr);

/// Whether to open the file as a run rather than as data: by its name, or else by how it begins.
bool isRunFile(const std::string& path);

/// The steps of the above, for tests and fuzzing. The tensors refer to run and notebook, which must outlive them.
Tensors tensorsOf(const Run& run, const Notebook& notebook = {});
Run runOf(const Tensors& file, int threads = 0, const JobControl& control = {});
/// BLAKE2b-256 of everything but the "checksum" entry.
std::string checksumOf(const Tensors& file);

} // namespace indt
