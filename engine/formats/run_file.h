#pragma once

#include "formats/safetensors.h"
#include "run/notebook.h"

// A run is a safetensors file. It has the content of a weights file, which resources/python/decode_weights.py
// describes, and what follows. Reconstructed trees are never stored, but decoded on opening. The file is written
// and read a tensor at a time, so it needs little memory beyond the run's own.
//
// The metadata has these entries. Those from `settings` to `sweep` are JSON.
// - `format` is "indt-run", and `version` is `runFormatVersion`.
// - `origin` is one of `originNames`, and `imported_from` is the name of an imported model's file.
// - `settings` has the name and text of each reading, forest, importing, fitting and search option.
// - `import` has `notes`, `missing_sides_lost` and any `ranges`, if an import left doubts.
// - `data` has `source` (the file's name), `decimal_comma`, `file_columns`, the positions among those of `inputs`
//   and `target`, the inputs' `styles`, and `split`. That has the names of the `group` and `time` columns,
//   `by_time`, `repeats`, and `parted` (groups that gave way to time). Where they apply, `data` also has the
//   positions of `group` and `weights`, `decimal_known` (false if no cell showed the mark), and `written_columns`
//   (the names before renaming).
// - `search` describes a small tree. It has the `leaves`, `min_leaf` and `taught_rows` that applied, `stopped`, a
//   summary's `fidelity`, and the tree's `rank`, `edited`, `pinned` and `alternatives`. An alternative has `rank`,
//   `edited`, `pinned`, `splits` (each an `index`, `feature`, `missing_left`, and a `threshold`, `categories` or
//   neither) and `answers` (for each leaf its value, and then each class's probability).
// - `fit` is there if the run has networks. It has `epochs`, `loss`, `stop_reason`, `pages_trained_on`,
//   `exact_trees_before_solve` and `exact_nodes_before_solve`. A meta-model of the exact recipe adds
//   `exact_trees_after_solve` and `exact_nodes_after_solve`.
// - `experiments` lists the kept fits in `rows`. Each has `number`, `name`, `ticked`, `figures`, `open` (whether it
//   is the run's own fit) and `forest` (0 for the run's own).
// - `sweep` has `variations`, `cells` (each its `values`, and in `samples` the figures of each seed),
//   `planned_cells`, `one_forest`, `paper_table`, `paper_set`, `rates`, `splits` and `warning`.
// - `summary` marks a model without its data, whose `data.*` tensors are empty and whose grids have one point. It has
//   the counts of `all` training rows and of a small tree's `nodes`, `rarer_class`, `own_covers`, and the numeric
//   columns' `scales`. The tensor `forest.rows` then counts the rows at each node.
// - `checksum` is BLAKE2b-256 in hex. It covers each other metadata key and value, and then each tensor's name,
//   dtype, dimensions and bytes. Both go in order of name, and each field follows its decimal length and a colon.
//
// These are the tensors:
// - `data.J` and `data.target` are the columns as doubles: numbers, positions of categories, or NaN.
// - `data.file_row` and `data.held_out` give each row's place in the file, and its side of the split.
// - `data.group` and `data.weights` give each row's group, as a number that names nobody, and its weight, if any.
// - `forest.sizes` counts each tree's nodes. `forest.index`, `feature`, `missing_left`, `value`, `gain` and `cover`
//   list the nodes, tree after tree. A leaf's feature is −1, a split's value is its cut, and an unknown cover is 0.
// - `forest.share_count`, `share_class` and `share` are there under soft voting and for a small tree. They say how
//   many of each leaf's probabilities are not zero, and give their classes and values.
// - `history.sizes` counts each curve's points, and `history.points` has rows of the epoch, three losses and the
//   exact share. `history.rates` has rows of the epoch, inner rate and outer rate. `history.rollbacks` has epochs.
// - `experiments.fit.N` is the bytes of a safetensors file with row N's `settings`, `fit`, networks and history.
// - `experiments.forest.K` likewise has the `settings`, schema, data and trees of forest K, counted from 1. With
//   `cells_of`, its `data.J` and `data.target` are those of that earlier forest.
//
// Versions 1 and 2 were split at random. They have no covers, and every threshold and leaf lies on its grid. Their
// small trees hold only classes. Their meta-models name a word by one output, also when they are continued, and do
// not record what the solve did if pages trained on alone.
//
// Version 1 has no `networks` metadata, since all its networks are plain, and its `forest.shares` has every class's
// probability. Its soft leaves were fitted to within 0.005, so they open as inexact and cannot be continued.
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
