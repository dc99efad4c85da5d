#pragma once

#include "state/document.h"
#include "state/job_choice.h"
#include "state/pair_focus.h"
#include "state/typed_row.h"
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
    using Source = std::variant<std::monostate, File, TypedRow>;

    Predictor(Document& document, const JobChoice& choice);

    void setWatched(bool watched);
    ResultKind kind() const;
    void setKind(ResultKind kind);
    /// That result's, which has no forest if nothing has been made. Only the study of networks consults them.
    Run run() const;

    const Source& source() const { return source_; }
    void setSource(Source source);
    /// How to read the file.
    SettingsHolder& reading() { return reading_; }
    /// Of a workbook in which one has to be chosen.
    const std::vector<std::string>& sheets() const { return sheets_; }
    std::size_t tree() const { return tree_; }
    void showTree(std::size_t tree);
    /// Among the new rows.
    std::optional<Row> row() const { return row_; }
    void showRow(Row row);

    /// Null without rows, or if they have a problem.
    const std::shared_ptr<const AnsweredRows>& found() const { return found_; }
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
    void present(std::shared_ptr<const AnsweredRows> found, const QString& problem);

    Document& document_;
    const JobChoice& choice_;
    bool watched_ = false;
    std::optional<ResultKind> chosenKind_;
    Run consulted_;
    Source source_;
    SettingsHolder reading_;
    ReadingOptions runsReading_; ///< what the run would have there
    std::vector<std::string> sheets_;
    std::size_t tree_ = 0;
    std::shared_ptr<const AnsweredRows> found_;
    QString problem_;
    JobRunner rowJobs_;
    JobRunner pairJobs_;
};

} // namespace indt::ui
