#pragma once

#include "state/document.h"
#include "state/pair_focus.h"
#include "workflow/scoring.h"

#include <variant>

namespace indt::ui {

/// New rows and what one of the document's results makes of them, with a tree to light their paths in. It works in the
/// background, and only while it is being looked at.
class Predictor : public PairFocus {
    Q_OBJECT

public:
    struct File {
        std::string path;
    };
    /// A text for each column, by its name. A column without one is missing.
    using TypedRow = std::map<std::string, std::string>;
    using Source = std::variant<std::monostate, File, TypedRow>;

    explicit Predictor(Document& document);

    void setWatched(bool watched);
    ResultKind kind() const;
    void setKind(ResultKind kind);
    /// That result's, which has no forest if nothing has been made.
    const Run& run() const { return document_.results()[kind()].run; }

    const Source& source() const { return source_; }
    void setSource(Source source);
    /// How to read the file, by an option's name and in its notation. Empty text leaves it to the run or the file.
    void setReading(const std::string& name, const std::string& text);
    std::size_t tree() const { return tree_; }
    void showTree(std::size_t tree);
    /// Among the new rows.
    std::optional<Row> row() const { return row_; }
    void showRow(Row row);

    /// Null without rows, or if they have a problem.
    const std::shared_ptr<const Consultation>& found() const { return found_; }
    const QString& problem() const { return problem_; }
    bool isReading() const { return rowJobs_.busy(); }
    bool busy() const { return rowJobs_.busy() || pairJobs_.busy(); }

signals:
    /// Another result, or another run of it.
    void runChanged();
    /// The source, the answers or the problem.
    void changed();

private:
    void followDocument();
    void refreshRows();
    void refreshPair();
    void present(std::shared_ptr<const Consultation> found, const QString& problem);

    Document& document_;
    bool watched_ = false;
    std::optional<ResultKind> chosenKind_;
    Run consulted_;
    Source source_;
    std::map<std::string, std::string> reading_;
    std::size_t tree_ = 0;
    std::shared_ptr<const Consultation> found_;
    QString problem_;
    JobRunner rowJobs_;
    JobRunner pairJobs_;
};

} // namespace indt::ui
