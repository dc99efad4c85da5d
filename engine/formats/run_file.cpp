#include "formats/run_file.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/fit_tensors.h"
#include "formats/forest_tensors.h"
#include "formats/json.h"
#include "formats/notebook_tensors.h"

#include <blake2.h>

#include <filesystem>

namespace indt {
namespace {

constexpr std::uint64_t mostBytes = std::uint64_t{16} << 30U;

} // namespace

std::string checksumOf(const Tensors& file) {
    std::array<std::uint8_t, 32> digest{};
    blake2b_state hash;
    blake2b_init(&hash, digest.size());
    const ByteSink addBytes = [&](std::string_view bytes) {
        blake2b_update(&hash, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    };
    const auto addLength = [&](std::size_t length) { addBytes(std::to_string(length) + ':'); };
    const auto add = [&](std::string_view field) {
        addLength(field.size());
        addBytes(field);
    };
    for (const auto& [key, value] : file.metadata)
        if (key != "checksum") {
            add(key);
            add(value);
        }
    for (const auto& [name, tensor] : file.tensors) {
        add(name);
        add(tensor.dtype);
        for (const std::size_t length : tensor.shape)
            add(std::to_string(length));
        addLength(tensor.bytes());
        tensor.pour(addBytes);
    }
    blake2b_final(&hash, digest.data(), digest.size());
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const std::uint8_t byte : digest)
        hex += {digits[byte / 16], digits[byte % 16]};
    return hex;
}

Tensors tensorsOf(const Run& run, const Notebook& notebook) {
    Tensors file{.metadata = {{"format", "indt-run"}, {"version", std::to_string(runFormatVersion)}}};
    putSettings(file, settingsOf(run));
    putTrainedForest(file, *run.forest);
    if (run.fit)
        putFit(file, *run.fit);
    putNotebook(file, notebook, run);
    file.metadata["checksum"] = checksumOf(file);
    return file;
}

Run runOf(const Tensors& file, int threads, const JobControl& control) {
    const Settings settings = getSettings(file);
    auto forest = std::make_shared<const TrainedForest>(getTrainedForest(file, settings));
    if (!file.metadata.contains("fit"))
        return {forest};
    require(!forest->summary, "it has networks, but not the grids that they need");
    return withFit(forest, getFit(file, *forest, settings.fitting), threads, control);
}

void saveRun(const Run& run, const std::string& path, const Notebook& notebook) {
    saveSafetensors(tensorsOf(run, notebook), path);
}

Run openModel(const InputFile& input, int threads, const JobControl& control, Notebook* notebook) {
    const char* remedy = "Use a copy, or fit the data and save the run again.";
    try {
        const Tensors file = readSafetensors(input);
        require(file.metadata.contains("format") && file.text("format") == "indt-run",
                "it holds tensors of another kind");
        const int version = parsedJson(file.text("version")).smallInteger();
        require(version >= 1, "its format version is no number from 1 up");
        if (version > runFormatVersion) {
            remedy = "It needs a newer release of indt.";
            throw Malformed("it has format version " + std::to_string(version) + ", newer than this release's " +
                            std::to_string(runFormatVersion));
        }
        require(file.text("checksum") == checksumOf(file),
                "it was altered or damaged after saving, for its checksum does not match");
        Run run = runOf(file, threads, control);
        if (notebook != nullptr && !run.forest->summary)
            *notebook = getNotebook(file, run, control);
        return run;
    } catch (const Error& error) {
        throw Error({input.name()}, "cannot be opened as a run: " + error.message() + ". " + remedy);
    }
}

Run openModel(const std::string& path, int threads, const JobControl& control) {
    return openModel(InputFile(path, mostBytes), threads, control);
}

Run openRun(const std::string& path, int threads, const JobControl& control, Notebook* notebook) {
    Run run = openModel(InputFile(path, mostBytes), threads, control, notebook);
    if (run.forest->summary)
        throw DataLacking(path);
    return run;
}

bool isRunFile(const std::string& path) {
    if (path.ends_with(".indt"))
        return true;
    std::error_code absent; // a pipe is not looked into, which would use up its bytes
    return std::filesystem::is_regular_file(path, absent) &&
           InputFile(path, mostBytes).read(0, 9).ends_with(std::string_view("\0\0\0{", 4));
}

} // namespace indt
