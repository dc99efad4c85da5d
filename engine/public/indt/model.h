#pragma once

// The engine's one installed header. What it declares stays as it is in later releases.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace indt {

struct Run;

struct ModelOptions {
    std::string target; ///< a column's name or number from 1; by default the last usable column
    int trees = 10;
    int depth = 5; ///< 0 for no limit
    std::uint64_t seed = 0;
    int threads = 0; ///< 0 for all cores
};

/// A random forest and the networks that store it. Copies share their content, which never changes.
/// Bad input and failed reads or writes throw a `std::runtime_error` that names the cause.
class Model {
public:
    /// Reads a data file, grows a forest, and fits separate networks by the exact recipe.
    static Model fit(const std::string& dataFile, const ModelOptions& options = {});
    /// Opens any run that the program or `save` wrote.
    static Model open(const std::string& runFile);
    void save(const std::string& runFile) const;

    std::size_t trees() const;
    /// How many trees come back from the networks without any difference.
    std::size_t exactTrees() const;
    /// Accuracy, or R² for regression, on the held-out rows. NaN if there are none.
    /// An imported forest may have trained on them, so its score may be too high.
    double score() const;
    /// A class's name or a number for each row of data in the file, in order, even for one whose cells are all missing.
    /// This and `score` use the decoded trees, or the original ones in a run without networks.
    std::vector<std::string> predict(const std::string& dataFile) const;

private:
    explicit Model(Run run);

    std::shared_ptr<const Run> run_;
};

} // namespace indt
