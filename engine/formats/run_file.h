#pragma once

#include "formats/safetensors.h"
#include "run/notebook.h"

namespace indt {

constexpr int runFormatVersion = 3;

/// The refusal of a model that was saved without its data, where the rows are needed.
struct DataLacking : Error {
    explicit DataLacking(const std::string& path)
        : Error({path}, "this model was saved without its data, and this needs the rows. Use the run that it came "
                        "from, or give it data again: indt fit DATA --forest MODEL.") {}
};

void saveRun(const Run& run, const std::string& path, const Notebook& notebook = {});
/// Refuses a cut, altered or newer file with the reason. The reconstruction is decoded from the stored weights.
/// The other fits that the file holds are read only if there is a notebook to take them.
Run openRun(const std::string& path, int threads = 0, const JobControl& control = {}, Notebook* notebook = nullptr);
/// The same, but this takes a model without its data too. That serves to predict, to explain new rows and to export.
Run openModel(const std::string& path, int threads = 0, const JobControl& control = {});
Run openModel(const InputFile& input, int threads = 0, const JobControl& control = {}, Notebook* notebook = nullptr);

/// Whether to open the file as a run rather than as data: by its name, or else by how it begins.
bool isRunFile(const std::string& path);

/// The steps of the above, for tests and fuzzing. The tensors refer to run and notebook, which must outlive them.
Tensors tensorsOf(const Run& run, const Notebook& notebook = {});
Run runOf(const Tensors& file, int threads = 0, const JobControl& control = {});
/// BLAKE2b-256 of everything but the "checksum" entry.
std::string checksumOf(const Tensors& file);

} // namespace indt
